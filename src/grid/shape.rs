//! The sides of a board. A `Shape` is always within the limits, so flat indices cannot overflow.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::Cell;
use super::text::{self, Quoted};
use crate::error::{Error, Result};

/// The length of each axis of a board. Axis 0 is the file and axis 1 the rank.
///
/// It is written as sides joined by `x`, where `^` repeats a side. A side may be a Fibonacci or
/// Lucas number: `F10` is 55 and `L7` is 29.
///
/// ```
/// use hyperreach::Shape;
///
/// let shape: Shape = "8^4x3".parse()?;
/// assert_eq!(shape.sides(), [8, 8, 8, 8, 3]);
/// assert_eq!(shape.cells(), 12_288);
/// assert_eq!("F10 x L7".parse::<Shape>()?.to_string(), "55x29");
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    sides: Vec<u64>,
    cells: u64,
}

impl Shape {
    /// The most axes that a board can have.
    pub const MAX_AXES: usize = 16;
    /// The most cells that a board can have.
    pub const MAX_CELLS: u64 = 1 << 62;

    /// A shape with these sides, each at least 1.
    pub fn new(sides: impl Into<Vec<u64>>) -> Result<Self> {
        let sides = sides.into();
        Self::check_axes(sides.len())?;
        if let Some(axis) = sides.iter().position(|&side| side == 0) {
            return Err(Error::Input(format!(
                "axis {axis} has length 0; every side must be at least 1"
            )));
        }
        let cells = sides.iter().fold(1, |cells: u64, &side| cells.saturating_mul(side));
        if cells > Self::MAX_CELLS {
            return Err(Error::Limit(
                "the board has more than 2^62 cells, which is the limit".into(),
            ));
        }
        Ok(Self { sides, cells })
    }

    pub(crate) fn check_axes(axes: usize) -> Result<()> {
        match axes {
            0 => Err(Error::Input("a board needs at least one axis".into())),
            1..=Self::MAX_AXES => Ok(()),
            _ => Err(Error::Limit(format!("a board has at most {} axes", Self::MAX_AXES))),
        }
    }

    /// The length of each axis.
    pub fn sides(&self) -> &[u64] {
        &self.sides
    }

    /// The number of axes.
    pub fn axes(&self) -> usize {
        self.sides.len()
    }

    /// The number of cells.
    pub fn cells(&self) -> u64 {
        self.cells
    }

    /// The middle cell, rounded down on each axis: 3 on a side of 8.
    pub fn center(&self) -> Cell {
        Cell::new(self.sides.iter().map(|side| (side - 1) / 2).collect_vec())
    }

    /// The cell whose coordinates are all 0.
    pub fn corner(&self) -> Cell {
        Cell::new(vec![0; self.axes()])
    }

    /// Reads a cell of this board: zero-based coordinates, `center`, `corner`, or on a 2-D board a
    /// square's name.
    ///
    /// ```
    /// let shape: hyperreach::Shape = "8x8".parse()?;
    /// assert_eq!(shape.parse_cell("d4")?, shape.parse_cell("(3, 3)")?);
    /// assert!(shape.parse_cell("8,0").is_err());
    /// # Ok::<(), hyperreach::Error>(())
    /// ```
    pub fn parse_cell(&self, text: &str) -> Result<Cell> {
        Cell::parse(text, self)
    }

    /// Refuses a cell that is not on this board.
    pub(crate) fn check(&self, cell: &Cell) -> Result<()> {
        match self.misfit(cell) {
            Some(why) => Err(Error::Input(format!("cell {cell} {why}"))),
            None => Ok(()),
        }
    }

    /// Why a cell is not on this board, as the end of a sentence about it.
    pub(super) fn misfit(&self, cell: &Cell) -> Option<String> {
        let coords = cell.coords();
        if coords.len() != self.axes() {
            let (has, needs) = (text::axes(coords.len()), self.axes());
            return Some(format!("gives {has}, and the board {self} has {needs}"));
        }
        let axis = coords.iter().zip(&self.sides).position(|(x, n)| x >= n)?;
        let last = self.sides[axis] - 1;
        Some(format!("is off the board {self}: axis {axis} runs from 0 to {last}"))
    }

    /// The flat index of a cell that is on the board.
    pub(crate) fn index_of(&self, coords: &[u64]) -> u64 {
        let axes = coords.iter().zip(&self.sides);
        axes.rev().fold(0, |index, (x, side)| index * side + x)
    }

    /// The cell at a flat index.
    pub(crate) fn cell_at(&self, mut index: u64) -> Cell {
        let coords = self.sides.iter().map(|side| {
            let x = index % side;
            index /= side;
            x
        });
        Cell::new(coords.collect_vec())
    }
}

/// A number, or `F10` or `L7`; saturated, like [`text::number`].
fn parse_side(side: &str) -> Option<u64> {
    let first_two: (u64, u64) = match side.as_bytes().first()? {
        b'f' => (0, 1),
        b'l' => (2, 1),
        _ => return text::number(side),
    };
    // Both sequences pass 2^64 before their 100th term.
    let term = text::number(&side[1..])?.min(100);
    let next = |(a, b): (u64, u64), _| (b, a.saturating_add(b));
    Some((0..term).fold(first_two, next).0)
}

impl FromStr for Shape {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let refuse = |why: String| {
            Error::Input(format!(
                "{} is not a shape: {why}; write it like 8x8, 9x8x5 or 32^6",
                Quoted(typed)
            ))
        };
        let plain = text::trim(typed).to_lowercase().replace("**", "^");
        let mut sides = Vec::new();
        for factor in plain.split(['x', '×', '*']) {
            let (side, power) = factor.split_once('^').unwrap_or((factor, "1"));
            let (side, power) = (side.trim(), power.trim());
            let side = parse_side(side).ok_or_else(|| match side {
                "" => refuse("a side is missing".into()),
                _ => refuse(format!("{} is not a side", Quoted(side))),
            })?;
            let power = text::number(power)
                .filter(|&power| power > 0)
                .ok_or_else(|| refuse("`^` needs a number of axes, from 1".into()))?;
            Self::check_axes(sides.len().saturating_add(power.try_into().unwrap_or(usize::MAX)))?;
            sides.extend((0..power).map(|_| side));
        }
        Self::new(sides)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut runs = self.sides.iter().dedup_with_count().map(|run| match run {
            (1, side) => side.to_string(),
            (2, side) => format!("{side}x{side}"),
            (count, side) => format!("{side}^{count}"),
        });
        f.pad(&runs.join("x"))
    }
}
