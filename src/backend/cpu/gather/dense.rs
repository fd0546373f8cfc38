//! A gather on a layout that stores every sheet.
//!
//! Sheets are visited in tiles, and long ones in strips, so that most loads hit the core's cache.

use std::ops::Range;
use std::sync::atomic::Ordering;

use fearless_simd::{Simd, dispatch};

use super::Pass;
use super::needed::Needed;
use super::network::Network;
use super::terms::Terms;
use super::tiles::Tiles;
use crate::backend::cpu::loads::Loads;
use crate::backend::cpu::sheets::{Scratch, Sheets};
use crate::backend::cpu::shift::Shifts;
use crate::backend::cpu::vector::{CHUNK, Chunk, Ones, Words};
use crate::backend::cpu::workers::Workers;
use crate::error::Result;
use crate::plan::{Layout, Tap};

pub(in crate::backend) struct Dense {
    networks: Vec<Network>,
    loads: Loads,
    strips: Vec<Range<usize>>,
    tiles: Tiles,
}

/// Some chunks of one sheet.
struct Strip<'a> {
    index: usize,
    chunks: &'a Range<usize>,
    /// For each of the networks' loads, whether its sheet has any cells.
    neighbours: &'a [bool],
    /// Sheets whose same strip will next be wanted from memory.
    ahead: &'a [*const Words],
}

impl Dense {
    pub(super) fn new(
        layout: &Layout,
        shifts: &mut Shifts,
        taps: &[Tap],
        strip_chunks: usize,
        threads: usize,
    ) -> Result<Self> {
        let networks = Network::factor(layout, shifts, taps, 1)?;
        let chunks = layout.sheet_words / CHUNK;
        // Halos are made twice, so a strip must be long beside them.
        let nodes = networks.iter().flat_map(|network| &network.nodes);
        let halo = nodes.map(|node| node.halo[0].max(node.halo[1])).max();
        let strip = chunks.div_ceil((chunks / strip_chunks.max(3 * halo.unwrap_or(0))).max(1));
        let strips =
            (0..chunks).step_by(strip).map(|start| start..chunks.min(start + strip)).collect();
        let loads = Loads::new(layout, networks.iter().flat_map(|network| &network.loads));
        let tiles = Tiles::new(layout, loads.len(), threads);
        Ok(Self { networks, loads, strips, tiles })
    }

    pub(super) fn run(&self, workers: &Workers, pass: &Pass, to: &mut Sheets) -> Result<()> {
        let to = to.shared();
        workers.share(self.tiles.iter(), |tile, scratch| {
            let mut list = Needed::new(pass, &self.loads);
            self.tiles.for_each_sheet(pass.layout, tile, |index, coords| {
                list.consider(&to, index, coords)
            });
            let Needed { mut sheets, neighbours, fresh, .. } = list;
            pass.made.fetch_add(sheets.len() as u64, Ordering::Relaxed);
            let mut terms = Terms::default();
            for chunks in &self.strips {
                for number in 0..sheets.len() {
                    let ahead = sheets.get(number + 1).map_or(&[][..], |s| &fresh[s.fresh.clone()]);
                    let sheet = &mut sheets[number];
                    let (index, neighbours) = (sheet.index, &neighbours[sheet.neighbours..]);
                    let (strip, mut out) =
                        (Strip { index, chunks, neighbours, ahead }, to.lock(index));
                    sheet.ones += dispatch!(workers.level, simd => {
                        self.make(simd, pass, strip, out.chunks(), scratch, &mut terms)
                    });
                }
            }
            sheets.iter().for_each(|sheet| *to.lock(sheet.index).ones = sheet.ones);
        })
    }

    /// Writes a strip of `out`, and counts its cells.
    #[inline(always)]
    fn make<S: Simd>(
        &self,
        simd: S,
        pass: &Pass,
        Strip { index, chunks, mut neighbours, mut ahead }: Strip,
        out: &mut [Words],
        scratch: &mut Scratch,
        terms: &mut Terms<'static>,
    ) -> u32 {
        let (padded, mut sheets_back) = (pass.from.padded(), &self.loads.sheets_back[..]);
        let within = pass.within.map(|within| within.chunks(index));
        let (mut ones, mut merge, length) = (Ones::new(simd), pass.merge, out.len());
        for network in &self.networks {
            ones = Ones::new(simd);
            network.run(
                simd,
                #[inline(always)]
                |load| {
                    neighbours[load].then(|| padded(index.wrapping_sub_signed(sheets_back[load])))
                },
                (chunks, length),
                (scratch.buffers(network.nodes.len(), length), terms),
                std::mem::take(&mut ahead),
                #[inline(always)]
                |chunk, mut cells| {
                    if merge {
                        cells = cells | Chunk::load(simd, &out[chunk]);
                    }
                    if let Some(within) = within {
                        cells = cells & Chunk::load(simd, &within[chunk]);
                    }
                    cells.store(&mut out[chunk]);
                    ones.add(cells);
                },
            );
            let used = network.loads.len();
            (merge, sheets_back, neighbours) = (true, &sheets_back[used..], &neighbours[used..]);
        }
        ones.total()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::cpu::Tuning;
    use crate::board::Board;
    use crate::control::Budget;

    #[test]
    fn the_six_dimensional_knight_takes_37_loads_and_20_shifts_for_each_vector() {
        let board: Board = "32^6".parse().unwrap();
        let layout = Layout::new(board.shape(), Tuning::default().sheet);
        let rule = board.rule(&"knight".parse().unwrap()).unwrap();
        let taps = rule.steps.iter().flat_map(|step| Tap::all(&layout, &rule.wrap, &step.offset));
        let mut shifts = Shifts::new(&Budget::default());
        let dense = Dense::new(&layout, &mut shifts, &taps.collect::<Vec<_>>(), 24, 1).unwrap();
        let nodes = dense.networks.iter().flat_map(|network| &network.nodes);
        assert_eq!((dense.loads.len(), nodes.map(|node| node.moved.len()).sum()), (37, 20));
    }
}
