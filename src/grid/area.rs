//! Parts of a board held as boxes, which cost nothing however large the board is.

use std::ops::Range;
use std::sync::Arc;

use super::{Cell, CellSet, Shape};
use crate::error::Result;

/// A box that is not empty: one range for each axis.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Region {
    pub ranges: Vec<Range<u64>>,
}

impl Region {
    pub fn whole(shape: &Shape) -> Self {
        let ranges = shape.sides().iter().map(|&side| 0..side).collect();
        Self { ranges }
    }

    pub fn cell(cell: &Cell) -> Self {
        let ranges = cell.coords().iter().map(|&x| x..x + 1).collect();
        Self { ranges }
    }

    pub fn first_cell(&self) -> Cell {
        Cell::new(self.ranges.iter().map(|range| range.start).collect::<Vec<_>>())
    }

    pub fn contains(&self, coords: &[u64]) -> bool {
        (self.ranges.iter().zip(coords)).all(|(range, x)| range.contains(x))
    }

    /// The first cell that is in both boxes, if there is one.
    pub fn overlap(&self, other: &Self) -> Option<Cell> {
        let pairs = || self.ranges.iter().zip(&other.ranges);
        let meet = pairs().all(|(a, b)| a.start < b.end && b.start < a.end);
        meet.then(|| Cell::new(pairs().map(|(a, b)| a.start.max(b.start)).collect::<Vec<_>>()))
    }

    /// The box as runs of flat indices, in order.
    pub fn runs<'a>(&'a self, shape: &'a Shape) -> impl Iterator<Item = Range<u64>> + 'a {
        let length = |range: &Range<u64>| range.end - range.start;
        // A run takes in the leading axes that the box spans, and the first that it does not.
        let axes = self.ranges.iter().zip(shape.sides());
        let spanned = axes.take_while(|&(range, &side)| length(range) == side);
        let inner = (spanned.count() + 1).min(shape.axes());
        let run: u64 = self.ranges[..inner].iter().map(length).product();
        let runs: u64 = self.ranges[inner..].iter().map(length).product();
        let mut at: Vec<u64> = self.ranges.iter().map(|range| range.start).collect();
        (0..runs).map(move |_| {
            let start = shape.index_of(&at);
            for (x, range) in at.iter_mut().zip(&self.ranges).skip(inner) {
                *x += 1;
                if *x < range.end {
                    break;
                }
                *x = range.start;
            }
            start..start + run
        })
    }
}

/// The union of some boxes and some sets, all of one board.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Area {
    pub regions: Vec<Region>,
    pub sets: Vec<Arc<CellSet>>,
}

impl Area {
    /// Every cell.
    pub fn whole(shape: &Shape) -> Self {
        Self { regions: vec![Region::whole(shape)], sets: Vec::new() }
    }

    /// Whether it has no boxes and no sets.
    pub fn is_empty(&self) -> bool {
        self.regions.is_empty() && self.sets.is_empty()
    }

    pub fn contains(&self, cell: &Cell) -> bool {
        (self.regions.iter()).any(|region| region.contains(cell.coords()))
            || self.sets.iter().any(|set| set.contains(cell))
    }

    pub fn extend(&mut self, more: Self) {
        self.regions.extend(more.regions);
        self.sets.extend(more.sets);
    }

    pub fn to_set(&self, shape: &Shape) -> Result<CellSet> {
        let mut union = CellSet::empty(shape)?;
        self.regions.iter().for_each(|region| union.add_region(region));
        for set in &self.sets {
            for (word, more) in union.words_mut().iter_mut().zip(set.words()) {
                *word |= more;
            }
        }
        Ok(union)
    }

    /// A cell that is in both areas, if there is one. It allocates no set.
    pub fn overlap(&self, other: &Self) -> Option<Cell> {
        let boxes = |(a, b): (&Region, &Region)| a.overlap(b);
        let box_and_set = |(region, set): (&Region, &Arc<CellSet>)| {
            let mut runs = region.runs(set.shape());
            let index = runs.find_map(|run| set.indices_in(run).next())?;
            Some(set.shape().cell_at(index))
        };
        let sets = |(a, b): (&Arc<CellSet>, &Arc<CellSet>)| {
            let common = a.words().iter().zip(b.words()).map(|(a, b)| a & b);
            let (at, word) = (0u64..).zip(common).find(|&(_, word)| word != 0)?;
            let index = at * 64 + u64::from(word.trailing_zeros());
            Some(a.shape().cell_at(index))
        };
        use itertools::iproduct as pairs;
        (pairs!(&self.regions, &other.regions).find_map(boxes))
            .or_else(|| pairs!(&self.regions, &other.sets).find_map(box_and_set))
            .or_else(|| pairs!(&other.regions, &self.sets).find_map(box_and_set))
            .or_else(|| pairs!(&self.sets, &other.sets).find_map(sets))
    }
}
