//! A piece's moves as the library's users see them.

use super::step::{Landing, Step};

/// One direction that a piece moves in, from [`Piece::directions`](super::Piece::directions).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Direction(pub(super) Step);

impl Direction {
    /// One step: how far it goes on each axis. All zeros means that the piece may stay.
    pub fn offset(&self) -> &[i64] {
        &self.0.offset
    }

    /// The most steps in one move: 1 for a leap, and `None` for a ride that only the board stops.
    pub fn range(&self) -> Option<u64> {
        Some(self.0.range).filter(|&range| range != Step::UNLIMITED)
    }

    /// Whether the move may end on a cell that is not an enemy.
    pub fn moves(&self) -> bool {
        self.0.landing != Landing::Capture
    }

    /// Whether the move may end on an enemy.
    pub fn captures(&self) -> bool {
        self.0.landing != Landing::Quiet
    }
}
