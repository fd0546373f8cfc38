//! A piece's moves as the library's users see them.

use super::step::{Landing, Step, StepKind};

/// One direction that a piece moves in, from [`Piece::directions`](super::Piece::directions).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Direction {
    pub(super) step: Step,
    pub(super) first_only: bool,
}

impl Direction {
    /// One step: how far it goes on each axis. All zeros means that the piece may stay.
    pub fn offset(&self) -> &[i64] {
        &self.step.offset
    }

    /// The most steps in one move: 1 for a leap, and `None` for a ride that only the board stops.
    pub fn range(&self) -> Option<u64> {
        Some(self.step.range).filter(|&range| range != Step::UNLIMITED)
    }

    /// Whether the move may end on a cell that is not an enemy.
    pub fn moves(&self) -> bool {
        self.step.landing != Landing::Capture
    }

    /// Whether the move may end on an enemy.
    pub fn captures(&self) -> bool {
        self.step.landing != Landing::Quiet
    }

    /// Whether the ride must pass exactly one cell that is blocked or an enemy, as a cannon's does.
    pub fn hops(&self) -> bool {
        self.step.kind.hops()
    }

    /// Whether it hops, and ends one step after the cell that it passes, as a grasshopper does.
    pub fn ends_after_hop(&self) -> bool {
        self.step.kind == StepKind::Grasshopper
    }

    /// Whether a blocked or enemy cell on a step's path bars it, as for the xiangqi horse.
    pub fn is_lame(&self) -> bool {
        self.step.kind == StepKind::Lame
    }

    /// Whether it serves only on the first move of an [unmoved](super::Piece::unmoved) piece.
    pub fn is_first_move_only(&self) -> bool {
        self.first_only
    }
}
