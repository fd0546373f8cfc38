//! The CPU back end: the plan, bit-parallel, on all cores, with vector instructions chosen at run time.

mod carry;
mod combine;
mod gather;
mod jobs;
mod network;
mod project;
mod sheets;
mod shift;
mod slide;
mod strip;
mod sweep;
mod tiles;
mod vector;
mod workers;

use std::sync::Arc;

use fearless_simd::Level;

use self::gather::Gather;
use self::sheets::Sheets;
use self::shift::Shifts;
use self::slide::Slides;
use self::strip::Pass;
use self::sweep::Lines;
use self::vector::{CHUNK, VECTOR};
use self::workers::Workers;
use super::planned::{GatherPlanes, Kernels, MovePlanes, Projection, Since};
use super::{Logic, Plane};
use crate::control::{Budget, Cancel, Lease};
use crate::error::Result;
use crate::grid::{CellSet, Shape};
use crate::plan::{Layout, Op, SheetSize, Space, Stamp, Sweep, SymmetricSize, Tap};

/// Bytes for each sheet that a pass uses beside the planes: locks, flags and lists.
const BOOKKEEPING: u64 = 64;

/// Sizes that suit today's processors. Tests shrink them, to cross every seam on a small board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub sheet: SheetSize,
    pub symmetric: SymmetricSize,
    /// Sheets of twice this many chunks, or more, are gathered in strips.
    pub strip_chunks: usize,
    /// A thread is worth waking for this much of a plane.
    pub bytes_per_thread: u64,
    /// Vector instructions other than the widest that the processor has.
    pub level: Option<Level>,
}

impl Default for Tuning {
    fn default() -> Self {
        let sheet = SheetSize {
            quantum: 64 * CHUNK as u64,
            most: 1 << 18,
            overhead: 2048,
            grouped: false,
            staggered: true,
        };
        let rides = SheetSize { overhead: 1536, ..sheet };
        let leaps = SheetSize { quantum: 64 * VECTOR as u64, ..rides };
        let symmetric = SymmetricSize { leaps, rides: Some(rides), least_gain: 1.6 };
        Self { sheet, symmetric, strip_chunks: 24, bytes_per_thread: 128 << 10, level: None }
    }
}

pub(super) enum Rides {
    WithinSheets(Slides),
    AcrossSheets(Lines),
}

pub(super) struct Cpu {
    layout: Layout,
    strip_chunks: usize,
    lease: Lease,
    workers: Workers,
    shifts: Shifts,
    planes: Vec<Sheets>,
    tallies: Vec<u64>,
    source: Option<Plane>,
    changed: Option<Vec<bool>>,
}

impl Cpu {
    pub fn layout_for(space: Space, tuning: Tuning) -> Result<Layout> {
        space.layout(tuning.sheet, tuning.symmetric)
    }

    pub fn new(
        shape: &Shape,
        tuning: Tuning,
        threads: usize,
        budget: Budget,
        cancel: Cancel,
    ) -> Result<Self> {
        Self::on(Layout::new(shape, tuning.sheet), tuning, threads, budget, cancel)
    }

    pub fn on(
        layout: Layout,
        tuning: Tuning,
        threads: usize,
        budget: Budget,
        cancel: Cancel,
    ) -> Result<Self> {
        let useful = (layout.plane_bytes() / tuning.bytes_per_thread).clamp(1, threads as u64);
        let workers =
            Workers::new(useful as usize, tuning.level.unwrap_or_else(Level::new), cancel)?;
        let (shifts, planes, tallies) = Default::default();
        Ok(Self {
            layout,
            strip_chunks: tuning.strip_chunks,
            lease: budget.account("planes"),
            workers,
            shifts,
            planes,
            tallies,
            source: None,
            changed: None,
        })
    }
}

/// Plane `to` for writing, and a way to read the others.
fn split<'a>(
    planes: &'a mut [Sheets],
    to: Plane,
) -> (&'a mut Sheets, impl Fn(Plane) -> &'a Sheets) {
    let (before, rest) = planes.split_at_mut(to.0);
    let (target, after) = rest.split_first_mut().expect("an allocated plane");
    let (before, after) = (&*before, &*after);
    (target, move |plane: Plane| before.get(plane.0).unwrap_or_else(|| &after[plane.0 - to.0 - 1]))
}

impl Kernels for Cpu {
    type Gather = Gather;
    type Sweep = Rides;

    fn layout(&self) -> &Layout {
        &self.layout
    }

    fn prepare_gather(&mut self, taps: &[Tap], _: bool) -> Result<Gather> {
        Ok(Gather::new(
            &self.layout,
            &mut self.shifts,
            taps,
            self.strip_chunks,
            self.workers.threads(),
        ))
    }

    fn prepare_sweep(&mut self, sweep: Sweep) -> Result<Rides> {
        let Self { layout, shifts, .. } = self;
        Ok(match sweep.lead() {
            Some(_) => Rides::AcrossSheets(Lines::new(layout, shifts, &sweep)),
            None => Rides::WithinSheets(Slides::new(
                layout,
                shifts,
                sweep.forward.iter().map(|ray| &ray.0[0][..]),
            )),
        })
    }

    fn allocate(&mut self, planes: usize, host_bytes: u64) -> Result<()> {
        let parts = [
            Sheets::bytes(&self.layout).saturating_mul(planes as u64),
            self.layout.sheets.saturating_mul(BOOKKEEPING),
            self.shifts.bytes(),
            host_bytes,
        ];
        self.lease.resize(parts.into_iter().fold(0, u64::saturating_add))?;
        let new: Vec<_> = (self.planes.len()..planes)
            .map(|_| Sheets::new(&self.layout))
            .collect::<Result<_>>()?;
        self.planes.extend(new);
        Ok(())
    }

    fn passes(&mut self, ops: &[Op<Gather, Rides>]) -> Result<Vec<super::Pass>> {
        Ok(ops.iter().map(|op| super::Pass::of(op.kernel())).collect())
    }

    fn begin_move(&mut self, planes: MovePlanes, since: Option<Since>) -> Result<()> {
        let (to, other) = split(&mut self.planes, planes.to);
        let from = other(planes.from);
        self.changed = since.map(|since| {
            let before = if since == Since::Target { &to.ones } else { &from.earlier };
            from.ones.iter().zip(before).map(|(now, before)| now != before).collect()
        });
        to.earlier.copy_from_slice(&to.ones);
        self.source = Some(planes.from);
        Ok(())
    }

    fn end_move(&mut self, planes: MovePlanes) -> Result<()> {
        self.changed = None;
        combine::count(&self.workers, &mut self.planes[planes.to.0]).map(drop)
    }

    fn clear(&mut self, plane: Plane) -> Result<()> {
        combine::for_each_sheet(&self.workers, &mut self.planes[plane.0], |_, mut sheet| {
            sheet.clear()
        })
    }

    fn stamp(&mut self, plane: Plane, logic: Logic, stamp: &Stamp) -> Result<()> {
        let plane = &mut self.planes[plane.0];
        for (block, pattern) in stamp.patterns(&self.layout) {
            self.layout.for_each_sheet(block, |index, _| {
                let sheet = plane.sheet_mut(index as usize);
                if logic == Logic::Or || *sheet.ones != 0 {
                    combine::combine_sheet(&self.workers, sheet, logic, pattern.as_chunks().0);
                }
            });
        }
        Ok(())
    }

    fn combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()> {
        let (to, other) = split(&mut self.planes, to);
        combine::combine(&self.workers, to, logic, other(from))
    }

    fn gather(&mut self, gather: &Gather, planes: GatherPlanes) -> Result<()> {
        let (to, other) = split(&mut self.planes, planes.to);
        let pass = Pass {
            layout: &self.layout,
            from: other(planes.from),
            within: planes.within.map(&other),
            merge: planes.merge,
        };
        let changed =
            self.changed.as_deref().filter(|_| planes.merge && self.source == Some(planes.from));
        gather.run(&self.workers, &pass, to, changed)
    }

    fn sweep(
        &mut self,
        rides: &Rides,
        to: Plane,
        from: Plane,
        vacant: Option<Plane>,
    ) -> Result<()> {
        let (to, other) = split(&mut self.planes, to);
        let (from, vacant) = (other(from), vacant.map(&other));
        match rides {
            Rides::WithinSheets(slides) => slides.run(&self.workers, to, from, vacant),
            Rides::AcrossSheets(lines) => lines.run(&self.workers, &self.layout, to, from, vacant),
        }
    }

    fn upload(&mut self, plane: Plane, sets: &[Arc<CellSet>]) -> Result<()> {
        combine::for_each_sheet(&self.workers, &mut self.planes[plane.0], |index, mut sheet| {
            sheet.clear();
            sets.iter().for_each(|set| {
                self.layout.pack(set, index as u64, sheet.chunks.as_flattened_mut())
            });
            *sheet.ones = combine::count_sheet(&self.workers, sheet.chunks);
        })
    }

    fn download(&mut self, plane: Plane, set: &mut CellSet) -> Result<()> {
        let plane = &self.planes[plane.0];
        for index in (0..plane.ones.len()).filter(|&index| plane.ones[index] != 0) {
            self.layout.unpack(plane.sheet(index).as_flattened(), index as u64, set);
        }
        Ok(())
    }

    fn tally(&mut self, plane: Plane) -> Result<()> {
        self.tallies.push(combine::count(&self.workers, &mut self.planes[plane.0])?);
        Ok(())
    }

    fn tallies(&mut self) -> Result<Vec<u64>> {
        Ok(std::mem::take(&mut self.tallies))
    }

    fn project(&mut self, plane: Plane, projection: &Projection) -> Result<Vec<u64>> {
        project::project(&self.workers, &self.layout, &self.planes[plane.0], projection)
    }

    fn batch(&self) -> u32 {
        1
    }

    fn seams(&self) -> Vec<u64> {
        (0..self.layout.sheets).step_by((self.layout.sheets as usize / 1024) | 1).collect()
    }
}
