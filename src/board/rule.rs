//! What a board asks of particular pieces, and the rule that results for one of them.

use super::Wall;
use crate::grid::Region;
use crate::piece::{Color, Piece, Step};

/// All that a back end needs besides the blocked and enemy cells.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub steps: Vec<Step>,
    pub wrap: Vec<bool>,
    pub walls: Vec<Wall>,
    /// No two of them leave from the same cell.
    pub forced: Vec<Forced>,
}

/// From these cells the piece has only these leaps. Walls and blocked cells still bind them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Forced {
    pub from: Region,
    pub offsets: Vec<Vec<i64>>,
}

/// The pieces that a zone or a forced move binds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Bound {
    pub pieces: Vec<Piece>,
    /// Whether it is every piece but those.
    pub except: bool,
    /// The only side that it binds, if it is not both.
    pub color: Option<Color>,
}

impl Bound {
    pub fn includes(&self, piece: &Piece) -> bool {
        self.color.is_none_or(|color| color == piece.color())
            && self.pieces.iter().any(|named| piece.is(named)) != self.except
    }

    /// Whether two lists of pieces, neither of them an exception, bind a piece in common.
    pub fn shares_piece(&self, other: &Self) -> bool {
        self.color.zip(other.color).is_none_or(|(a, b)| a == b)
            && itertools::iproduct!(&self.pieces, &other.pieces).any(|(a, b)| a.is(b))
    }
}
