//! Dispatching `shaders/project.wgsl`: counts by pixel.

use super::params::{Params, Walk};
use super::slabs::{overlap, span, unless_empty};
use super::stream::{Bound, Launch};
use super::{Gpu, Plane, shaders};
use crate::backend::planned::Projection;
use crate::error::Result;

/// Sheets that a thread adds up. A byte holds their count, and lavapipe allows their loops.
const RUN: u64 = 128;

impl Gpu {
    pub(super) fn run_project(
        &mut self,
        plane: Plane,
        projection: &Projection,
    ) -> Result<Vec<u64>> {
        let extent = self.planes[plane.0].extent.as_ref();
        let seen = extent.and_then(|extent| {
            unless_empty(
                extent.iter().zip(&projection.sheets).map(|(a, b)| overlap(a, b)).collect(),
            )
        });
        let Some(block) = &seen else { return Ok(vec![0; projection.pixels]) };
        let device = self.stream.device.clone();
        let (table, sums) = (
            device.table(&self.strand_table(projection))?,
            device.storage(8 * projection.pixels as u64)?,
        );
        let (kernel, items_per_group) = (self.kernel(shaders::PROJECT)?, self.sheets_per_group());
        for slab in self.cuts.holding(&span(&self.layout, &seen)) {
            let (sheets, mut block) = (self.cuts.sheets(slab), block.clone());
            if let Some((layers, axis)) = block.last_mut().zip(self.layout.outer.last()) {
                *layers = overlap(
                    layers,
                    &(sheets.start / axis.stride..sheets.end.div_ceil(axis.stride)),
                );
            }
            let walk = widest_bins_first(Walk::new(&self.layout, &block), projection);
            let (fold_bin, fold_stride) =
                projection.fold.map_or((0, 0), |fold| (fold.bin, fold.stride));
            self.stream.launch(Launch {
                kernel: &kernel,
                bound: Bound {
                    src: Some(&self.planes[plane.0].buffers[slab]),
                    table: Some(&table),
                    sums: Some(&sums),
                    ..Bound::default()
                },
                params: Params::new(&self.layout, &sheets, &sheets).along(&walk),
                // `struct Own` in shaders/project.wgsl.
                own: &[block.len() as u64, RUN, walk.items(), fold_bin, fold_stride].map(saturated),
                items: 0..walk.items().div_ceil(RUN),
                items_per_group,
                cost: 100 * RUN,
            })?;
        }
        let counts = self.stream.read(&sums, 0..sums.size(), false);
        self.stream.forget(&sums);
        counts
    }

    fn strand_table(&self, projection: &Projection) -> Vec<[u32; 4]> {
        let axes = self.layout.outer.iter().zip(&projection.sheets).zip(&projection.outer);
        let mut table: Vec<_> = axes
            .map(|((axis, range), binning)| {
                [axis.stride, axis.side, range.start, binning.bin].map(saturated)
            })
            .collect();
        table.extend(projection.outer.iter().map(|binning| [binning.stride as u32, 0, 0, 0]));
        let first = table.len();
        table.resize(first + 64 * self.layout.sheet_words, [0; 4]);
        for strand in &projection.strands {
            let entry =
                [strand.pixel, strand.depths.start, strand.depths.end, strand.left].map(saturated);
            table[first..][strand.bits.start as usize..strand.bits.end as usize].fill(entry);
        }
        table
    }
}

/// A bin wider than 32 bits is as good as endless: no outer axis is that long.
fn saturated(value: u64) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

/// Puts first the axes along which pixels change least often.
fn widest_bins_first(mut walk: Walk, projection: &Projection) -> Walk {
    let mut axes: Vec<_> =
        walk.axes.iter().copied().zip(projection.outer.iter().map(|binning| binning.bin)).collect();
    if projection.fold.is_some() {
        axes[0].1 = 1;
    }
    axes.sort_by_key(|&((extent, _), bin)| (bin < extent, std::cmp::Reverse(bin)));
    walk.axes = axes.into_iter().map(|(axis, _)| axis).collect();
    walk
}
