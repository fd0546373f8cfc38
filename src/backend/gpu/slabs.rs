//! Planes on the device, cut into slabs so that no buffer limit bounds the board.

use std::ops::Range;

use wgpu::Buffer;

use crate::plan::{Block, Layout};

/// Where every plane is cut.
#[derive(Clone, Copy)]
pub(super) struct Cuts {
    sheets: u64,
    per_slab: u64,
}

impl Cuts {
    /// Slabs as even as can be, of whole layers of the last axis if one fits.
    pub fn new(layout: &Layout, max_bytes: u64) -> Self {
        let most = (max_bytes / layout.sheet_bytes()).max(1);
        let unit =
            layout.outer.last().map(|axis| axis.stride).filter(|&layer| layer <= most).unwrap_or(1);
        let units = layout.sheets / unit;
        Self { sheets: layout.sheets, per_slab: units.div_ceil(units.div_ceil(most / unit)) * unit }
    }

    pub fn count(&self) -> usize {
        self.sheets.div_ceil(self.per_slab) as usize
    }

    pub fn per_slab(&self) -> u64 {
        self.per_slab
    }

    pub fn sheets(&self, slab: usize) -> Range<u64> {
        let first = slab as u64 * self.per_slab;
        first..self.sheets.min(first + self.per_slab)
    }

    /// The slabs that hold any of `sheets`.
    pub fn holding(&self, sheets: &Range<u64>) -> Range<usize> {
        match sheets.is_empty() {
            true => 0..0,
            false => {
                (sheets.start / self.per_slab) as usize..sheets.end.div_ceil(self.per_slab) as usize
            }
        }
    }

    /// Each slab's number and sheets.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, Range<u64>)> + use<> {
        let cuts = *self;
        (0..self.count()).map(move |slab| (slab, cuts.sheets(slab)))
    }
}

#[derive(Clone)]
pub(super) struct Slabs {
    pub buffers: Vec<Buffer>,
    /// Every sheet outside this block is empty, and kernels leave those alone. None: all are.
    pub extent: Option<Block>,
    /// The sum that the plane's last writer counted it into.
    pub counted: Option<u32>,
}

/// The smallest block that holds both.
pub(super) fn hull(a: &Option<Block>, b: &Option<Block>) -> Option<Block> {
    match (a, b) {
        (Some(a), Some(b)) => Some(a.iter().zip(b).map(|(a, b)| cover(a, b)).collect()),
        _ => a.clone().or_else(|| b.clone()),
    }
}

pub(super) fn cover(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    a.start.min(b.start)..a.end.max(b.end)
}

pub(super) fn overlap(a: &Range<u64>, b: &Range<u64>) -> Range<u64> {
    let start = a.start.max(b.start);
    start..a.end.min(b.end).max(start)
}

pub(super) fn moved(range: &Range<u64>, by: i64) -> Range<u64> {
    range.start.saturating_add_signed(by)..range.end.saturating_add_signed(by)
}

/// The block, unless it has no sheets.
pub(super) fn unless_empty(block: Block) -> Option<Block> {
    (!block.iter().any(Range::is_empty)).then_some(block)
}

/// The sheets from a block's first to its last.
pub(super) fn span(layout: &Layout, block: &Option<Block>) -> Range<u64> {
    let Some(block) = block else { return 0..0 };
    let axes = || layout.outer.iter().zip(block);
    let last: u64 = axes().map(|(axis, range)| (range.end - 1) * axis.stride).sum();
    axes().map(|(axis, range)| range.start * axis.stride).sum()..last + 1
}
