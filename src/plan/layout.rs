//! A plane's layout: one bit per cell, in sheets.
//!
//! The first axes are *inner*: they make up a sheet, a flat bitboard padded to whole vectors. The
//! others are *outer*: a step along one is a stride of whole sheets. Axes of side 1 are left out.
//!
//! One axis may be *folded*, when it is too long for a sheet that would be too small without it.
//! It is then both the last inner axis, of `lanes`, and the first outer one, of `depth`:
//!
//! ```text
//! x = lane * depth + m        lane 0  lane 1  lane 2
//!                   sheet 0      0       4       8
//!                   sheet 1      1       5       9
//!                   sheet 2      2       6      10
//!                   sheet 3      3       7       .   <- padding
//! ```
//!
//! So a step still takes each sheet to one other sheet. Padding is clear between moves.

use std::ops::Range;

use super::sheet_size::{Cut, SheetSize};
use crate::grid::{Cell, Shape};

/// An inner axis, with a stride in bits, or an outer one, with a stride in sheets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Axis {
    /// Its number on the board.
    pub number: usize,
    pub side: u64,
    pub stride: u64,
}

/// A box: a range on each inner axis, or on each outer axis.
pub(crate) type Block = Vec<Range<u64>>;

#[derive(Clone, Debug)]
pub(crate) struct Layout {
    pub shape: Shape,
    pub inner: Vec<Axis>,
    pub outer: Vec<Axis>,
    pub folded: bool,
    /// Bits in a sheet, before padding.
    pub sheet_cells: u64,
    /// 64-bit words in a sheet.
    pub sheet_words: usize,
    /// Sheets in a plane, gaps included.
    pub sheets: u64,
}

impl Layout {
    pub fn new(shape: &Shape, size: SheetSize) -> Self {
        let mut axes: Vec<_> =
            shape.sides().iter().copied().enumerate().filter(|&(_, side)| side > 1).collect();
        let Cut { whole, lanes } =
            size.cut(&axes.iter().map(|&(_, side)| side).collect::<Vec<_>>());
        let mut outer_axes = axes.split_off(whole);
        if lanes > 1 {
            let (number, side) = &mut outer_axes[0];
            axes.push((*number, lanes));
            *side = side.div_ceil(lanes);
        }
        let (inner, sheet_cells) = with_strides(&axes, &[]);
        let (outer, sheets) =
            with_strides(&outer_axes, if size.staggered { &[1, 5, 3, 7] } else { &[] });
        let sheet_words = (sheet_cells.next_multiple_of(size.quantum) / 64) as usize;
        Self {
            shape: shape.clone(),
            inner,
            outer,
            folded: lanes > 1,
            sheet_cells,
            sheet_words,
            sheets,
        }
    }

    pub fn sheet_bytes(&self) -> u64 {
        8 * self.sheet_words as u64
    }

    pub fn plane_bytes(&self) -> u64 {
        self.sheets.saturating_mul(self.sheet_bytes())
    }

    /// The folded axis's inner and outer halves.
    pub fn fold(&self) -> Option<(Axis, Axis)> {
        self.folded.then(|| (self.inner[self.inner.len() - 1], self.outer[0]))
    }

    pub fn all_sheets(&self) -> Block {
        self.outer.iter().map(|axis| 0..axis.side).collect()
    }

    /// Writes a sheet's outer coordinates, and says whether it is a real sheet rather than a gap.
    pub fn locate(&self, mut sheet: u64, coords: &mut [u64]) -> bool {
        for (axis, x) in self.outer.iter().zip(coords).rev() {
            (*x, sheet) = (sheet / axis.stride, sheet % axis.stride);
            if *x >= axis.side {
                return false;
            }
        }
        true
    }

    /// The cell in a sheet's first bit.
    pub fn first_cell(&self, sheet: u64) -> Option<Cell> {
        let mut outer = vec![0; self.outer.len()];
        let mut coords = vec![0; self.shape.axes()];
        self.locate(sheet, &mut outer).then(|| {
            self.outer.iter().zip(outer).for_each(|(axis, x)| coords[axis.number] = x);
            Cell::new(coords)
        })
    }

    /// Calls `visit` with the index and coordinates of each sheet in `block`, in order.
    pub fn for_each_sheet(&self, block: &[Range<u64>], visit: impl FnMut(u64, &[u64])) {
        for_each_in(&self.outer, block, visit);
    }

    /// Calls `visit` with the index and coordinates of each bit in an inner `block`, in order.
    pub fn for_each_bit(&self, block: &[Range<u64>], visit: impl FnMut(u64, &[u64])) {
        for_each_in(&self.inner, block, visit);
    }

    /// Sets the bits of an inner `block` in `sheet`.
    pub fn paint(&self, block: &[Range<u64>], sheet: &mut [u64]) {
        // The axes that the block spans, and the first that it does not, make one run of bits.
        let spanned = self
            .inner
            .iter()
            .zip(block)
            .take_while(|(axis, range)| **range == (0..axis.side))
            .count();
        let Some((axis, range)) = self.inner.get(spanned).zip(block.get(spanned)) else {
            return fill(sheet, 0..self.sheet_cells);
        };
        for_each_in(&self.inner[spanned + 1..], &block[spanned + 1..], |base, _| {
            fill(sheet, base + range.start * axis.stride..base + range.end * axis.stride);
        });
    }

    /// An inner offset as a shift towards higher bits, and the bits that it may fill.
    pub fn shift(&self, offset: &[i64]) -> (i64, Vec<u64>) {
        let mut mask = vec![0; self.sheet_words];
        if self.steps_within_sheet(offset) == 0 {
            return (0, mask);
        }
        let axes = || self.inner.iter().zip(offset);
        let block: Block =
            axes().map(|(axis, &d)| d.max(0) as u64..axis.side - (-d).max(0) as u64).collect();
        self.paint(&block, &mut mask);
        (axes().map(|(axis, d)| d * axis.stride as i64).sum(), mask)
    }

    /// How many steps by an inner offset fit in a sheet.
    pub fn steps_within_sheet(&self, offset: &[i64]) -> u64 {
        let steps = self
            .inner
            .iter()
            .zip(offset)
            .filter_map(|(axis, d)| (axis.side - 1).checked_div(d.unsigned_abs()));
        steps.min().unwrap_or(u64::MAX)
    }

    /// An outer offset as a number of sheets.
    pub fn sheet_distance(&self, offset: &[i64]) -> i64 {
        self.outer.iter().zip(offset).map(|(axis, d)| d * axis.stride as i64).sum()
    }
}

/// The axes with their strides, and the length of it all. Strides that are multiples of 8 each
/// take one of `gaps`, where that wastes no more than one part in 32.
fn with_strides(axes: &[(usize, u64)], mut gaps: &[u64]) -> (Vec<Axis>, u64) {
    let mut length = 1;
    let mut strided = Vec::new();
    for &(number, side) in axes {
        if let [gap, rest @ ..] = gaps
            && length % 8 == 0
            && length >= 32 * gap
        {
            length += gap;
            gaps = rest;
        }
        strided.push(Axis { number, side, stride: length });
        length *= side;
    }
    (strided, length)
}

fn for_each_in(axes: &[Axis], block: &[Range<u64>], mut visit: impl FnMut(u64, &[u64])) {
    if block.iter().any(Range::is_empty) {
        return;
    }
    let mut at: Vec<u64> = block.iter().map(|range| range.start).collect();
    loop {
        visit(axes.iter().zip(&at).map(|(axis, x)| x * axis.stride).sum(), &at);
        let Some(axis) = (0..at.len()).find(|&axis| at[axis] + 1 < block[axis].end) else { return };
        at[axis] += 1;
        (0..axis).for_each(|lower| at[lower] = block[lower].start);
    }
}

fn fill(words: &mut [u64], bits: Range<u64>) {
    let mut at = bits.start;
    while at < bits.end {
        let length = (64 - at % 64).min(bits.end - at);
        words[(at / 64) as usize] |= u64::MAX >> (64 - length) << (at % 64);
        at += length;
    }
}

impl std::fmt::Display for Layout {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let sides = |axes: &[Axis]| {
            let sides: Vec<_> = axes.iter().map(|axis| axis.side).collect();
            Shape::new(sides).map_or_else(|_| "1".into(), |shape| shape.to_string())
        };
        write!(f, "{} sheets of {} cells", sides(&self.outer), sides(&self.inner))?;
        self.fold().map_or(Ok(()), |(lanes, _)| write!(f, ", with axis {} folded", lanes.number))
    }
}
