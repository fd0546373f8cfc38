//! A start cell that means something on boards of any number of axes.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::grid::text::Quoted;
use crate::{Cell, Error, Result, Shape};

/// `center`, `corner`, a square such as `b1`, or coordinates.
///
/// Coordinates are cut short, or the last is repeated, to fit each board: `1` is the cell
/// `1,1,…,1`, and `3,0` is `3,0,…,0`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Start {
    name: String,
    /// None for the centre.
    coords: Option<Vec<u64>>,
}

impl Start {
    /// The middle of each axis, rounded down.
    pub fn center() -> Self {
        Self { name: "center".into(), coords: None }
    }

    /// Zero on each axis.
    pub fn corner() -> Self {
        Self { name: "corner".into(), coords: Some(vec![0]) }
    }

    pub(super) fn on(&self, shape: &Shape) -> Cell {
        let Some(coords) = &self.coords else {
            return shape.center();
        };
        Cell::new((0..shape.axes()).map(|axis| coords[axis.min(coords.len() - 1)]).collect_vec())
    }

    /// As a sentence names it.
    pub(super) fn phrase(&self) -> String {
        match &self.coords {
            None => "the centre".into(),
            _ if *self == Self::corner() => "the corner".into(),
            Some(coords) if coords.len() == 1 => format!("{0},{0},…", self.name),
            Some(_) => self.name.clone(),
        }
    }
}

impl FromStr for Start {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let name = typed.trim().to_lowercase();
        let square = || {
            let file = name.bytes().next().filter(u8::is_ascii_lowercase)? - b'a';
            Some(vec![file.into(), name[1..].parse::<u64>().ok()?.checked_sub(1)?])
        };
        let numbers = || name.split(',').map(|number| number.trim().parse().ok()).collect();
        match (name.as_str(), square().or_else(numbers)) {
            ("center" | "centre", _) => Ok(Self::center()),
            ("corner", _) => Ok(Self::corner()),
            (_, coords @ Some(_)) => Ok(Self { name: name.split_whitespace().collect(), coords }),
            (_, None) => Err(Error::Input(format!(
                "{} is not a start; write center, corner, a square like b1, or coordinates",
                Quoted(typed)
            ))),
        }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
