//! The reference back end: one cell at a time, with no layout or plan. The others are held to it.

mod walk;

pub(crate) use walk::Walker;

use super::memory::Budget;
use super::{Backend, Cancel, Logic, Mover, Plane, Terrain, Trend, View};
use crate::board::Rule;
use crate::error::Result;
use crate::grid::{Area, CellSet, Shape};

pub(super) struct Reference {
    shape: Shape,
    budget: Budget,
    cancel: Cancel,
    named: usize,
    planes: Vec<CellSet>,
    movers: Vec<(Rule, Terrain, bool)>,
    tallies: Vec<u64>,
}

impl Reference {
    pub fn new(shape: &Shape, budget: Budget, cancel: Cancel) -> Self {
        let (planes, movers, tallies) = Default::default();
        Self { shape: shape.clone(), budget, cancel, named: 0, planes, movers, tallies }
    }
}

impl Backend for Reference {
    fn plane(&mut self) -> Plane {
        self.named += 1;
        Plane(self.named - 1)
    }

    fn prepare(&mut self, rule: &Rule, terrain: Terrain, stay: bool) -> Result<Mover> {
        self.movers.push((rule.clone(), terrain, stay));
        Ok(Mover(self.movers.len() - 1))
    }

    fn allocate(&mut self, host_bytes: u64) -> Result<()> {
        // A move is built in a plane of its own.
        let bytes = self.shape.cells().div_ceil(8).saturating_mul(self.named as u64 + 1);
        let wanted = std::mem::replace(&mut self.named, self.planes.len());
        self.budget.check(bytes.saturating_add(host_bytes))?;
        while self.planes.len() < wanted {
            self.planes.push(CellSet::empty(&self.shape)?);
            self.named += 1;
        }
        Ok(())
    }

    fn load(&mut self, plane: Plane, area: &Area) -> Result<()> {
        self.planes[plane.0] = area.to_set(&self.shape)?;
        Ok(())
    }

    fn fetch(&mut self, plane: Plane) -> Result<CellSet> {
        Ok(self.planes[plane.0].clone())
    }

    fn dilate(&mut self, mover: Mover, from: Plane, to: Plane, _: Trend) -> Result<()> {
        let (rule, terrain, stay) = &self.movers[mover.0];
        let walker = Walker {
            shape: &self.shape,
            rule,
            open: terrain.open.map(|plane| &self.planes[plane.0]),
            enemies: terrain.enemies.map(|plane| &self.planes[plane.0]),
        };
        self.planes[to.0] = walker.dilate(&self.planes[from.0], *stay, &self.cancel)?;
        Ok(())
    }

    fn combine(&mut self, to: Plane, logic: Logic, from: Plane) -> Result<()> {
        let [to, from] = self.planes.get_disjoint_mut([to.0, from.0]).expect("two planes");
        for (to, &from) in to.words_mut().iter_mut().zip(from.words()) {
            *to = match logic {
                Logic::Copy => from,
                Logic::Or => *to | from,
                Logic::And => *to & from,
                Logic::AndNot => *to & !from,
                Logic::Xor => *to ^ from,
            };
        }
        Ok(())
    }

    fn tally(&mut self, plane: Plane) -> Result<()> {
        self.tallies.push(self.planes[plane.0].count());
        Ok(())
    }

    fn tallies(&mut self) -> Result<Vec<u64>> {
        Ok(std::mem::take(&mut self.tallies))
    }

    fn project(&mut self, plane: Plane, view: &View) -> Result<Vec<u64>> {
        let mut counts = vec![0; view.shape().cells() as usize];
        for cell in self.planes[plane.0].iter() {
            if let Some(pixel) = view.pixel_of(cell.coords()) {
                counts[pixel as usize] += 1;
            }
        }
        Ok(counts)
    }
}
