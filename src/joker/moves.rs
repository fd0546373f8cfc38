//! Moves, and those that the men could make if their king needed no care.

use std::fmt;

use super::castling::Wing;
use super::man::{Kind, Slot, opponent};
use super::position::Position;
use super::square::{DIAGONAL, KNIGHT, STRAIGHT, Square, forward};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Special {
    None,
    DoubleStep,
    EnPassant,
    Castle(Wing),
}

/// A move in some position. It prints as coordinates: `e2e4`, `a7a8j`, and `e1h1` for castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) man: Kind,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) promotion: Option<Kind>,
    pub(super) special: Special,
}

impl Move {
    pub(super) fn plain(man: Kind, from: Square, to: Square) -> Self {
        Self { man, from, to, promotion: None, special: Special::None }
    }

    /// The square that the man leaves; in castling, the king's.
    pub fn from(self) -> Square {
        self.from
    }

    /// The square that it lands on.
    pub fn to(self) -> Square {
        self.to
    }

    /// What a pawn becomes.
    pub fn promotion(self) -> Option<Kind> {
        self.promotion
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        match self.promotion {
            Some(kind) => write!(f, "{}", kind.letter().to_ascii_lowercase()),
            None => Ok(()),
        }
    }
}

impl Position {
    /// Visits the mover's moves, legal or not.
    pub(super) fn visit_candidates(&self, mut visit: impl FnMut(Move)) {
        self.squares().for_each(|from| match self.at(from) {
            Slot::Man(color, man) if color == self.turn => self.visit_man(man, from, &mut visit),
            _ => {}
        });
        for wing in Wing::BOTH {
            if let Ok(castle) = self.castle(wing) {
                visit(castle);
            }
        }
    }

    pub(super) fn candidates(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.visit_candidates(|candidate| moves.push(candidate));
        moves
    }

    pub(super) fn promotions(&self) -> &'static [Kind] {
        &Kind::PROMOTIONS[..if self.orthodox { 4 } else { 5 }]
    }

    fn visit_man(&self, man: Kind, from: Square, visit: &mut impl FnMut(Move)) {
        let gait = match man {
            Kind::Joker => self.value(self.turn),
            _ => Some(man),
        };
        let (steps, rides): (&[&[i16]], bool) = match gait {
            None | Some(Kind::Joker) => return,
            Some(Kind::Pawn) => return self.visit_pawn(man, from, visit),
            Some(Kind::Knight) => (&[&KNIGHT], false),
            Some(Kind::Bishop) => (&[&DIAGONAL], true),
            Some(Kind::Rook) => (&[&STRAIGHT], true),
            Some(Kind::Queen) => (&[&STRAIGHT, &DIAGONAL], true),
            Some(Kind::King) => (&[&STRAIGHT, &DIAGONAL], false),
        };
        for &step in steps.iter().copied().flatten() {
            let mut to = from.step(step);
            while rides && self.at(to) == Slot::Empty {
                visit(Move::plain(man, from, to));
                to = to.step(step);
            }
            if self.at(to) == Slot::Empty || self.at(to).holds(opponent(self.turn)) {
                visit(Move::plain(man, from, to));
            }
        }
    }

    /// A joker that imitates a pawn has no double step, no capture en passant and no promotion.
    fn visit_pawn(&self, man: Kind, from: Square, visit: &mut impl FnMut(Move)) {
        let real = man == Kind::Pawn;
        let up = forward(self.turn);
        let mut advance = |to: Square, special| {
            let plain = Move::plain(man, from, to);
            if real && self.at(to.step(up)) == Slot::Edge {
                for &kind in self.promotions() {
                    let promotion = Some(kind);
                    visit(Move { promotion, ..plain });
                }
            } else {
                visit(Move { special, ..plain });
            }
        };
        let ahead = from.step(up);
        if self.at(ahead) == Slot::Empty {
            advance(ahead, Special::None);
            let on_second_rank = self.at(from.step(-2 * up)) == Slot::Edge;
            if real && on_second_rank && self.at(ahead.step(up)) == Slot::Empty {
                advance(ahead.step(up), Special::DoubleStep);
            }
        }
        for to in [ahead.step(-1), ahead.step(1)] {
            if self.at(to).holds(opponent(self.turn)) {
                advance(to, Special::None);
            } else if real && self.passed == Some(to) {
                advance(to, Special::EnPassant);
            }
        }
    }
}
