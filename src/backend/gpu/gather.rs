//! Dispatching leaps: `shaders/gather.wgsl`, or `shaders/march.wgsl` with the taps written in.
//!
//! Only the block of sheets that the piece can have got to is visited. Each slab is made from
//! itself first, and then from each other slab within reach.

use std::ops::Range;

use wgpu::{Buffer, ComputePipeline};

use super::generate::generate;
use super::params::{COUNTED, MASKED, MERGE, Params, Walk};
use super::slabs::{cover, hull, overlap, span, unless_empty};
use super::stream::{Bound, Launch};
use super::table::{Table, batches};
use super::{Gpu, shaders};
use crate::backend::Kernel;
use crate::backend::planned::GatherPlanes;
use crate::error::Result;
use crate::plan::{Block, Tap, classes};

/// With fewer columns of sheets than fill this many workgroups, marching would leave a GPU idle.
const GROUPS_TO_MARCH: u64 = 512;
/// Marching visits columns in squares of this side, so that their neighbours are still in cache.
const TILE_SIDE: u64 = 8;

pub(in crate::backend) struct Gather {
    batches: Vec<Batch>,
    /// The distinct outer offsets.
    offsets: Vec<Vec<i64>>,
    /// Whether it is all there is to a move's leaps, so that a count is likely to be wanted.
    whole_move: bool,
}

/// The taps of one dispatch.
struct Batch {
    kernel: ComputePipeline,
    table: Buffer,
    marching_reach: Option<u64>,
    stays: bool,
    cost: u64,
    /// The distinct numbers of sheets that taps move by.
    distances: Vec<i64>,
}

impl Gpu {
    pub(super) fn new_gather(&mut self, taps: &[Tap], whole_move: bool) -> Result<Gather> {
        let mut offsets: Vec<_> = taps.iter().map(|tap| tap.outer.clone()).collect();
        offsets.sort_unstable();
        offsets.dedup();
        let batches = batches(taps);
        let design = if whole_move && batches.len() == 1 { self.design } else { Kernel::Table };
        let batches =
            batches.iter().map(|taps| self.new_batch(taps, design)).collect::<Result<_>>()?;
        Ok(Gather { batches, offsets, whole_move })
    }

    fn new_batch(&mut self, taps: &[Tap], design: Kernel) -> Result<Batch> {
        let layer = self.layout.outer.last().map_or(1, |axis| axis.stride);
        let march = self.cuts.per_slab().is_multiple_of(layer)
            && (design == Kernel::Marching
                || (design == Kernel::Auto && layer >= GROUPS_TO_MARCH * self.sheets_per_group()));
        let generated = (design != Kernel::Table)
            .then(|| generate(&self.layout, taps, march, self.cuts.count() == 1))
            .flatten();
        let (kernel, table, marching_reach) = match generated {
            Some(generated) => (self.kernel(&generated.source)?, generated.table, generated.reach),
            None => (self.kernel(shaders::GATHER)?, Table::of_taps(&self.layout, taps), None),
        };
        let mut distances: Vec<_> =
            taps.iter().map(|tap| self.layout.sheet_distance(&tap.outer)).collect();
        distances.sort_unstable();
        distances.dedup();
        let cost = 8 + classes(taps)
            .iter()
            .map(|class| class.outer.len() + 2 * class.inner.len())
            .sum::<usize>() as u64;
        let table = self.table(&table.entries)?;
        Ok(Batch {
            kernel,
            table,
            marching_reach,
            stays: taps.iter().any(Tap::stays),
            cost,
            distances,
        })
    }

    pub(super) fn run_gather(&mut self, gather: &Gather, mut planes: GatherPlanes) -> Result<()> {
        let reached = self.planes[planes.from.0]
            .extent
            .as_ref()
            .and_then(|from| self.leapt(from, &gather.offsets));
        // What the plane held has to be visited too, to be overwritten, masked or counted.
        let visited = hull(&reached, &self.planes[planes.to.0].extent);
        let slot =
            (gather.whole_move && self.cuts.count() == 1).then(|| self.new_slot()).transpose()?;
        let to = &mut self.planes[planes.to.0];
        (to.extent, to.counted) = (if planes.merge { visited.clone() } else { reached }, slot);
        let sheets = span(&self.layout, &visited);
        let Some(block) = visited else { return Ok(()) };
        for (number, batch) in gather.batches.iter().enumerate() {
            let slot = slot.filter(|_| number + 1 == gather.batches.len());
            for slab in self.cuts.holding(&sheets) {
                self.dispatch_batch(
                    batch,
                    planes,
                    &block,
                    [slab, slab],
                    self.cuts.sheets(slab),
                    slot,
                )?;
                for (source, sheets) in self.sources(batch, slab) {
                    self.dispatch_batch(
                        batch,
                        GatherPlanes { merge: true, ..planes },
                        &block,
                        [slab, source],
                        sheets,
                        None,
                    )?;
                }
            }
            planes.merge = true;
        }
        Ok(())
    }

    /// A block that holds every sheet one of `offsets` away from `from`.
    fn leapt(&self, from: &Block, offsets: &[Vec<i64>]) -> Option<Block> {
        offsets.iter().fold(None, |all, offset| {
            let axes = from.iter().zip(offset).zip(&self.layout.outer);
            hull(
                &all,
                &unless_empty(
                    axes.map(|((range, &d), axis)| overlap(&moved(range, d), &(0..axis.side)))
                        .collect(),
                ),
            )
        })
    }

    /// The other slabs that `slab` loads from, each with the sheets that do.
    fn sources(&self, batch: &Batch, slab: usize) -> std::collections::BTreeMap<usize, Range<u64>> {
        let (sheets, mut sources) = (self.cuts.sheets(slab), std::collections::BTreeMap::new());
        for &distance in &batch.distances {
            let loaded = overlap(&moved(&sheets, -distance), &(0..self.layout.sheets));
            for source in self.cuts.holding(&loaded).filter(|&source| source != slab) {
                let loading = overlap(&moved(&self.cuts.sheets(source), distance), &sheets);
                sources
                    .entry(source)
                    .and_modify(|all| *all = cover(all, &loading))
                    .or_insert(loading);
            }
        }
        sources
    }

    /// Makes the part of `block` that is among `sheets` of one slab, from one slab of the source.
    fn dispatch_batch(
        &mut self,
        batch: &Batch,
        planes: GatherPlanes,
        block: &Block,
        [slab, source]: [usize; 2],
        sheets: Range<u64>,
        slot: Option<u32>,
    ) -> Result<()> {
        let source_sheets = self.cuts.sheets(source);
        let mut params = Params::new(&self.layout, &self.cuts.sheets(slab), &source_sheets)
            .with(MERGE, planes.merge)
            .with(MASKED, planes.within.is_some())
            .with(COUNTED, slot.is_some());
        params.slot = slot.unwrap_or(0);
        let (walk, items, layers, source_layers) = match batch.marching_reach {
            None => {
                let walk = Walk::new(&self.layout, block);
                let items = walk.items_in(&sheets);
                (walk, items, 0..1, 0..1)
            }
            Some(_) => {
                let (along, columns) = block.split_last().expect("marching has an axis");
                let layer = self.layout.outer[columns.len()].stride;
                let layers_of =
                    |sheets: &Range<u64>| sheets.start / layer..sheets.end.div_ceil(layer);
                let walk = in_tiles(Walk::new(&self.layout, columns));
                let items = 0..walk.items();
                (walk, items, overlap(along, &layers_of(&sheets)), layers_of(&source_sheets))
            }
        };
        let items_per_group = self.sheets_per_group();
        let bound = Bound {
            dst: Some(&self.planes[planes.to.0].buffers[slab]),
            src: Some(&self.planes[planes.from.0].buffers[source]),
            mask: planes.within.map(|within| &self.planes[within.0].buffers[slab]),
            table: Some(&batch.table),
            sums: Some(&self.counts.sums),
            carries: None,
        };
        for first in layers.clone().step_by(self.tuning.max_steps as usize) {
            let end = layers.end.min(first + self.tuning.max_steps);
            // `struct Own` in shaders/leaps.wgsl.
            let own = [batch.stays.into(), first, end, source_layers.start, source_layers.end]
                .map(|word: u64| word as u32);
            let cost = batch.cost * (end - first + 2 * batch.marching_reach.unwrap_or(0));
            let params = params.along(&walk);
            self.stream.launch(Launch {
                kernel: &batch.kernel,
                bound,
                params,
                own: &own,
                items: items.clone(),
                items_per_group,
                cost,
            })?;
        }
        Ok(())
    }
}

fn moved(range: &Range<u64>, by: i64) -> Range<u64> {
    range.start.saturating_add_signed(by)..range.end.saturating_add_signed(by)
}

/// Splits the second and third axes into tiles, where they divide.
fn in_tiles(mut walk: Walk) -> Walk {
    for axis in 1..walk.axes.len().min(3) {
        let (extent, stride) = walk.axes[axis];
        if extent % TILE_SIDE == 0 {
            walk.axes[axis].0 = TILE_SIDE;
            walk.axes.push((extent / TILE_SIDE, stride * TILE_SIDE));
        }
    }
    walk
}
