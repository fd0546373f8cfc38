//! Dispatching `shaders/combine.wgsl` and `shaders/stamp.wgsl`: logic on planes.

use std::ops::Range;

use super::params::{Params, Walk};
use super::shaders::{self, GROUP};
use super::slabs::{hull, overlap, span};
use super::stream::{Bound, Launch};
use super::{Gpu, Logic, Plane};
use crate::error::Result;
use crate::plan::Stamp;

/// The number after the last [`Logic`].
const CLEAR: u32 = 5;

impl Gpu {
    pub(super) fn run_clear(&mut self, plane: Plane) -> Result<()> {
        let sheets = span(&self.layout, &self.planes[plane.0].extent.take());
        self.combine_sheets(plane, CLEAR, None, sheets)
    }

    pub(super) fn run_combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()> {
        let (old, new) = (&self.planes[to.0].extent, &self.planes[from.0].extent);
        let (visited, extent) = match logic {
            Logic::Copy => (hull(old, new), new.clone()),
            Logic::Or | Logic::Xor => (new.clone(), hull(old, new)),
            Logic::And | Logic::AndNot => (old.clone(), old.clone()),
        };
        self.planes[to.0].extent = extent;
        self.combine_sheets(to, logic as u32, Some(from), span(&self.layout, &visited))
    }

    fn combine_sheets(
        &mut self,
        to: Plane,
        logic: u32,
        from: Option<Plane>,
        sheets: Range<u64>,
    ) -> Result<()> {
        self.planes[to.0].counted = None;
        for slab in self.cuts.holding(&sheets) {
            let buffer = |plane: Plane| &self.planes[plane.0].buffers[slab];
            let launch = Launch {
                kernel: &self.kernel(shaders::COMBINE)?,
                bound: Bound { dst: Some(buffer(to)), src: from.map(buffer), ..Bound::default() },
                params: Params::new(&self.layout, &(0..0), &(0..0)),
                own: &[logic],
                items: self.vectors_of(&sheets, slab),
                items_per_group: GROUP,
                cost: 16,
            };
            self.stream.launch(launch)?;
        }
        Ok(())
    }

    /// The vectors of one slab that `sheets` take up.
    pub(super) fn vectors_of(&self, sheets: &Range<u64>, slab: usize) -> Range<u64> {
        let held = self.cuts.sheets(slab);
        let (part, vectors) = (overlap(sheets, &held), self.layout.sheet_words as u64 / 2);
        (part.start - held.start) * vectors..(part.end - held.start) * vectors
    }

    pub(super) fn run_stamp(&mut self, plane: Plane, logic: Logic, stamp: &Stamp) -> Result<()> {
        let items_per_group = self.sheets_per_group();
        for (block, pattern) in stamp.patterns(&self.layout) {
            let kernel = self.kernel(shaders::STAMP)?;
            let (walk, block) = (Walk::new(&self.layout, block), Some(block.clone()));
            let to = &mut self.planes[plane.0];
            to.counted = None;
            if logic == Logic::Or {
                to.extent = hull(&to.extent, &block);
            }
            // `struct Own` in shaders/stamp.wgsl.
            let own = [&[u32::from(logic == Logic::Or), 0, 0, 0], bytemuck::cast_slice(&pattern)]
                .concat();
            for slab in self.cuts.holding(&span(&self.layout, &block)) {
                let sheets = self.cuts.sheets(slab);
                self.stream.launch(Launch {
                    kernel: &kernel,
                    bound: Bound { dst: Some(&to.buffers[slab]), ..Bound::default() },
                    params: Params::new(&self.layout, &sheets, &sheets).along(&walk),
                    own: &own,
                    items: walk.items_in(&sheets),
                    items_per_group,
                    cost: 16,
                })?;
            }
        }
        Ok(())
    }
}
