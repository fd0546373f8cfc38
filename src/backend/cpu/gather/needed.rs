//! Which sheets of a tile a gather has to make, and from which neighbours.

use std::ops::Range;

use super::Pass;
use crate::backend::cpu::loads::Loads;
use crate::backend::cpu::sheets::{Shared, SheetMut};
use crate::backend::cpu::vector::Words;

/// A tile remembers 2 to this many sheets that it has loaded, to prefetch only the others.
const REMEMBERED_BITS: u32 = 10;

/// A sheet that has to be made.
pub(super) struct Wanted {
    pub index: usize,
    /// Its entries in the tile's lists.
    pub neighbours: usize,
    pub fresh: Range<usize>,
    pub ones: u32,
}

pub(super) struct Needed<'a> {
    pub sheets: Vec<Wanted>,
    /// For each sheet and load, whether there is a sheet with cells in it. Flags stay in cache where
    /// a list of the sheets would not.
    pub neighbours: Vec<bool>,
    /// Sheets that a sheet is the first of its tile to touch.
    pub fresh: Vec<*const Words>,
    pass: &'a Pass<'a>,
    loads: &'a Loads,
    around: Vec<usize>,
    loaded: [u32; 1 << REMEMBERED_BITS],
}

impl<'a> Needed<'a> {
    pub fn new(pass: &'a Pass, loads: &'a Loads) -> Self {
        let (sheets, neighbours, fresh, around) = Default::default();
        Self { sheets, neighbours, fresh, pass, loads, around, loaded: [u32::MAX; _] }
    }

    /// Lists a sheet, unless it can be settled without a gather.
    pub fn consider(&mut self, to: &Shared, index: usize, coords: &[u64]) {
        if !self.is_needed(&mut to.lock(index), index, coords) {
            return;
        }
        let (neighbours, first_fresh) = (self.neighbours.len(), self.fresh.len());
        self.fresh.push(to.address(index));
        self.fresh.extend(self.pass.within.map(|within| within.chunks(index).as_ptr()));
        let from = self.pass.from;
        self.neighbours.extend(self.around.iter().map(|&sheet| {
            if from.ones.get(sheet).is_none_or(|&ones| ones == 0) {
                return false;
            }
            let slot = (sheet as u32).wrapping_mul(0x9e37_79b9) >> (32 - REMEMBERED_BITS);
            if std::mem::replace(&mut self.loaded[slot as usize], sheet as u32) != sheet as u32 {
                self.fresh.push(from.chunks(sheet).as_ptr());
            }
            true
        }));
        self.sheets.push(Wanted {
            index,
            neighbours,
            fresh: first_fresh..self.fresh.len(),
            ones: 0,
        });
    }

    fn is_needed(&mut self, out: &mut SheetMut, index: usize, coords: &[u64]) -> bool {
        let Pass { layout, from, .. } = *self.pass;
        if self.pass.is_full(index, *out.ones) {
            return false;
        }
        self.loads.around(layout, index, coords, &mut self.around);
        let has_cells = |&sheet: &usize| from.ones.get(sheet).is_some_and(|&ones| ones != 0);
        self.around.iter().any(has_cells) || !self.pass.settles(out)
    }
}
