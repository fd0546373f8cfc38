//! A place on a board, and the ways that people write one.

use std::fmt;

use itertools::Itertools;

use super::Shape;
use super::text::{self, Quoted};
use crate::error::{Error, Result};

/// Zero-based coordinates, one for each axis. [`Shape::parse_cell`] reads one from text.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(Vec<u64>);

impl Cell {
    /// The cell with these coordinates.
    pub fn new(coords: impl Into<Vec<u64>>) -> Self {
        Self(coords.into())
    }

    /// The coordinates, from axis 0.
    pub fn coords(&self) -> &[u64] {
        &self.0
    }

    /// The name of a square, such as `d4`. Only the first 26 files of a 2-D board have names.
    pub fn square(&self) -> Option<String> {
        let &[file, rank] = self.coords() else { return None };
        Some(format!("{}{}", text::file_letter(file)?, rank + 1))
    }

    /// The name of a cell of a 3-D board, as in Raumschach: `Aa1` is the level, then the square.
    pub fn level_square(&self) -> Option<String> {
        let &[file, rank, level] = self.coords() else { return None };
        let level = text::file_letter(level)?.to_ascii_uppercase();
        Some(format!("{level}{}", Self::new([file, rank]).square()?))
    }

    pub(super) fn parse(typed: &str, shape: &Shape) -> Result<Self> {
        let refuse = |why: &str| Error::Input(format!("cell {} {why}", Quoted(typed)));
        let plain = text::trim(typed).to_lowercase();
        match plain.as_str() {
            "center" | "centre" => return Ok(shape.center()),
            "corner" => return Ok(shape.corner()),
            _ => {}
        }
        let on_board = |cell: Self| shape.misfit(&cell).map_or(Ok(cell), |why| Err(refuse(&why)));
        if let Some([file, rank, level]) = level_square(&plain).filter(|_| shape.axes() == 3) {
            return on_board(shape.cell_with([file.into(), i128::from(rank) - 1, level.into()]));
        }
        if let Some((file, rank)) = square(&plain) {
            if shape.is_unbounded() && shape.axes() == 2 {
                return on_board(shape.cell_with([file.into(), i128::from(rank) - 1]));
            }
            let &[files, ranks] = shape.sides() else {
                return Err(refuse(&format!(
                    "is a square's name, which needs a 2-D board; on {shape} write it like {}",
                    shape.name(&shape.center())
                )));
            };
            if file >= files || !(1..=ranks).contains(&rank) {
                let last = text::file_letter(files - 1).unwrap_or('z');
                return Err(refuse(&format!(
                    "is off the board {shape}, whose squares run from a1 to {last}{ranks}"
                )));
            }
            return Ok(Self::new([file, rank - 1]));
        }
        let cell = coordinates(&plain, shape.is_unbounded())
            .map(|all| shape.cell_with(all))
            .ok_or_else(|| {
                refuse(&format!(
                    "is not understood: write whole numbers from 0 like {}{}, `center` or `corner`",
                    shape.name(&shape.center()),
                    if shape.axes() == 2 { ", a square like a1" } else { "" },
                ))
            })?;
        on_board(cell)
    }
}

/// `d4` as its file, from 0, and its rank, from 1.
fn square(text: &str) -> Option<(u64, u64)> {
    let file = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    Some((u64::from(file - b'a'), text::number(text[1..].trim())?))
}

/// `aa1` as its file and its rank as in [`square`], and its level, from 0.
fn level_square(text: &str) -> Option<[u64; 3]> {
    let level = text.bytes().next().filter(u8::is_ascii_lowercase)?;
    square(&text[1..]).map(|(file, rank)| [file, rank, u64::from(level - b'a')])
}

/// `3,3`, `(3, 3)`, `[3 3]` or `(3,)`.
fn coordinates(text: &str, signed: bool) -> Option<Vec<i128>> {
    let number = |x: &str| match x.strip_prefix(['-', '−']).filter(|_| signed) {
        Some(digits) => text::number(digits).map(|x| -i128::from(x)),
        None => text::number(x).map(i128::from),
    };
    let list = text::unbracketed(text);
    if list.contains(',') {
        let list = list.strip_suffix(',').unwrap_or(list);
        list.split(',').map(|x| number(x.trim())).collect()
    } else {
        list.split_whitespace().map(number).collect()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.iter().join(","))
    }
}
