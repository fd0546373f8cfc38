//! Leaps: each sheet is made from its neighbours, in one pass. The twin of `shaders/gather.wgsl`.
//!
//! Sheets are visited in tiles, and long ones in strips, so that most loads hit the core's cache.
//! Empty neighbours are not loaded, and sheets that cannot have changed are not made again.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::network::{Network, Source};
use super::sheets::{Scratch, SheetMut, Sheets};
use super::shift::{MARGIN, Padded, Shift, Shifts};
use super::tiles::Tiles;
use super::vector::{CHUNK, Chunk, Ones, Words};
use super::workers::Workers;
use crate::backend::Trend;
use crate::error::Result;
use crate::plan::{Layout, Tap};

pub(in crate::backend) struct Gather {
    networks: Vec<Network>,
    stays: bool,
    strips: Vec<Range<usize>>,
    tiles: Tiles,
}

/// What one gather reads.
pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub from: &'a Sheets,
    pub within: Option<&'a Sheets>,
    pub merge: bool,
}

/// A sheet that has to be made.
struct Job {
    index: usize,
    /// Where its entries begin in the tile's list of neighbours.
    neighbours: usize,
    ones: u32,
}

/// In a list of neighbours, one that is off the board or empty.
const ABSENT: usize = usize::MAX;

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
            let (mut jobs, mut neighbours) = (Vec::new(), Vec::new());
            self.tiles.for_each_sheet(pass.layout, tile, |index, coords| {
                let job = Job { index, neighbours: neighbours.len(), ones: 0 };
                match self.is_needed(pass, changed.as_deref(), coords, index, &mut to.lock(index), &mut neighbours) {
                    true => jobs.push(job),
                    false => neighbours.truncate(job.neighbours),
                }
            });
            let mut terms = Terms::default();
            for strip in &self.strips {
                for job in &mut jobs {
                    let out = &mut *to.lock(job.index).chunks;
                    let neighbours = &neighbours[job.neighbours..];
                    job.ones += dispatch!(workers.level, simd => {
                        self.make_strip(simd, pass, job.index, neighbours, strip, out, scratch, &mut terms)
                    });
                }
            }
            jobs.iter().for_each(|job| *to.lock(job.index).ones = job.ones);
        })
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
        for load in self.networks.iter().flat_map(|network| &network.loads) {
            let on_board = load.offset.iter().all(|&(axis, d)| {
                coords[axis].wrapping_sub_signed(d) < pass.layout.outer[axis].side
            });
            let neighbour = index.wrapping_sub_signed(load.sheets_back);
            let set = on_board && pass.from.ones[neighbour] != 0;
            any_set |= set;
            any_changed |= set && changed.is_none_or(|changed| changed[neighbour]);
            neighbours.push(if set { neighbour } else { ABSENT });
        }
        if !any_set && !pass.merge {
            out.clear();
        }
        any_changed || (pass.merge && pass.within.is_some() && *out.ones != 0)
    }

    /// Makes one strip of sheet `index`, and counts its cells.
    #[inline(always)]
    #[expect(clippy::too_many_arguments, reason = "the kernel's operands, passed once")]
    fn make_strip<'a, S: Simd>(
        &'a self,
        simd: S,
        pass: &Pass<'a>,
        index: usize,
        mut neighbours: &[usize],
        strip: &Range<usize>,
        out: &mut [Words],
        scratch: &mut Scratch,
        spare: &mut Terms<'static>,
    ) -> u32 {
        let within = pass.within.map(|within| within.sheet(index));
        let mut ones = Ones::new(simd);
        let mut merge = pass.merge;
        for network in &self.networks {
            let mut free = scratch.buffers(network.nodes.len() - 1, out.len());
            let mut made: [Option<Padded>; 64] = [None; 64];
            let mut terms = std::mem::take(spare).emptied();
            for (number, node) in network.nodes.iter().enumerate() {
                let find = |source| match source {
                    Source::Load(load) => {
                        (neighbours[load] != ABSENT).then(|| pass.from.padded(neighbours[load]))
                    }
                    Source::Node(node) => made[node],
                };
                terms.unmoved.clear();
                terms.moved.clear();
                terms.unmoved.extend(node.unmoved.iter().filter_map(|&source| find(source)));
                terms.moved.extend(
                    node.moved
                        .iter()
                        .filter_map(|(source, shift)| Some((find(*source)?, &**shift))),
                );
                if number + 1 == network.nodes.len() || terms.unmoved.len() + terms.moved.len() == 0
                {
                    continue;
                }
                let buffer =
                    free.split_off_mut(..out.len() + 2 * MARGIN).expect("a buffer for each node");
                for chunk in strip.start.saturating_sub(node.halo[0])
                    ..out.len().min(strip.end + node.halo[1])
                {
                    terms.union(simd, Chunk::zero(simd), chunk).store(&mut buffer[MARGIN + chunk]);
                }
                made[number] = Some(Padded::new(buffer));
            }
            ones = Ones::new(simd);
            for chunk in strip.clone() {
                let before = if merge { Chunk::load(simd, &out[chunk]) } else { Chunk::zero(simd) };
                let mut cells = terms.union(simd, before, chunk);
                if let Some(within) = within {
                    cells = cells & Chunk::load(simd, &within[chunk]);
                }
                cells.store(&mut out[chunk]);
                ones.add(cells);
            }
            *spare = terms.emptied();
            (merge, neighbours) = (true, &neighbours[network.loads.len()..]);
        }
        ones.total()
    }
}

/// A node's terms that are not empty.
#[derive(Default)]
struct Terms<'a> {
    unmoved: Vec<Padded<'a>>,
    moved: Vec<(Padded<'a>, &'a Shift)>,
}

impl Terms<'_> {
    #[inline(always)]
    fn union<S: Simd>(&self, simd: S, mut cells: Chunk<S>, chunk: usize) -> Chunk<S> {
        for sheet in &self.unmoved {
            cells = cells | sheet.chunk(simd, chunk);
        }
        for &(sheet, shift) in &self.moved {
            cells = cells | shift.of(simd, sheet, chunk);
        }
        cells
    }

    /// The same allocations, free to borrow something else.
    fn emptied<'b>(self) -> Terms<'b> {
        Terms {
            unmoved: self.unmoved.into_iter().filter_map(|_| None).collect(),
            moved: self.moved.into_iter().filter_map(|_| None).collect(),
        }
    }
}
