//! How a board file writes a box of cells: `d4`, `a5-d6`, `3,3,0` or `0-3, 4, *`.
//!
//! Ranges include both ends. Squares are in the plane of axes 0 and 1, and extend through any
//! further axes; coordinates must give every axis, so that a forgotten one is noticed.

use std::ops::Range;

use crate::error::{Error, Result};
use crate::grid::text::{self, Quoted};
use crate::grid::{Region, Shape};

const DASHES: [char; 2] = ['-', '–'];

pub(super) fn parse(typed: &str, shape: &Shape) -> Result<Region> {
    let refuse = |why: &str| Error::Input(format!("{} {why}", Quoted(typed)));
    let plain = text::trim(typed).to_lowercase();
    if plain.contains(':') || plain.contains("..") {
        return Err(refuse("needs `-` for a range, which includes both ends: 0-3, or a1-d4"));
    }
    if matches!(plain.as_str(), "center" | "centre" | "corner") {
        return Ok(Region::cell(&shape.parse_cell(&plain)?));
    }
    if plain.starts_with(char::is_alphabetic) {
        let &[files, ranks, ..] = shape.sides() else {
            return Err(refuse("names a square, and the board has only one axis"));
        };
        let plane = Shape::new([files, ranks])?;
        let (a, b) = plain.split_once(DASHES).unwrap_or((&plain, &plain));
        let (a, b) = (plane.parse_cell(a)?, plane.parse_cell(b)?);
        let span = |axis: usize| between(a.coords()[axis], b.coords()[axis]);
        return Ok(through_further_axes(span(0), span(1), shape));
    }
    let parts: Vec<&str> = text::unbracketed(&plain).split(',').map(str::trim).collect();
    if parts.len() != shape.axes() {
        let (has, needs) = (text::axes(parts.len()), shape.axes());
        return Err(refuse(&format!(
            "gives {has}, and the board {shape} has {needs}; `*` is a whole axis"
        )));
    }
    let range = |(axis, (part, &side)): (usize, (&&str, &u64))| {
        if *part == "*" {
            return Ok(0..side);
        }
        let (a, b) = part.split_once(DASHES).unwrap_or((part, part));
        match (text::number(a.trim()), text::number(b.trim())) {
            (Some(a), Some(b)) if a.max(b) >= side => Err(refuse(&format!(
                "is off the board {shape}: axis {axis} runs from 0 to {}",
                side - 1
            ))),
            (Some(a), Some(b)) if a <= b => Ok(a..b + 1),
            (Some(_), Some(_)) => {
                Err(refuse(&format!("has a range that runs backwards on axis {axis}")))
            }
            _ => Err(refuse(&format!("needs a number, a range like 0-3, or `*` on axis {axis}"))),
        }
    };
    let ranges = parts.iter().zip(shape.sides()).enumerate().map(range);
    Ok(Region { ranges: ranges.collect::<Result<_>>()? })
}

fn between(a: u64, b: u64) -> Range<u64> {
    a.min(b)..a.max(b) + 1
}

/// A rectangle of the plane of axes 0 and 1, at every place on the other axes.
pub(super) fn through_further_axes(files: Range<u64>, ranks: Range<u64>, shape: &Shape) -> Region {
    let mut region = Region::whole(shape);
    // A 1-D board has no ranks.
    for (range, given) in region.ranges.iter_mut().zip([files, ranks]) {
        *range = given;
    }
    region
}

/// The leap that takes each cell of `from` to its place in `to`, if one does.
pub(super) fn leap(from: &Region, to: &Region) -> Option<Vec<i64>> {
    let shift = |(a, b): (&Range<u64>, &Range<u64>)| {
        (a.end - a.start == b.end - b.start).then(|| b.start as i64 - a.start as i64)
    };
    from.ranges.iter().zip(&to.ranges).map(shift).collect()
}
