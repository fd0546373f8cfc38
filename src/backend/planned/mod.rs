//! What the CPU and GPU back ends share: running a plan on a processor's kernels.

mod projection;

pub(super) use projection::Projection;

use std::sync::Arc;

use super::{Backend, Logic, Mover, Plane, Terrain, Trend, View};
use crate::board::Rule;
use crate::error::Result;
use crate::grid::{Area, Cell, CellSet};
use crate::plan::{self, Layout, Obstacles, Op, Slot, Stamp, Sweep, Tap};

/// The planes of an [`Op::Gather`].
#[derive(Clone, Copy)]
pub(super) struct GatherPlanes {
    pub to: Plane,
    pub from: Plane,
    pub merge: bool,
    pub within: Option<Plane>,
}

/// A processor's kernels, one for each kind of [`Op`]. The other methods are as in [`Backend`].
pub(super) trait Kernels: Send {
    type Gather: Send;
    type Sweep: Send;

    fn layout(&self) -> &Layout;
    fn prepare_gather(&mut self, taps: &[Tap], whole_move: bool) -> Result<Self::Gather>;
    fn prepare_sweep(&mut self, sweep: Sweep) -> Result<Self::Sweep>;
    /// Brings the number of planes up to `planes`, or on failure leaves it as it was.
    fn allocate(&mut self, planes: usize, host_bytes: u64) -> Result<()>;

    fn clear(&mut self, plane: Plane) -> Result<()>;
    fn stamp(&mut self, plane: Plane, logic: Logic, stamp: &Stamp) -> Result<()>;
    fn combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()>;
    fn gather(&mut self, gather: &Self::Gather, planes: GatherPlanes, trend: Trend) -> Result<()>;
    fn sweep(
        &mut self,
        sweep: &Self::Sweep,
        to: Plane,
        from: Plane,
        vacant: Option<Plane>,
    ) -> Result<()>;

    /// Makes `plane` the union of `sets`.
    fn upload(&mut self, plane: Plane, sets: &[Arc<CellSet>]) -> Result<()>;
    /// Adds the plane's cells to `set`.
    fn download(&mut self, plane: Plane, set: &mut CellSet) -> Result<()>;
    fn tally(&mut self, plane: Plane) -> Result<()>;
    fn tallies(&mut self) -> Result<Vec<u64>>;
    fn project(&mut self, plane: Plane, projection: &Projection) -> Result<Vec<u64>>;

    fn batch(&self) -> u32;
    /// The sheets at which the work on a plane is cut.
    fn seams(&self) -> Vec<u64>;
}

struct Prepared<K: Kernels> {
    ops: Vec<Op<K::Gather, K::Sweep>>,
    terrain: Terrain,
}

pub(super) struct Planned<K: Kernels> {
    kernels: K,
    max_wrapped_taps: u64,
    movers: Vec<Prepared<K>>,
    /// Shared by all movers, since no move leaves anything in them.
    temporaries: Vec<Plane>,
    /// The latest view, laid out. Pictures ask for the same one after every move.
    projection: Option<(View, Projection)>,
    named: usize,
    allocated: usize,
}

impl<K: Kernels> Planned<K> {
    pub fn new(kernels: K, max_wrapped_taps: u64) -> Self {
        Self {
            kernels,
            max_wrapped_taps,
            movers: Vec::new(),
            temporaries: Vec::new(),
            projection: None,
            named: 0,
            allocated: 0,
        }
    }

    fn prepare_op(&mut self, op: Op, whole_move: bool) -> Result<Op<K::Gather, K::Sweep>> {
        Ok(match op {
            Op::Clear(slot) => Op::Clear(slot),
            Op::Combine { to, logic, from } => Op::Combine { to, logic, from },
            Op::Stamp { to, logic, stamp } => Op::Stamp { to, logic, stamp },
            Op::Gather { to, from, taps, merge, within } => Op::Gather {
                to,
                from,
                taps: self.kernels.prepare_gather(&taps, whole_move)?,
                merge,
                within,
            },
            Op::Sweep { to, from, sweep, vacant } => {
                Op::Sweep { to, from, sweep: self.kernels.prepare_sweep(sweep)?, vacant }
            }
        })
    }
}

impl<K: Kernels> Backend for Planned<K> {
    fn plane(&mut self) -> Plane {
        self.named += 1;
        Plane(self.named - 1)
    }

    fn prepare(&mut self, rule: &Rule, terrain: Terrain, stay: bool) -> Result<Mover> {
        let obstacles =
            Obstacles { blocked: terrain.open.is_some(), enemies: terrain.enemies.is_some() };
        let program =
            plan::compile(self.kernels.layout(), rule, obstacles, stay, self.max_wrapped_taps);
        while self.temporaries.len() < program.temporaries {
            let plane = self.plane();
            self.temporaries.push(plane);
        }
        let one_gather =
            program.ops.iter().filter(|op| matches!(op, Op::Gather { .. })).count() == 1;
        let ops = program
            .ops
            .into_iter()
            .map(|op| self.prepare_op(op, one_gather))
            .collect::<Result<_>>()?;
        self.movers.push(Prepared { ops, terrain });
        Ok(Mover(self.movers.len() - 1))
    }

    fn allocate(&mut self, host_bytes: u64) -> Result<()> {
        let outcome = self.kernels.allocate(self.named, host_bytes);
        match outcome {
            Ok(()) => self.allocated = self.named,
            Err(_) => self.named = self.allocated,
        }
        self.temporaries.retain(|plane| plane.0 < self.allocated);
        outcome
    }

    fn load(&mut self, plane: Plane, area: &Area) -> Result<()> {
        match area.sets.is_empty() {
            true => self.kernels.clear(plane)?,
            false => self.kernels.upload(plane, &area.sets)?,
        }
        let stamp = Stamp::new(self.kernels.layout(), &area.regions);
        self.kernels.stamp(plane, Logic::Or, &stamp)
    }

    fn fetch(&mut self, plane: Plane) -> Result<CellSet> {
        let mut set = CellSet::empty(&self.kernels.layout().shape)?;
        self.kernels.download(plane, &mut set)?;
        Ok(set)
    }

    fn dilate(&mut self, mover: Mover, source: Plane, target: Plane, trend: Trend) -> Result<()> {
        let Self { kernels, movers, temporaries, .. } = self;
        let Prepared { ops, terrain } = &movers[mover.0];
        let plane = |slot| match slot {
            Slot::From => source,
            Slot::To => target,
            Slot::Open => terrain.open.expect("planned for"),
            Slot::Enemies => terrain.enemies.expect("planned for"),
            Slot::Vacant => terrain.vacant.expect("planned for"),
            Slot::Temporary(index) => temporaries[index],
        };
        // The trend is that of whole moves, and says nothing of their parts.
        let trend = if ops.len() == 1 { trend } else { Trend::Unknown };
        ops.iter().try_for_each(|op| match *op {
            Op::Clear(slot) => kernels.clear(plane(slot)),
            Op::Combine { to, logic, from } => kernels.combine(plane(to), logic, plane(from)),
            Op::Stamp { to, logic, ref stamp } => kernels.stamp(plane(to), logic, stamp),
            Op::Gather { to, from, ref taps, merge, within } => {
                let planes = GatherPlanes {
                    to: plane(to),
                    from: plane(from),
                    merge,
                    within: within.map(plane),
                };
                kernels.gather(taps, planes, trend)
            }
            Op::Sweep { to, from, ref sweep, vacant } => {
                kernels.sweep(sweep, plane(to), plane(from), vacant.map(plane))
            }
        })
    }

    fn combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()> {
        self.kernels.combine(to, logic, from)
    }

    fn tally(&mut self, plane: Plane) -> Result<()> {
        self.kernels.tally(plane)
    }

    fn tallies(&mut self) -> Result<Vec<u64>> {
        self.kernels.tallies()
    }

    fn project(&mut self, plane: Plane, view: &View) -> Result<Vec<u64>> {
        self.projection.take_if(|(known, _)| known != view);
        let lay_out = || (view.clone(), Projection::new(self.kernels.layout(), view));
        let (_, projection) = self.projection.get_or_insert_with(lay_out);
        self.kernels.project(plane, projection)
    }

    fn batch(&self) -> u32 {
        self.kernels.batch()
    }

    fn seams(&self) -> Vec<Cell> {
        self.kernels
            .seams()
            .into_iter()
            .filter_map(|sheet| self.kernels.layout().first_cell(sheet))
            .collect()
    }
}
