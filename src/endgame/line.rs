//! The best play from a won position, read out of the table.

use super::position::{Position, square_name};
use super::table::{Table, Verdict};
use crate::{Color, Result};

/// One side's move in a best line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move in long algebraic notation: `Ra1-a8+`, `Kb7xa8`.
    pub text: String,
    /// The position after it.
    pub position: Position,
}

impl Table {
    /// White's quickest mate against Black's longest defence. It is empty if there is no mate.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) if that is not a legal position of this endgame.
    pub fn best_line(&self, start: &Position) -> Result<Vec<Ply>> {
        let Verdict::Mate(moves) = self.verdict(start)? else { return Ok(Vec::new()) };
        let plies = 2 * moves as usize - usize::from(start.turn == Color::White);
        let mut line: Vec<Ply> = Vec::with_capacity(plies);
        for played in 1..=plies {
            let before = line.last().map_or(start, |ply| &ply.position);
            let ((man, to), _) = self.best_move(before).expect("the mate is still to come");
            let position = before.after(man, to);
            let mark = match self.endgame.in_check(&position) {
                true if played == plies => "#",
                true => "+",
                false => "",
            };
            let letter = self.endgame.letters()[man].to_ascii_uppercase();
            let link = if before.squares.contains(&to) { 'x' } else { '-' };
            let [from, to] = [before.squares[man], to].map(square_name);
            line.push(Ply { text: format!("{letter}{from}{link}{to}{mark}"), position });
        }
        Ok(line)
    }
}
