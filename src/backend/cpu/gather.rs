//! Leaps: each sheet is made from its neighbours, in one pass. The twin of `shaders/gather.wgsl`.
//!
//! Sheets are visited in tiles, and long ones in strips, so that most loads hit the core's cache.
//! Empty neighbours are not loaded, and sheets that cannot have changed are not made again.

use std::ops::Range;

use fearless_simd::dispatch;

use super::network::Network;
use super::sheets::{Shared, SheetMut, Sheets};
use super::shift::Shifts;
use super::strip::{ABSENT, Pass, Strip, Terms};
use super::tiles::Tiles;
use super::vector::{CHUNK, Words};
use super::workers::Workers;
use crate::backend::Trend;
use crate::error::Result;
use crate::plan::{Layout, Tap};

/// How many sheets a tile remembers having loaded, to prefetch only the others.
const REMEMBERED: usize = 1021;

pub(in crate::backend) struct Gather {
    networks: Vec<Network>,
    stays: bool,
    strips: Vec<Range<usize>>,
    tiles: Tiles,
}

/// The sheets of a tile that have to be made.
#[derive(Default)]
struct Jobs {
    jobs: Vec<Job>,
    neighbours: Vec<usize>,
    /// Sheets that a job is the first of its tile to touch.
    fresh: Vec<*const Words>,
}

struct Job {
    index: usize,
    /// Its entries in the tile's lists.
    neighbours: usize,
    fresh: Range<usize>,
    ones: u32,
}

impl Gather {
    pub(super) fn new(
        layout: &Layout,
        shifts: &mut Shifts,
        taps: &[Tap],
        strip_chunks: usize,
        threads: usize,
    ) -> Self {
        let networks = Network::factor(layout, shifts, taps);
        let chunks = layout.sheet_words / CHUNK;
        // Halos are made twice, so a strip must be long beside them.
        let halo = networks
            .iter()
            .flat_map(|network| &network.nodes)
            .map(|node| node.halo[0].max(node.halo[1]))
            .max();
        let strip = chunks.div_ceil((chunks / strip_chunks.max(3 * halo.unwrap_or(0))).max(1));
        let strips =
            (0..chunks).step_by(strip).map(|start| start..chunks.min(start + strip)).collect();
        let loads = networks.iter().map(|network| network.loads.len()).sum();
        Self {
            networks,
            stays: taps.iter().any(Tap::stays),
            strips,
            tiles: Tiles::new(layout, loads, threads),
        }
    }

    pub(super) fn run(
        &self,
        workers: &Workers,
        pass: &Pass,
        to: &mut Sheets,
        trend: Trend,
    ) -> Result<()> {
        // While the state only grows, an equal count is an equal sheet. A sheet none of whose
        // neighbours has changed would come out as it is already.
        let changed: Option<Vec<bool>> = (trend == Trend::Growing).then(|| {
            let before = if self.stays { &to.ones } else { &pass.from.earlier };
            pass.from.ones.iter().zip(before).map(|(now, before)| now != before).collect()
        });
        to.earlier.copy_from_slice(&to.ones);
        let to = to.shared();
        workers.share(self.tiles.iter(), |tile, scratch| {
            let Jobs { mut jobs, neighbours, fresh } = self.jobs(pass, &to, changed.as_deref(), tile);
            let mut terms = Terms::default();
            for chunks in &self.strips {
                for number in 0..jobs.len() {
                    let ahead = jobs.get(number + 1).map_or(&[][..], |next| &fresh[next.fresh.clone()]);
                    let job = &mut jobs[number];
                    let strip = Strip { pass, index: job.index, chunks, neighbours: &neighbours[job.neighbours..], ahead };
                    let out = &mut *to.lock(job.index).chunks;
                    job.ones += dispatch!(workers.level, simd => strip.make(simd, &self.networks, out, scratch, &mut terms));
                }
            }
            jobs.iter().for_each(|job| *to.lock(job.index).ones = job.ones);
        })
    }

    fn jobs(&self, pass: &Pass, to: &Shared, changed: Option<&[bool]>, tile: u64) -> Jobs {
        let (mut list, mut loaded) = (Jobs::default(), [ABSENT as u32; REMEMBERED]);
        self.tiles.for_each_sheet(pass.layout, tile, |index, coords| {
            let (neighbours, first_fresh) = (list.neighbours.len(), list.fresh.len());
            if !self.is_needed(
                pass,
                changed,
                coords,
                index,
                &mut to.lock(index),
                &mut list.neighbours,
            ) {
                return list.neighbours.truncate(neighbours);
            }
            list.fresh.push(to.address(index));
            list.fresh.extend(pass.within.map(|within| within.sheet(index).as_ptr()));
            for &sheet in list.neighbours[neighbours..].iter().filter(|&&sheet| sheet != ABSENT) {
                if std::mem::replace(&mut loaded[sheet as u32 as usize % REMEMBERED], sheet as u32)
                    != sheet as u32
                {
                    list.fresh.push(pass.from.sheet(sheet).as_ptr());
                }
            }
            list.jobs.push(Job {
                index,
                neighbours,
                fresh: first_fresh..list.fresh.len(),
                ones: 0,
            });
        });
        list
    }

    /// Lists a sheet's neighbours, or settles it without them and returns false.
    fn is_needed(
        &self,
        pass: &Pass,
        changed: Option<&[bool]>,
        coords: &[u64],
        index: usize,
        out: &mut SheetMut,
        neighbours: &mut Vec<usize>,
    ) -> bool {
        let room = pass.within.map_or(pass.layout.sheet_cells as u32, |within| within.ones[index]);
        if changed.is_some() && self.stays && pass.from.ones[index] == room {
            if std::mem::replace(out.ones, room) != room {
                out.chunks.copy_from_slice(pass.from.sheet(index));
            }
            return false;
        }
        let (mut any_set, mut any_changed) = (false, false);
        for network in &self.networks {
            for load in &network.loads {
                let on_board = load.offset.iter().all(|&(axis, d)| {
                    coords[axis].wrapping_sub_signed(d) < pass.layout.outer[axis].side
                });
                let neighbour = index.wrapping_sub_signed(load.sheets_back);
                let set = on_board && pass.from.ones[neighbour] != 0;
                any_set |= set;
                any_changed |= set && changed.is_none_or(|changed| changed[neighbour]);
                neighbours.push(if set { neighbour } else { ABSENT });
            }
        }
        if !any_set && !pass.merge {
            out.clear();
        }
        any_changed || (pass.merge && pass.within.is_some() && *out.ones != 0)
    }
}
