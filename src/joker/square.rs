//! Squares, numbered so that a step is one addition.

use std::fmt;

use crate::Color;
use crate::grid::text;

/// The most files, and the most ranks.
pub(super) const MAX_SIDE: u8 = 16;
/// A rank and a margin at either end. A knight's two files land in this margin or the next rank's.
const UP: i16 = MAX_SIDE as i16 + 2;
/// The largest board, with two ranks of margin below and above.
pub(super) const SLOTS: usize = (UP * (MAX_SIDE as i16 + 4)) as usize;

/// The straight steps, then the diagonal ones.
pub(super) const LINES: [i16; 8] = [UP, 1, -1, -UP, UP + 1, UP - 1, 1 - UP, -1 - UP];
pub(super) const STRAIGHT_LINES: usize = 4;
pub(super) const KNIGHT: [i16; 8] =
    [2 * UP + 1, 2 * UP - 1, UP + 2, UP - 2, 2 - UP, -2 - UP, 1 - 2 * UP, -1 - 2 * UP];

pub(super) fn forward(color: Color) -> i16 {
    match color {
        Color::White => UP,
        Color::Black => -UP,
    }
}

/// A square of the board. It prints as its name: `e4`, `j10`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Square(u16);

impl Square {
    pub(super) fn new(file: u8, rank: u8) -> Self {
        Self((u16::from(rank) + 2) * UP as u16 + u16::from(file) + 1)
    }

    /// The file, from 0 for `a`.
    pub fn file(self) -> u8 {
        (self.0 % UP as u16 - 1) as u8
    }

    /// The rank, from 0 for White's first.
    pub fn rank(self) -> u8 {
        (self.0 / UP as u16 - 2) as u8
    }

    pub(super) fn step(self, by: i16) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn file_letter(self) -> char {
        text::file_letter(self.file().into()).expect("there are at most 16 files")
    }

    /// Reads a name that fits the largest board.
    pub(super) fn parse(name: &str) -> Option<Self> {
        let (file, rank) = name.split_at_checked(1)?;
        Some(Self::new(parse_file(file)?, parse_rank(rank)?))
    }
}

pub(super) fn parse_file(letter: &str) -> Option<u8> {
    match letter.as_bytes() {
        [letter] => letter.checked_sub(b'a').filter(|&file| file < MAX_SIDE),
        _ => None,
    }
}

pub(super) fn parse_rank(number: &str) -> Option<u8> {
    let rank = number.parse::<u8>().ok()?.checked_sub(1)?;
    (rank < MAX_SIDE && !number.starts_with('+')).then_some(rank)
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.file_letter(), self.rank() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
