//! A slice as it is typed.

use std::ops::Range;
use std::str::FromStr;

use crate::grid::text::Quoted;
use crate::{Error, Result, Shape};

/// Which cells of a board to show, with an entry for each axis, as in NumPy: `:` shows the axis,
/// `10:20` shows its cells 10 to 19, and `3` fixes it at 3.
///
/// ```
/// let slice: hyperreach::render::Slice = ":,10:20,3,3".parse()?;
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slice(Vec<Part>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Fixed(u64),
    Shown(u64, Option<u64>),
}

impl Slice {
    /// The numbers of the axes that are shown.
    pub(super) fn shown(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&axis| matches!(self.0[axis], Part::Shown(..))).collect()
    }

    /// The cells on each axis of `shape`.
    pub(super) fn ranges(&self, shape: &Shape) -> Result<Vec<Range<u64>>> {
        if self.0.len() != shape.axes() {
            return Err(Error::Input(format!(
                "the slice needs an entry for each axis: {shape} has {}, and it gives {}",
                shape.axes(),
                self.0.len()
            )));
        }
        let range = |(axis, (part, &side)): (usize, (&Part, &u64))| {
            let range = match *part {
                Part::Fixed(at) => at..at.saturating_add(1),
                Part::Shown(start, end) => start..end.unwrap_or(side),
            };
            if range.start >= side || range.end > side {
                let last = side - 1;
                return Err(Error::Input(format!(
                    "the slice is off the board {shape}: axis {axis} runs from 0 to {last}"
                )));
            }
            Ok(range)
        };
        self.0.iter().zip(shape.sides()).enumerate().map(range).collect()
    }
}

impl FromStr for Slice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let parts = typed.split(',').map(|entry| {
            part(entry).ok_or_else(|| {
                Error::Input(format!(
                    "{} is no entry of a slice; write `:`, a rising range like 2:6, or a coordinate",
                    Quoted(entry)
                ))
            })
        });
        let slice = Self(parts.collect::<Result<_>>()?);
        if slice.shown().is_empty() {
            return Err(Error::Input("the slice shows no axis; write `:` for one at least".into()));
        }
        Ok(slice)
    }
}

fn part(entry: &str) -> Option<Part> {
    let Some((start, end)) = entry.split_once(':') else {
        return entry.trim().parse().ok().map(Part::Fixed);
    };
    let bound = |text: &str| match text.trim() {
        "" => Some(None),
        number => number.parse().ok().map(Some),
    };
    let (start, end) = (bound(start)?.unwrap_or(0), bound(end)?);
    end.is_none_or(|end| start < end).then_some(Part::Shown(start, end))
}
