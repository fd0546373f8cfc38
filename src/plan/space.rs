//! Choosing a job's layout: dense, or with one sheet stored for each class under its symmetry.

use std::collections::HashSet;

use super::{Layout, Op, Program, SheetSize, Tap};
use crate::error::Result;
use crate::grid::{Shape, Symmetry, Turn};

/// What a layout depends on.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    pub shape: &'a Shape,
    /// What leaves every plane of the job unchanged, and how to plan its moves on a layout.
    pub symmetric: Option<(&'a Symmetry, Planner<'a>)>,
}

pub(crate) type Planner<'a> = &'a dyn Fn(&Layout) -> Result<Vec<Program>>;

/// The sheets that suit a processor under symmetry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SymmetricSize {
    /// For moves with no sweep.
    pub leaps: SheetSize,
    /// For the others, if it has kernels for them.
    pub rides: Option<SheetSize>,
    /// How many times cheaper than the dense layout it has to be.
    pub least_gain: f64,
}

impl<'a> Space<'a> {
    pub fn dense(shape: &'a Shape) -> Self {
        Self { shape, symmetric: None }
    }

    /// The cheapest layout on which every pass of every move keeps the symmetry.
    pub fn layout(&self, size: SheetSize, symmetric: SymmetricSize) -> Result<Layout> {
        let dense = Layout::new(self.shape, size);
        let Some((symmetry, planner)) = self.symmetric else { return Ok(dense) };
        let worth = dense.cost(size) / symmetric.least_gain;
        for (size, may_sweep) in [(Some(symmetric.leaps), false), (symmetric.rides, true)] {
            let Some(size) = size else { continue };
            let cuts = 0..self.shape.axes();
            let layouts =
                cuts.filter_map(|inner| Layout::symmetric(self.shape, size, inner, symmetry));
            let best = layouts.min_by(|a, b| a.cost(size).total_cmp(&b.cost(size)));
            let Some(layout) = best.filter(|layout| layout.cost(size) < worth) else { continue };
            let serves = |program: &Program| {
                let sweeps = program.ops.iter().any(|op| matches!(op, Op::Sweep { .. }));
                (may_sweep || !sweeps) && program.keeps_symmetry(&layout)
            };
            if planner(&layout)?.iter().all(serves) {
                return Ok(layout);
            }
        }
        Ok(dense)
    }
}

impl Program {
    /// Whether each plane that it writes on the way is as symmetric as its source. A move can be
    /// symmetric while its passes are not, if they take one direction at a time.
    fn keeps_symmetry(&self, layout: &Layout) -> bool {
        let together = |a: &Op, b: &Op| {
            matches!((a, b), (Op::Sweep { .. }, Op::Sweep { .. })) && a.operands() == b.operands()
        };
        let turns: Vec<Turn> = layout.map.symmetry.generators().collect();
        self.ops.chunk_by(together).all(|ops| {
            let mut taps = HashSet::new();
            for op in ops {
                match op {
                    Op::Gather { taps: own, .. } => taps.extend(own.iter().cloned()),
                    Op::Sweep { sweep, .. } => taps.extend(sweep.rays()),
                    Op::Stamp { stamp, .. } => {
                        return turns.iter().all(|&turn| stamp.is_kept_by(layout, turn));
                    }
                    Op::Clear(_) | Op::Combine { .. } => {}
                }
            }
            itertools::iproduct!(&turns, &taps).all(|(turn, tap)| {
                taps.contains(&Tap { inner: tap.inner.clone(), outer: turn.offset(&tap.outer) })
            })
        })
    }

    /// Drops the sweeps that are images of others.
    pub fn drop_images(&mut self, layout: &Layout) {
        self.ops.retain(|op| match op {
            Op::Sweep { sweep, .. } => layout.map.is_first_stride(&sweep.stride),
            _ => true,
        });
    }
}
