//! The order in which a gather visits sheets.
//!
//! A tile is long on the first outer axis and narrow on the next two. It is crossed layer by layer
//! along its length, so the few layers that a leap spans stay in the core's cache.

use crate::plan::{Block, Layout};

const LENGTH: u64 = 64;
const WIDTH: u64 = 4;
/// Tiles to a thread, so that none is left with much when the others end.
const TILES_PER_THREAD: u64 = 8;
/// A tile lists the neighbours of all its sheets; a huge mask gets small tiles.
const MAX_NEIGHBOURS: u64 = 1 << 18;

pub(super) struct Tiles {
    extents: Vec<u64>,
    count: u64,
}

impl Tiles {
    pub fn new(layout: &Layout, loads: usize, threads: usize) -> Self {
        let wanted = [LENGTH, WIDTH, WIDTH].into_iter().chain(std::iter::repeat(1));
        let mut extents: Vec<_> =
            layout.outer.iter().zip(wanted).map(|(axis, wanted)| axis.side.min(wanted)).collect();
        loop {
            let count = layout
                .outer
                .iter()
                .zip(&extents)
                .map(|(axis, &extent)| axis.side.div_ceil(extent))
                .product();
            let too_few = threads > 1 && count < TILES_PER_THREAD * threads as u64;
            let too_large = extents.iter().product::<u64>() * loads as u64 > MAX_NEIGHBOURS;
            match extents.iter_mut().max() {
                Some(longest) if *longest > 1 && (too_few || too_large) => {
                    *longest = longest.div_ceil(2)
                }
                _ => return Self { extents, count },
            }
        }
    }

    pub fn iter(&self) -> std::ops::Range<u64> {
        0..self.count
    }

    /// Calls `visit` with the index and coordinates of each sheet in a tile.
    pub fn for_each_sheet(
        &self,
        layout: &Layout,
        mut tile: u64,
        mut visit: impl FnMut(usize, &[u64]),
    ) {
        let ranges = layout.outer.iter().zip(&self.extents).map(|(axis, &extent)| {
            let across = axis.side.div_ceil(extent);
            let start = tile % across * extent;
            tile /= across;
            start..axis.side.min(start + extent)
        });
        let mut block: Block = ranges.collect();
        for layer in block.first().cloned().unwrap_or(0..1) {
            if let Some(first) = block.first_mut() {
                *first = layer..layer + 1;
            }
            layout.for_each_sheet(&block, |index, coords| visit(index as usize, coords));
        }
    }
}
