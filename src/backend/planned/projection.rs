//! A view in the layout's terms: which pixel each bit of each sheet belongs to.

use std::ops::Range;

use crate::grid::{Span, View};
use crate::plan::{Block, Layout};

/// Bits of a sheet that always share a pixel.
///
/// On a folded axis that pixel depends on the sheet's depth: the run is in the view at `depths`,
/// and moves on to the next pixel after `left` of them, and then after every bin.
#[derive(Clone, Debug)]
pub(in crate::backend) struct BitRun {
    pub bits: Range<u64>,
    pub pixel: u64,
    pub depths: Range<u64>,
    pub left: u64,
}

/// How one outer axis counts towards the pixel.
#[derive(Clone, Copy, Debug)]
pub(in crate::backend) struct Binning {
    pub bin: u64,
    /// Pixels between one bin and the next.
    pub stride: u64,
}

pub(in crate::backend) struct Projection {
    pub pixels: usize,
    pub runs: Vec<BitRun>,
    /// The sheets in the view.
    pub sheets: Block,
    /// For each outer axis. A folded axis has stride 0 here.
    pub outer: Vec<Binning>,
    /// The folded axis, unless there is none or it is all in one pixel. Without it, depth is 0.
    pub fold: Option<Binning>,
}

impl Projection {
    pub fn new(layout: &Layout, view: &View) -> Self {
        let spans = view.spans();
        let stride_of = |axis: usize| view.shape().sides()[..axis].iter().product::<u64>();
        let binning = |axis: usize| Binning { bin: spans[axis].bin, stride: stride_of(axis) };
        let range_of = |axis: &crate::plan::Axis| spans[axis.number].start..spans[axis.number].end;
        let (mut bits, mut sheets): (Block, Block) = (
            layout.inner.iter().map(range_of).collect(),
            layout.outer.iter().map(range_of).collect(),
        );
        let mut outer: Vec<_> = layout.outer.iter().map(|axis| binning(axis.number)).collect();
        let mut strides: Vec<_> = layout.inner.iter().map(|axis| stride_of(axis.number)).collect();
        let mut fold = None;
        if let Some((lanes, depth)) = layout.fold() {
            let Span { start, end, bin } = spans[lanes.number];
            let covered = start / depth.side..end.div_ceil(depth.side);
            let base = covered.start * depth.side;
            sheets[0] = if covered.end - covered.start == 1 {
                start - base..end - base
            } else {
                0..depth.side
            };
            bits[layout.inner.len() - 1] = covered;
            outer[0].stride = 0;
            strides.pop();
            if (end - start).min(bin) < layout.shape.sides()[lanes.number] {
                fold = Some((spans[lanes.number], depth.side, binning(lanes.number)));
            }
        }

        let mut runs: Vec<BitRun> = Vec::new();
        layout.for_each_bit(&bits, |bit, coords| {
            let axes = layout.inner.iter().zip(coords).zip(&strides);
            let pixel = axes
                .map(|((axis, x), stride)| {
                    (x - spans[axis.number].start) / spans[axis.number].bin * stride
                })
                .sum();
            let mut run = BitRun { bits: bit..bit + 1, pixel, depths: 0..1, left: 1 };
            if let Some((span, depth, binning)) = fold {
                let base = coords[coords.len() - 1] * depth;
                let first = span.start.max(base);
                run.pixel += (first - span.start) / span.bin * binning.stride;
                run.depths = first - base..(span.end - base).min(depth);
                run.left = span.bin - (first - span.start) % span.bin;
            }
            match runs.last_mut() {
                Some(last) if last.bits.end == bit && last.follows_the_same_pixels_as(&run) => {
                    last.bits.end += 1
                }
                _ => runs.push(run),
            }
        });
        Self {
            pixels: view.shape().cells() as usize,
            runs,
            sheets,
            outer,
            fold: fold.map(|(.., binning)| binning),
        }
    }

    /// Calls `visit(index, place, copies)` for the sheets in the view. Under symmetry, those that
    /// are equal and share their pixels come as one.
    pub fn for_each_sheet(&self, layout: &Layout, mut visit: impl FnMut(u64, (u64, u64), u64)) {
        let apart = |axis: usize| {
            let (range, side) = (&self.sheets[axis], layout.outer[axis].side);
            (*range != (0..side) || self.outer[axis].bin < side).then(|| range.clone())
        };
        layout.map.for_each_class(apart, |coords, copies| {
            visit(layout.map.index_of(coords), self.place(coords), copies)
        });
    }

    /// What a sheet's place adds to its runs' pixels, and its depth.
    fn place(&self, coords: &[u64]) -> (u64, u64) {
        let axes = self.outer.iter().zip(&self.sheets).zip(coords);
        let pixel = axes.map(|((axis, range), x)| (x - range.start) / axis.bin * axis.stride).sum();
        (pixel, self.fold.map_or(0, |_| coords[0]))
    }

    /// A run's pixel in a sheet at `place`, if it is in the view there.
    pub fn pixel(&self, run: &BitRun, (base, depth): (u64, u64)) -> Option<usize> {
        let past_first = run
            .depths
            .contains(&depth)
            .then(|| (depth - run.depths.start).checked_sub(run.left))?;
        let moved =
            past_first.zip(self.fold).map_or(0, |(past, fold)| (1 + past / fold.bin) * fold.stride);
        Some((base + run.pixel + moved) as usize)
    }
}

impl BitRun {
    fn follows_the_same_pixels_as(&self, other: &Self) -> bool {
        (self.pixel, &self.depths, self.left) == (other.pixel, &other.depths, other.left)
    }
}
