//! Where numbers lie in memory, and a piece's moves in those terms. One plan serves both
//! processors.
//!
//! A sheet holds the first axes whole, with no padding, so a cell's stored number is its sheet's
//! times the cells in a sheet, plus its place there. With no symmetry that is its flat index.

use std::ops::Range;
use std::sync::Arc;

use super::Ground;
use super::list::List;
use super::split::Split;
use crate::backend::cpu::Workers;
use crate::control::{Budget, Lease};
use crate::error::Result;
use crate::grid::{Cell, Shape, or_bits};
use crate::piece::Step;
use crate::plan::{Layout, Source, Sweep, Tap, Term, factor};

const PURPOSE: &str = "the piece's moves";

pub(in crate::backend) struct Plan {
    pub ground: Arc<Ground>,
    pub layout: Layout,
    /// For each stored sheet, how many it stands for. Empty with no symmetry.
    weights: Vec<u64>,
    /// A bit for each stored cell that is not blocked, unless that is all of them.
    pub open: Option<Vec<u64>>,
    /// The same for the open cells without an enemy. Rays go on only from these.
    pub vacant: Option<Vec<u64>>,
    /// For each of the ground's rules.
    pub moves: Vec<Move>,
    _memory: Lease,
}

/// A move is the sum of its leaps and rides on the cells where those may end, and its list.
pub(in crate::backend) struct Move {
    /// The outer offset from each neighbouring sheet to the one being made.
    pub loads: Vec<Vec<i64>>,
    /// The leaps, factored. The last node is their sum.
    pub nodes: Vec<Vec<Term>>,
    pub sweeps: Vec<Sweep>,
    pub list: List,
    pub(super) split: Split,
}

impl Plan {
    pub(super) fn new(
        ground: Arc<Ground>,
        layout: Layout,
        workers: &Workers,
        budget: &Budget,
    ) -> Result<Self> {
        let cells = layout.sheets * layout.sheet_cells;
        let masks = u64::from(ground.open.is_some()) + u64::from(ground.has_obstacles());
        let weights = if layout.map.is_symmetric() { layout.sheets } else { 0 };
        let mut memory = budget.lease(PURPOSE, masks * cells.div_ceil(8) + 8 * weights)?;
        let mut plan = Self {
            weights: if weights > 0 { layout.map.weights() } else { Vec::new() },
            ground: Arc::clone(&ground),
            layout,
            open: None,
            vacant: None,
            moves: Vec::new(),
            _memory: budget.account(PURPOSE),
        };
        plan.open = ground.open.as_ref().map(|open| plan.as_stored(open.words()));
        plan.vacant = match &ground.enemies {
            Some(enemies) => {
                let mut vacant = plan.as_stored(enemies.words());
                for (at, word) in vacant.iter_mut().enumerate() {
                    *word = !*word & plan.open.as_ref().map_or(u64::MAX, |open| open[at]);
                }
                Some(vacant)
            }
            None => plan.open.clone(),
        };
        for rule in &ground.rules {
            let split = Split::new(&ground, rule, &plan.layout)?;
            memory.grow(64 * (split.leaps.len() * ground.shape.axes()) as u64)?;
            let list = List::new(&plan, rule, &split, workers, &mut memory)?;
            plan.moves.push(Move { list, ..Move::quick(split, &plan.layout) });
        }
        Ok(Self { _memory: memory, ..plan })
    }

    fn as_stored(&self, flat: &[u64]) -> Vec<u64> {
        let (mut stored, each) =
            (vec![0; self.cells().div_ceil(64) as usize], self.layout.sheet_cells);
        for first in (0..self.cells()).step_by(each as usize) {
            or_bits(&mut stored, first, flat, self.flat(first), each);
        }
        stored
    }

    /// The cells that are stored.
    pub fn cells(&self) -> u64 {
        self.layout.sheets * self.layout.sheet_cells
    }

    /// How many sheets a stored one stands for.
    pub fn weight(&self, sheet: u64) -> u64 {
        self.weights.get(sheet as usize).copied().unwrap_or(1)
    }

    /// The stored cell for a flat index.
    pub fn stored(&self, flat: u64) -> u64 {
        if self.weights.is_empty() {
            flat
        } else {
            self.stored_cell(&self.ground.shape.cell_at(flat))
        }
    }

    pub fn stored_cell(&self, cell: &Cell) -> u64 {
        let (sheet, place) = self.layout.place_of(cell);
        sheet * self.layout.sheet_cells + place
    }

    /// The flat index of a stored cell.
    pub fn flat(&self, stored: u64) -> u64 {
        if self.weights.is_empty() {
            return stored;
        }
        let each = self.layout.sheet_cells;
        let cell = self.layout.cell_at(stored / each, stored % each).expect("there are no gaps");
        self.ground.shape.index_of(cell.coords())
    }

    /// Whether the axis with this number is wrapped.
    pub fn wraps(&self, number: usize) -> bool {
        self.ground.rules[0].wrap[number]
    }

    /// Calls `visit` with the stored sheet that each of `loads` takes `sheet` from, if any.
    pub fn neighbours(&self, sheet: u64, loads: &[Vec<i64>], mut visit: impl FnMut(Option<u64>)) {
        let (outer, mut here) = (&self.layout.outer, [0; Shape::MAX_AXES]);
        self.layout.locate(sheet, &mut here);
        let find = |offset: &Vec<i64>| {
            let (mut there, mut index) = (here, sheet);
            for ((x, &d), axis) in there.iter_mut().zip(offset).zip(outer).filter(|it| *it.0.1 != 0)
            {
                let from = before(*x, d, axis.side, self.wraps(axis.number))?;
                index = index.wrapping_add(from.wrapping_sub(*x).wrapping_mul(axis.stride));
                *x = from;
            }
            Some(if self.weights.is_empty() { index } else { self.layout.map.index_of(&there) })
        };
        loads.iter().for_each(|offset| visit(find(offset)));
    }

    /// The cells on which a move's leaps and rides may end, unless that is all of them.
    pub fn landings(&self, of: &Move) -> Option<&[u64]> {
        if of.split.quiet { self.vacant.as_deref() } else { self.open.as_deref() }
    }

    /// At least the most cells that are one move before any cell.
    pub fn fan_in(&self) -> u64 {
        let Ground { shape, rules, .. } = &*self.ground;
        let of = |Move { split, list, .. }: &Move| {
            let rides = split.rides.iter().map(|ride| Step::longest(ride, shape, &rules[0].wrap));
            rides.fold(split.leaps.len() as u64 + list.longest, u64::saturating_add)
        };
        self.moves.iter().map(of).max().unwrap_or(0).clamp(1, shape.cells())
    }

    /// The stored cells of some sheets.
    pub fn cells_of(&self, sheets: &Range<u64>) -> Range<u64> {
        sheets.start * self.layout.sheet_cells..sheets.end * self.layout.sheet_cells
    }
}

impl Move {
    /// With an empty list.
    pub(super) fn quick(split: Split, layout: &Layout) -> Self {
        // A sum finds its own way round a wrapped axis, so each leap is one tap.
        let unwrapped = vec![false; layout.shape.axes()];
        let taps: Vec<_> =
            split.leaps.iter().flat_map(|leap| Tap::all(layout, &unwrapped, leap)).collect();
        let (loads, mut nodes) = factor(layout, &taps);
        if let [.., _, last] = &nodes[..]
            && last[..] == [(Source::Node(nodes.len() - 2), 0, 0)]
        {
            nodes.pop();
        }
        Self {
            loads: loads.into_iter().map(<[_]>::to_vec).collect(),
            nodes,
            sweeps: Sweep::group(
                layout,
                &split.rides.iter().map(Vec::as_slice).collect::<Vec<_>>(),
            ),
            list: List::default(),
            split,
        }
    }

    /// Whether its leaps and rides end only on vacant cells, and not on any that are open.
    pub fn is_quiet(&self) -> bool {
        self.split.quiet
    }

    /// The offsets of the rides that are swept, on the board's axes.
    pub fn rides(&self) -> &[Vec<i64>] {
        &self.split.rides
    }
}

/// The place on an axis from which a step by `distance` leads to `x`.
#[inline]
pub(super) fn before(x: u64, distance: i64, side: u64, wraps: bool) -> Option<u64> {
    let from = x.wrapping_add_signed(-distance);
    match from < side {
        true => Some(from),
        false => wraps.then(|| from.wrapping_add_signed(distance.signum() * side as i64)),
    }
}
