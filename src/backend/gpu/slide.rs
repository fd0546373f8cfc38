//! Dispatching `shaders/slide.wgsl`: rides that stay within a sheet.

use wgpu::{Buffer, ComputePipeline};

use super::params::{MASKED, Params, Walk};
use super::slabs::hull;
use super::stream::{Bound, Launch};
use super::sweep::RidePlanes;
use super::table::Table;
use super::{Gpu, shaders};
use crate::error::Result;
use crate::plan::Ray;

/// Rays in one dispatch, which bounds its loops.
const MAX_RAYS: usize = 256;

pub(in crate::backend) struct Slides {
    kernel: ComputePipeline,
    table: Buffer,
    rays: u32,
    cost: u64,
}

impl Gpu {
    pub(super) fn new_slides(&mut self, rays: &[Ray]) -> Result<Vec<Slides>> {
        let batches = rays.chunks(MAX_RAYS).map(|rays| {
            let (mut table, mut cost) = (Table::new(&self.layout, rays.len()), 4);
            for (entry, Ray([offset, _])) in rays.iter().enumerate() {
                let ([bits, mask], steps) =
                    (table.shift(offset), self.layout.steps_within_sheet(offset));
                table.entries[entry] = [bits, mask, steps.max(1) as u32, 0];
                cost += 6 * u64::from(steps.max(1).ilog2() + 2);
            }
            Ok(Slides {
                kernel: self.kernel(shaders::SLIDE)?,
                table: self.table(&table.entries)?,
                rays: rays.len() as u32,
                cost,
            })
        });
        batches.collect()
    }

    pub(super) fn run_slides(&mut self, slides: &Slides, planes: RidePlanes) -> Result<()> {
        let extent = self.planes[planes.from.0].extent.clone();
        let to = &mut self.planes[planes.to.0];
        (to.extent, to.counted) = (hull(&to.extent, &extent), None);
        let Some(block) = extent else { return Ok(()) };
        let (walk, items_per_group) = (Walk::new(&self.layout, &block), self.sheets_per_group());
        for (slab, sheets) in self.cuts.iter() {
            self.stream.launch(Launch {
                kernel: &slides.kernel,
                bound: Bound { table: Some(&slides.table), ..planes.bound(&self.planes, slab) },
                params: Params::new(&self.layout, &sheets, &sheets)
                    .along(&walk)
                    .with(MASKED, planes.vacant.is_some()),
                own: &[slides.rays],
                items: walk.items_in(&sheets),
                items_per_group,
                cost: slides.cost,
            })?;
        }
        Ok(())
    }
}
