//! The GPU back end: the plan, run by the shaders in `shaders/`. Planes stay on the device, and only
//! counts come back.

pub(super) mod adapters;
mod combine;
mod count;
mod device;
mod gather;
mod generate;
mod params;
mod project;
mod shaders;
mod slabs;
mod slide;
mod stream;
mod sweep;
mod table;
#[cfg(test)]
mod tests;
mod transfer;
mod tuning;

pub(super) use device::Device;
pub(super) use tuning::Tuning;

use std::cell::Cell;
use std::sync::Arc;

use wgpu::{Buffer, ComputePipeline};

use self::count::Counts;
use self::gather::Gather;
use self::slabs::{Cuts, Slabs};
use self::slide::Slides;
use self::stream::Stream;
use self::sweep::{Lines, RidePlanes};
use super::planned::{GatherPlanes, Kernels, MovePlanes, Projection, Since};
use super::{Kernel, Logic, Pass, Plane};
use crate::control::{Budget, Cancel, Lease};
use crate::error::{Error, Result};
use crate::grid::{CellSet, Shape};
use crate::plan::{Layout, Op, Stamp, Sweep, Tap};

/// The shaders number sheets with 31 bits.
const MAX_SHEETS: u64 = 1 << 31;
/// A batch of moves should cover about this many cells, to dwarf its round trip.
const CELLS_PER_BATCH: u64 = 1 << 34;

pub(super) enum Rides {
    WithinSheets(Vec<Slides>),
    AcrossSheets(Vec<Lines>),
}

pub(super) struct Gpu {
    layout: Layout,
    tuning: Tuning,
    /// Here `Auto` means generated, and marching where that fills the device.
    design: Kernel,
    cuts: Cuts,
    budget: Budget,
    lease: Lease,
    stream: Stream,
    counts: Counts,
    planes: Vec<Slabs>,
    carries: Option<Buffer>,
    carry_bytes: u64,
    table_bytes: Cell<u64>,
}

impl Gpu {
    pub fn new(
        device: Arc<Device>,
        shape: &Shape,
        tuning: Tuning,
        design: Kernel,
        budget: Budget,
        cancel: Cancel,
    ) -> Result<Self> {
        let tuning = tuning.on(&device.about);
        let layout = Layout::new(shape, tuning.sheet);
        let mut gpu = Self {
            cuts: Cuts::new(&layout, tuning.slab_bytes),
            counts: Counts::new(&device, tuning.slots)?,
            stream: Stream::new(device, tuning, cancel)?,
            lease: budget.account("planes"),
            planes: Vec::new(),
            carries: None,
            carry_bytes: 0,
            table_bytes: Cell::new(0),
            layout,
            tuning,
            design,
            budget,
        };
        if gpu.layout.sheets > MAX_SHEETS {
            gpu.check_memory(2, 0)?;
            return Err(Error::Limit(format!(
                "{shape} is past the gpu back end's limit of 2^31 sheets"
            )));
        }
        Ok(gpu)
    }

    fn kernel(&self, source: &str) -> Result<ComputePipeline> {
        self.stream.device.kernel(source)
    }

    fn table(&self, entries: &[[u32; 4]]) -> Result<Buffer> {
        self.table_bytes.update(|bytes| bytes + size_of_val(entries) as u64);
        self.stream.device.table(entries)
    }

    fn sheets_per_group(&self) -> u64 {
        shaders::GROUP / (self.layout.sheet_words as u64 / 2)
    }

    fn check_memory(&mut self, planes: usize, host_bytes: u64) -> Result<()> {
        let on_device = self
            .layout
            .plane_bytes()
            .saturating_mul(planes as u64)
            .saturating_add(self.carry_bytes + self.table_bytes.get());
        if self.tuning.memory_bytes.is_none() && !self.stream.device.about.is_discrete() {
            return self.lease.resize(on_device.saturating_add(host_bytes));
        }
        // Where the size of its memory is not known, it is left to the driver to refuse.
        Error::unless_fits("planes", on_device, self.tuning.memory_bytes.unwrap_or(u64::MAX))?;
        self.budget.check_stated("planes", on_device)?;
        self.lease.resize(host_bytes)
    }
}

impl Kernels for Gpu {
    type Gather = Gather;
    type Sweep = Rides;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn prepare_gather(&mut self, taps: &[Tap], whole_move: bool) -> Result<Gather> {
        self.new_gather(taps, whole_move)
    }

    fn prepare_sweep(&mut self, sweep: Sweep) -> Result<Rides> {
        match sweep.lead() {
            Some(lead) => self.new_lines(&sweep, lead).map(Rides::AcrossSheets),
            None => self.new_slides(&sweep.forward).map(Rides::WithinSheets),
        }
    }

    fn allocate(&mut self, planes: usize, host_bytes: u64) -> Result<()> {
        self.check_memory(planes, host_bytes)?;
        let device = &self.stream.device;
        let plane = |_| {
            let slabs = self.cuts.iter().map(|(_, sheets)| {
                device.storage((sheets.end - sheets.start) * self.layout.sheet_bytes())
            });
            Ok(Slabs { buffers: slabs.collect::<Result<_>>()?, extent: None, counted: None })
        };
        let new: Vec<_> = (self.planes.len()..planes).map(plane).collect::<Result<_>>()?;
        if self.carry_bytes > self.carries.as_ref().map_or(0, Buffer::size) {
            self.carries = Some(device.storage(self.carry_bytes)?);
        }
        self.planes.extend(new);
        Ok(())
    }

    fn passes(&mut self, ops: &[Op<Gather, Rides>]) -> Result<Vec<Pass>> {
        Ok(ops.iter().map(|op| Pass::of(op.kernel())).collect())
    }

    fn begin_move(&mut self, _: MovePlanes, _: Option<Since>) -> Result<()> {
        Ok(())
    }

    fn end_move(&mut self, _: MovePlanes) -> Result<()> {
        Ok(())
    }

    fn clear(&mut self, plane: Plane) -> Result<()> {
        self.run_clear(plane)
    }

    fn stamp(&mut self, plane: Plane, logic: Logic, stamp: &Stamp) -> Result<()> {
        self.run_stamp(plane, logic, stamp)
    }

    fn combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()> {
        self.run_combine(to, logic, from)
    }

    fn gather(&mut self, gather: &Gather, planes: GatherPlanes) -> Result<()> {
        self.run_gather(gather, planes)
    }

    fn sweep(
        &mut self,
        rides: &Rides,
        to: Plane,
        from: Plane,
        vacant: Option<Plane>,
    ) -> Result<()> {
        let planes = RidePlanes { to, from, vacant };
        match rides {
            Rides::WithinSheets(all) => {
                all.iter().try_for_each(|slides| self.run_slides(slides, planes))
            }
            Rides::AcrossSheets(all) => {
                all.iter().try_for_each(|lines| self.run_lines(lines, planes))
            }
        }
    }

    fn upload(&mut self, plane: Plane, sets: &[Arc<CellSet>]) -> Result<()> {
        self.upload_sets(plane, sets)
    }

    fn download(&mut self, plane: Plane, set: &mut CellSet) -> Result<()> {
        self.download_set(plane, set)
    }

    fn tally(&mut self, plane: Plane) -> Result<()> {
        self.run_tally(plane)
    }

    fn tallies(&mut self) -> Result<Vec<u64>> {
        self.read_tallies()
    }

    fn project(&mut self, plane: Plane, projection: &Projection) -> Result<Vec<u64>> {
        self.run_project(plane, projection)
    }

    fn batch(&self) -> u32 {
        let cells =
            if self.stream.device.about.software { CELLS_PER_BATCH >> 14 } else { CELLS_PER_BATCH };
        (cells / self.layout.shape.cells()).clamp(1, 512) as u32
    }

    fn seams(&self) -> Vec<u64> {
        let dispatch = self.tuning.max_groups * self.sheets_per_group();
        self.cuts.iter().flat_map(|(_, sheets)| sheets.step_by(dispatch as usize)).collect()
    }
}
