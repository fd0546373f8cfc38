//! Which rule makes each move. This is all that the engine knows of a piece that changes.

use itertools::Itertools;

use super::{Board, Rule};
use crate::error::Result;
use crate::piece::Piece;

/// A sequence of rules.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Schedule {
    /// The distinct rules.
    pub rules: Vec<Rule>,
    /// The rule of each of the first moves in turn.
    pub opening: Vec<usize>,
    /// Whether rule 0 makes every move after those; if not, there are no more. Then the opening is
    /// one move at most, whose rule has all that rule 0 has, so no cell is worth a second visit.
    pub endless: bool,
}

impl Schedule {
    /// Which rule makes move `number`, counted from 1.
    pub fn rule_of(&self, number: u32) -> usize {
        self.opening.get(number as usize - 1).copied().unwrap_or(0)
    }

    /// The rule that goes on for ever, if there is one.
    pub fn steady(&self) -> Option<&Rule> {
        self.endless.then(|| &self.rules[0])
    }
}

impl Board {
    pub(crate) fn schedule(&self, piece: &Piece) -> Result<Schedule> {
        let Some(imitated) = piece.imitated() else {
            let rules: Vec<_> =
                [self.rule(piece)?].into_iter().chain(self.first_rule(piece)?).collect();
            let opening = (1..rules.len()).collect();
            return Ok(Schedule { rules, opening, endless: true });
        };
        let mut distinct: Vec<&Piece> = Vec::new();
        let mut opening = Vec::new();
        for piece in imitated {
            opening.push(distinct.iter().position(|&known| known == piece).unwrap_or_else(|| {
                distinct.push(piece);
                distinct.len() - 1
            }));
        }
        let mut rules: Vec<_> = distinct.into_iter().map(|piece| self.rule(piece)).try_collect()?;
        if let Some(first) = self.first_rule(&imitated[0])? {
            opening[0] = rules.len();
            rules.push(first);
        }
        Ok(Schedule { rules, opening, endless: false })
    }

    /// The rule of move 1, if the piece has moves for that one alone.
    fn first_rule(&self, piece: &Piece) -> Result<Option<Rule>> {
        let steps = piece.first_steps(&self.shape, &self.wrap)?;
        steps.map(|steps| Ok(Rule { steps, ..self.rule(piece)? })).transpose()
    }
}
