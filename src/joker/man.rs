//! The men, and what the game's texts call them.

use std::fmt;

use crate::Color;

/// A kind of man. Every kind but [`Kind::Joker`] is also a value that a joker can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// `P`.
    Pawn,
    /// `N`.
    Knight,
    /// `B`.
    Bishop,
    /// `R`.
    Rook,
    /// `Q`.
    Queen,
    /// `K`.
    King,
    /// `J`: moves as the man that the opponent moved last.
    Joker,
}

impl Kind {
    pub(super) const PROMOTIONS: [Self; 5] =
        [Self::Queen, Self::Rook, Self::Bishop, Self::Knight, Self::Joker];

    /// Its capital letter in FEN and in moves.
    pub fn letter(self) -> char {
        char::from(b"PNBRQKJ"[self as usize])
    }

    pub(super) fn from_letter(letter: char) -> Option<Self> {
        [Self::Pawn, Self::King]
            .into_iter()
            .chain(Self::PROMOTIONS)
            .find(|kind| kind.letter() == letter)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["pawn", "knight", "bishop", "rook", "queen", "king", "joker"][*self as usize])
    }
}

/// What stands on a square. The board is ringed with `Edge`, so no step needs a bounds test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Occupant {
    Edge,
    Empty,
    Man(Color, Kind),
}

impl Occupant {
    pub fn holds(self, color: Color) -> bool {
        matches!(self, Self::Man(owner, _) if owner == color)
    }

    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Man(_, kind) => Some(kind),
            _ => None,
        }
    }

    /// FEN's letter: a capital for White.
    pub fn letter(self) -> Option<char> {
        match self {
            Self::Man(Color::White, kind) => Some(kind.letter()),
            Self::Man(Color::Black, kind) => Some(kind.letter().to_ascii_lowercase()),
            _ => None,
        }
    }
}
