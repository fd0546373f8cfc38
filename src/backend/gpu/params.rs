//! What a dispatch tells its kernel.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::plan::Layout;

pub const MERGE: u32 = 1;
pub const MASKED: u32 = 2;
pub const COUNTED: u32 = 4;

/// Sixteen outer axes, two of which may be split into tiles.
const MAX_WALKS: usize = 18;

/// Matches `Params` in `shaders/common.wgsl`, up to the kernel's own part.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Params {
    pub vectors: u32,
    pub flags: u32,
    pub slot: u32,
    walks: u32,
    pub first_item: u32,
    pub end_item: u32,
    first_sheet: u32,
    unused: u32,
    dst: [u32; 2],
    src: [u32; 2],
    walk: [[u32; 4]; MAX_WALKS],
}

impl Params {
    /// For a kernel that binds these slabs' sheets.
    pub fn new(layout: &Layout, dst: &Range<u64>, src: &Range<u64>) -> Self {
        let slab = |sheets: &Range<u64>| [sheets.start as u32, (sheets.end - sheets.start) as u32];
        Self {
            vectors: layout.sheet_words as u32 / 2,
            dst: slab(dst),
            src: slab(src),
            ..Self::zeroed()
        }
    }

    pub fn with(mut self, flag: u32, set: bool) -> Self {
        self.flags |= if set { flag } else { 0 };
        self
    }

    /// Makes the items the sheets of `walk`.
    pub fn along(mut self, walk: &Walk) -> Self {
        self.first_sheet = walk.first as u32;
        self.walks = walk.axes.len() as u32;
        for (entry, &(extent, stride)) in self.walk.iter_mut().zip(&walk.axes) {
            *entry = [extent as u32, stride as u32, 0, 0];
        }
        self
    }
}

/// A block of sheets, numbered as items.
pub struct Walk {
    first: u64,
    /// Each axis's extent and stride, fastest first.
    pub axes: Vec<(u64, u64)>,
}

impl Walk {
    /// The sheets of `block` in the order that they lie in.
    pub fn new(layout: &Layout, block: &[Range<u64>]) -> Self {
        let axes = || layout.outer.iter().zip(block);
        Self {
            first: axes().map(|(axis, range)| range.start * axis.stride).sum(),
            axes: axes().map(|(axis, range)| (range.end - range.start, axis.stride)).collect(),
        }
    }

    pub fn items(&self) -> u64 {
        self.axes.iter().map(|&(extent, _)| extent).product()
    }

    /// The items whose sheets are among `sheets`. The axes must be as `new` made them.
    pub fn items_in(&self, sheets: &Range<u64>) -> Range<u64> {
        self.items_before(sheets.start)..self.items_before(sheets.end)
    }

    fn items_before(&self, sheet: u64) -> u64 {
        let Some(mut rest) = sheet.checked_sub(self.first) else { return 0 };
        let (mut before, mut each) = (0, self.items());
        for &(extent, stride) in self.axes.iter().rev() {
            if rest / stride >= extent {
                return before + each;
            }
            each /= extent;
            before += rest / stride * each;
            rest %= stride;
        }
        before + rest.min(1)
    }
}
