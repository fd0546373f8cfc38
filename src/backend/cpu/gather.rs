//! Leaps: each sheet is made from its neighbours, in one pass. The twin of `shaders/gather.wgsl`.
//!
//! Sheets are visited in tiles, and long ones in strips, so that most loads hit the core's cache.
//! Empty neighbours are not loaded, and sheets that cannot have changed are not made again.

use std::ops::Range;

use fearless_simd::dispatch;

use super::jobs::{Jobs, Loads};
use super::network::Network;
use super::sheets::Sheets;
use super::shift::Shifts;
use super::strip::{Pass, Strip, Terms};
use super::tiles::Tiles;
use super::vector::CHUNK;
use super::workers::Workers;
use crate::error::Result;
use crate::plan::{Layout, Tap};

pub(in crate::backend) struct Gather {
    networks: Vec<Network>,
    loads: Loads,
    stays: bool,
    strips: Vec<Range<usize>>,
    tiles: Tiles,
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
        let loads = Loads::new(layout, &networks);
        let tiles = Tiles::new(layout, loads.len(), threads);
        Self { networks, loads, stays: taps.iter().any(Tap::stays), strips, tiles }
    }

    pub(super) fn run(
        &self,
        workers: &Workers,
        pass: &Pass,
        to: &mut Sheets,
        changed: Option<&[bool]>,
    ) -> Result<()> {
        let to = to.shared();
        workers.share(self.tiles.iter(), |tile, scratch| {
            let mut list = Jobs::new(pass, &self.loads, changed, self.stays);
            self.tiles.for_each_sheet(pass.layout, tile, |index, coords| list.consider(&to, index, coords));
            let Jobs { mut jobs, neighbours, fresh, .. } = list;
            let mut terms = Terms::default();
            for chunks in &self.strips {
                for number in 0..jobs.len() {
                    let ahead = jobs.get(number + 1).map_or(&[][..], |next| &fresh[next.fresh.clone()]);
                    let job = &mut jobs[number];
                    let strip = Strip { pass, index: job.index, chunks, sheets_back: &self.loads.sheets_back, neighbours: &neighbours[job.neighbours..], ahead };
                    let out = &mut *to.lock(job.index).chunks;
                    job.ones += dispatch!(workers.level, simd => strip.make(simd, &self.networks, out, scratch, &mut terms));
                }
            }
            jobs.iter().for_each(|job| *to.lock(job.index).ones = job.ones);
        })
    }
}
