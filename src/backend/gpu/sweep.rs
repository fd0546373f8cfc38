//! Dispatching `shaders/sweep.wgsl` and `shaders/lap.wgsl`: rides from sheet to sheet.
//!
//! A batch of lines, as many as there is room to keep carries for, is taken through all the slabs
//! in the order that it meets them.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use wgpu::{Buffer, ComputePipeline};

use super::params::{MASKED, Params, Walk};
use super::slabs::{Slabs, hull, overlap};
use super::stream::{Bound, Launch};
use super::table::Table;
use super::{Gpu, shaders};
use crate::backend::Plane;
use crate::error::Result;
use crate::plan::{Ray, Sweep};

/// `TILES` and the flags in `shaders/sweep.wgsl`.
const MAX_RAYS: usize = 5;
const HANDS_ON: u32 = 8;
const SOURCES: u32 = 16;
const WRITES: u32 = 32;
const FOLDED: u32 = 64;
const FROM_CARRY: u32 = 128;
const FROM_ALL: u32 = 256;

/// Matches `Own` in `shaders/sweep.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Own {
    side_sides: [u32; 4],
    side_strides: [u32; 4],
    side_steps: [i32; 4],
    side_advance: [u32; 4],
    lead_side: u32,
    lead_stride: u32,
    lead_step: i32,
    rays: u32,
    first_step: u32,
    end_step: u32,
    first_line: u32,
    first_carry: u32,
}

#[derive(Clone, Copy)]
pub(super) struct RidePlanes {
    pub to: Plane,
    pub from: Plane,
    pub vacant: Option<Plane>,
}

impl RidePlanes {
    pub fn bound(self, planes: &[Slabs], slab: usize) -> Bound<'_> {
        let buffer = |plane: Plane| &planes[plane.0].buffers[slab];
        Bound {
            dst: Some(buffer(self.to)),
            src: Some(buffer(self.from)),
            mask: self.vacant.map(buffer),
            ..Bound::default()
        }
    }
}

/// Rays that go the same way from sheet to sheet.
pub(in crate::backend) struct Lines {
    kernel: ComputePipeline,
    /// For rings.
    lap_kernel: Option<ComputePipeline>,
    table: Buffer,
    stride: Vec<i64>,
    lead: usize,
    own: Own,
    /// Lines in a batch, if they hand carries from one dispatch to another.
    batch: Option<u64>,
}

impl Gpu {
    pub(super) fn new_lines(&mut self, sweep: &Sweep, lead: usize) -> Result<Vec<Lines>> {
        let ways = [(1, &sweep.forward), (-1, &sweep.backward)].into_iter();
        let groups =
            ways.flat_map(|(sign, rays)| rays.chunks(MAX_RAYS).map(move |rays| (sign, rays)));
        let lap = sweep.lap(&self.layout);
        groups
            .map(|(sign, rays)| {
                self.lines_one_way(sweep.stride.iter().map(|d| sign * d).collect(), lead, lap, rays)
            })
            .collect()
    }

    fn lines_one_way(
        &mut self,
        stride: Vec<i64>,
        lead: usize,
        lap: Option<u64>,
        rays: &[Ray],
    ) -> Result<Lines> {
        let mut table = Table::new(&self.layout, 2 * rays.len());
        for (entry, ray) in rays.iter().enumerate() {
            table.entries[entry] =
                bytemuck::cast(ray.0.each_ref().map(|offset| table.shift(offset)));
            if let Some(offset) = lap.map(|sheets| ray.lap(sheets)) {
                table.entries[rays.len() + entry] =
                    [table.shift(&offset)[0], 0, self.layout.steps_within_sheet(&offset) as u32, 0];
            }
        }
        let along = self.layout.outer[lead];
        let mut own = Own {
            side_sides: [1; 4],
            side_strides: [1; 4],
            lead_side: along.side as u32,
            lead_stride: along.stride as u32,
            lead_step: stride[lead] as i32,
            rays: rays.len() as u32,
            ..Own::zeroed()
        };
        for (n, (axis, &d)) in
            self.layout.outer.iter().zip(&stride[..lead]).filter(|&(_, &d)| d != 0).enumerate()
        {
            (own.side_sides[n], own.side_strides[n], own.side_steps[n]) =
                (axis.side as u32, axis.stride as u32, d as i32);
        }
        let step = stride[lead].unsigned_abs();
        let hands_on = lap.is_some()
            || self.cuts.count() > 1
            || along.side.div_ceil(step) > self.tuning.max_steps;
        let line_bytes =
            self.layout.sheet_bytes() * rays.len() as u64 * if lap.is_some() { 2 } else { 1 };
        let batch = hands_on.then(|| {
            (self.tuning.carry_bytes / line_bytes).clamp(1, self.layout.sheets / along.side * step)
        });
        let table = self.table(&table.entries)?;
        self.carry_bytes = self.carry_bytes.max(batch.unwrap_or(0) * line_bytes);
        let lap_kernel = lap.map(|_| self.kernel(shaders::LAP)).transpose()?;
        Ok(Lines {
            kernel: self.kernel(shaders::SWEEP)?,
            lap_kernel,
            table,
            stride,
            lead,
            own,
            batch,
        })
    }

    pub(super) fn run_lines(&mut self, lines: &Lines, planes: RidePlanes) -> Result<()> {
        let Some(mut block) = self.planes[planes.from.0].extent.clone() else { return Ok(()) };
        for ((range, axis), _) in
            block.iter_mut().zip(&self.layout.outer).zip(&lines.stride).filter(|&(_, &d)| d != 0)
        {
            *range = 0..axis.side;
        }
        let to = &mut self.planes[planes.to.0];
        (to.extent, to.counted) = (hull(&to.extent, &Some(block.clone())), None);

        let (side, step) = (self.layout.outer[lines.lead].side, lines.stride[lines.lead]);
        block[lines.lead] =
            if step > 0 { 0..step as u64 } else { side - step.unsigned_abs()..side };
        let starts = Walk::new(&self.layout, &block);
        let per_batch = lines.batch.unwrap_or(starts.items());
        for first in (0..starts.items()).step_by(per_batch as usize) {
            let batch = first..starts.items().min(first + per_batch);
            let Some(lap_kernel) = &lines.lap_kernel else {
                self.sweep_batch(lines, planes, &starts, &batch, SOURCES | WRITES, 0)?;
                continue;
            };
            let first_clear =
                (per_batch * self.layout.sheet_words as u64 / 2) as u32 * lines.own.rays;
            self.sweep_batch(lines, planes, &starts, &batch, SOURCES, 0)?;
            self.sweep_batch(lines, planes, &starts, &batch, FROM_ALL, first_clear)?;
            let items_per_group = self.sheets_per_group();
            self.stream.launch(Launch {
                kernel: lap_kernel,
                bound: Bound {
                    table: Some(&lines.table),
                    carries: self.carries.as_ref(),
                    ..Bound::default()
                },
                params: Params::new(&self.layout, &(0..0), &(0..0)),
                own: &[lines.own.rays, first_clear],
                items: 0..batch.end - batch.start,
                items_per_group,
                cost: 100 * u64::from(lines.own.rays),
            })?;
            self.sweep_batch(lines, planes, &starts, &batch, SOURCES | WRITES | FROM_CARRY, 0)?;
        }
        Ok(())
    }

    /// Takes a batch of lines from end to end.
    fn sweep_batch(
        &mut self,
        lines: &Lines,
        planes: RidePlanes,
        starts: &Walk,
        batch: &Range<u64>,
        flags: u32,
        first_carry: u32,
    ) -> Result<()> {
        let (along, step) = (self.layout.outer[lines.lead], lines.stride[lines.lead]);
        // A line stays within one stack: the sheets that agree on every axis past the lead.
        let stack = along.stride * along.side;
        let mut slabs: Vec<_> = self.cuts.iter().collect();
        if step < 0 {
            slabs.reverse();
        }
        for (slab, sheets) in slabs {
            let stacks = sheets.start / stack * stack..sheets.end.next_multiple_of(stack);
            let items = overlap(batch, &starts.items_in(&stacks));
            let layers = match stacks.end - stacks.start == stack {
                true => {
                    (sheets.start - stacks.start) / along.stride
                        ..(sheets.end - stacks.start).div_ceil(along.stride)
                }
                false => 0..along.side,
            };
            let ahead =
                if step > 0 { layers } else { along.side - layers.end..along.side - layers.start };
            let steps = ahead.start / step.unsigned_abs()..ahead.end.div_ceil(step.unsigned_abs());
            let params = Params::new(&self.layout, &sheets, &sheets)
                .along(starts)
                .with(flags, true)
                .with(MASKED, planes.vacant.is_some())
                .with(HANDS_ON, lines.batch.is_some())
                .with(FOLDED, self.layout.folded && lines.lead > 0 && lines.stride[0] != 0);
            for first in steps.clone().step_by(self.tuning.max_steps as usize) {
                let end = steps.end.min(first + self.tuning.max_steps);
                let advance = |n: usize| {
                    (first as i64 * i64::from(lines.own.side_steps[n]))
                        .rem_euclid(lines.own.side_sides[n].into())
                };
                let own = Own {
                    side_advance: std::array::from_fn(|n| advance(n) as u32),
                    first_step: first as u32,
                    end_step: end as u32,
                    first_line: batch.start as u32,
                    first_carry,
                    ..lines.own
                };
                let items_per_group = self.sheets_per_group();
                self.stream.launch(Launch {
                    kernel: &lines.kernel,
                    bound: Bound {
                        table: Some(&lines.table),
                        carries: self.carries.as_ref(),
                        ..planes.bound(&self.planes, slab)
                    },
                    params,
                    own: bytemuck::cast_slice(&[own]),
                    items: items.clone(),
                    items_per_group,
                    // Its loads come from memory, not from cache, and weigh accordingly.
                    cost: (end - first) * (24 + 4 * u64::from(lines.own.rays)),
                })?;
            }
        }
        Ok(())
    }
}
