//! The two sides.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::grid::text::{self, Quoted};

/// Whose piece it is, which decides where forward is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Color {
    /// Forward is +1 on axis 1, and right is +1 on axis 0.
    #[default]
    White,
    /// Forward is -1 on axis 1, and right is -1 on axis 0.
    Black,
}

impl Color {
    pub(crate) fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }

    /// The side, as a sentence names it.
    pub(crate) fn player(self) -> &'static str {
        ["White", "Black"][self as usize]
    }

    /// Whose letter it is: capitals are White's.
    pub(crate) fn of_letter(letter: char) -> Self {
        if letter.is_ascii_lowercase() { Self::Black } else { Self::White }
    }

    pub(super) fn forward(self) -> i64 {
        match self {
            Self::White => 1,
            Self::Black => -1,
        }
    }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        match text::trim(typed).to_lowercase().as_str() {
            "white" | "w" => Ok(Self::White),
            "black" | "b" => Ok(Self::Black),
            _ => Err(Error::Input(format!(
                "{} is not a colour; write `white` or `black`",
                Quoted(typed)
            ))),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}
