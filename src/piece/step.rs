//! A piece's moves on one board, in the one normal form that every back end reads.

use std::collections::BTreeMap;

use super::Piece;
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::grid::text::{Quoted, Thousands};

/// The cells that a move may end on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Landing {
    Any,
    /// Only cells that are not enemies.
    Quiet,
    /// Only enemies.
    Capture,
}

/// One direction of a piece.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Step {
    /// On a wrapped axis of side n it is in `-n/2 < d <= n/2`. All zeros means "may stay".
    pub offset: Vec<i64>,
    /// 1 for a leap, [`Step::UNLIMITED`], or a number of steps less than [`Step::longest`].
    pub range: u64,
    pub landing: Landing,
}

impl Step {
    /// The range of a ride that only the board stops.
    pub const UNLIMITED: u64 = u64::MAX;

    /// The most steps by `offset` that fit the board without coming back to the start.
    pub fn longest(offset: &[i64], shape: &Shape, wrap: &[bool]) -> u64 {
        longest(offset, shape.sides(), wrap)
    }
}

fn longest(offset: &[i64], sides: &[u64], wrap: &[bool]) -> u64 {
    let mut to_edge = None;
    // Each axis's period divides its side, so the cycle is no longer than the board has cells.
    let mut cycle = 1;
    for ((d, &side), &wraps) in offset.iter().zip(sides).zip(wrap) {
        let distance = d.unsigned_abs();
        if wraps {
            let period = side / gcd(side, distance);
            cycle *= period / gcd(cycle, period);
        } else if let Some(steps) = (side - 1).checked_div(distance) {
            to_edge = Some(steps.min(to_edge.unwrap_or(steps)));
        }
    }
    to_edge.unwrap_or(cycle - 1)
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// How far a piece goes in one direction, to each kind of cell; 0 for not at all.
#[derive(Clone, Copy, Default)]
struct Ranges {
    quiet: u64,
    capture: u64,
}

impl Ranges {
    fn farthest(self) -> u64 {
        self.quiet.max(self.capture)
    }
}

/// Collects steps into the normal form, and holds them to the limits.
pub(super) struct StepList<'a> {
    piece: &'a str,
    /// The board, as a message names it.
    board: String,
    pub sides: &'a [u64],
    pub wrap: &'a [bool],
    directions: BTreeMap<Vec<i64>, Ranges>,
    rides: u64,
}

impl<'a> StepList<'a> {
    pub fn new(piece: &'a str, board: String, sides: &'a [u64], wrap: &'a [bool]) -> Self {
        Self { piece, board, sides, wrap, directions: BTreeMap::new(), rides: 0 }
    }

    pub fn axes(&self) -> usize {
        self.sides.len()
    }

    /// The distinct offsets on an axis that go `distance` either way: none, one or two.
    pub fn both_ways(&self, axis: usize, distance: i64) -> Vec<i64> {
        let ways = [distance, -distance].map(|d| self.fit(axis, d));
        let mut ways: Vec<i64> = ways.into_iter().flatten().collect();
        ways.dedup();
        ways
    }

    /// An offset on one axis in its normal form, unless it leaves the board from every cell.
    fn fit(&self, axis: usize, d: i64) -> Option<i64> {
        let side = self.sides[axis] as i64;
        if self.wrap[axis] {
            let d = d.rem_euclid(side);
            Some(if d > side / 2 { d - side } else { d })
        } else {
            (d.abs() < side).then_some(d)
        }
    }

    /// Refuses, before they are listed, more directions than the limits could hold.
    pub fn announce(&self, directions: u64, range: u64) -> Result<()> {
        match range {
            1 if directions > Piece::MAX_LEAPS => Err(self.too_many(directions, false)),
            // A ride with room for only one step will count as a leap.
            _ if directions > Piece::MAX_LEAPS + Piece::MAX_RIDES => {
                Err(self.too_many(directions, true))
            }
            _ => Ok(()),
        }
    }

    fn too_many(&self, count: u64, rides: bool) -> Error {
        let (what, limit) = match rides {
            true => ("ride directions", Piece::MAX_RIDES),
            false => ("leaps", Piece::MAX_LEAPS),
        };
        Error::Limit(format!(
            "{} has at least {} {what} on {}, and the limit is {}",
            Quoted(self.piece),
            Thousands(count),
            self.board,
            Thousands(limit)
        ))
    }

    /// Adds a direction, unless it does not fit or wraps round to where it began.
    pub fn add(&mut self, offset: &[i64], range: u64, landing: Landing) -> Result<()> {
        let fitted = offset.iter().enumerate().map(|(axis, &d)| self.fit(axis, d));
        let Some(offset) = fitted.collect::<Option<Vec<_>>>() else {
            return Ok(());
        };
        match longest(&offset, self.sides, self.wrap) {
            0 => Ok(()),
            1 => self.insert(offset, 1, landing),
            longest if range >= longest => self.insert(offset, Step::UNLIMITED, landing),
            _ => self.insert(offset, range, landing),
        }
    }

    /// Lets the piece stay where it is.
    pub fn add_stay(&mut self) {
        let ranges = Ranges { quiet: 1, capture: 1 };
        self.directions.insert(vec![0; self.axes()], ranges);
    }

    fn insert(&mut self, offset: Vec<i64>, range: u64, landing: Landing) -> Result<()> {
        let ranges = self.directions.entry(offset).or_default();
        self.rides += u64::from(ranges.farthest() <= 1 && range > 1);
        if landing != Landing::Capture {
            ranges.quiet = ranges.quiet.max(range);
        }
        if landing != Landing::Quiet {
            ranges.capture = ranges.capture.max(range);
        }
        let leaps = self.directions.len() as u64 - self.rides;
        if self.rides > Piece::MAX_RIDES {
            Err(self.too_many(self.rides, true))
        } else if leaps > Piece::MAX_LEAPS {
            Err(self.too_many(leaps, false))
        } else {
            Ok(())
        }
    }

    pub fn finish(self) -> Vec<Step> {
        let mut steps = Vec::with_capacity(self.directions.len());
        for (offset, Ranges { quiet, capture }) in self.directions {
            let both = quiet.min(capture);
            let kinds = [
                (both, Landing::Any, 0),
                (quiet, Landing::Quiet, both),
                (capture, Landing::Capture, both),
            ];
            for (range, landing, covered) in kinds {
                if range > covered {
                    let offset = offset.clone();
                    steps.push(Step { offset, range, landing });
                }
            }
        }
        steps
    }
}
