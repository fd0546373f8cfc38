//! A game in progress: its moves so far, and the ways in which it ends.

use std::collections::HashMap;
use std::fmt;

use super::man::Kind;
use super::moves::Move;
use super::position::Position;
use crate::{Color, Result};

/// Why a game is over, or may be claimed to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// The side to move is in check and has no move. This side has won.
    Checkmate(Color),
    /// The side to move is not in check and has no move.
    Stalemate,
    /// The position, with both joker values, has occurred three times. Play may go on.
    Repetition,
    /// Each side has made fifty moves with no capture and no move of a real pawn. Play may go on.
    FiftyMoves,
}

impl Ending {
    /// `checkmate`, `stalemate`, `repetition` or `fifty-moves`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate(_) => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
            Self::FiftyMoves => "fifty-moves",
        }
    }

    /// The result as PGN writes it.
    pub(super) fn result(self) -> &'static str {
        match self {
            Self::Checkmate(Color::White) => "1-0",
            Self::Checkmate(Color::Black) => "0-1",
            _ => "1/2-1/2",
        }
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate(winner) => write!(f, "checkmate by {}", winner.player()),
            Self::Stalemate => f.write_str("stalemate"),
            Self::Repetition => f.write_str("a draw by repetition may be claimed"),
            Self::FiftyMoves => f.write_str("a draw by the fifty-move rule may be claimed"),
        }
    }
}

impl Position {
    /// The ending that the position alone shows, so never [`Ending::Repetition`].
    pub fn ending(&self) -> Option<Ending> {
        match self.moves().is_empty() {
            true if self.in_check() => Some(Ending::Checkmate(self.turn.opponent())),
            true => Some(Ending::Stalemate),
            false => (self.halfmove_clock >= 100).then_some(Ending::FiftyMoves),
        }
    }
}

/// One side's move in a [`Game`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ply {
    /// The move's number in the score, which White's and Black's share.
    pub move_number: u32,
    /// Who moved.
    pub color: Color,
    /// The move.
    pub played: Move,
    /// The move in standard algebraic notation.
    pub san: String,
    /// The value that it gave the opponent's jokers.
    pub value: Option<Kind>,
    /// The position after it.
    pub position: Position,
}

/// A start position and the moves played from it.
///
/// ```
/// use hyperreach::joker::{Ending, Game, Position};
///
/// let mut game = Game::new(Position::START_9X8.parse()?);
/// for text in ["Nc3", "Nc6", "Nb1", "Nb8"].iter().cycle().take(10) {
///     game.play(game.position().parse_move(text)?)?;
/// }
/// assert_eq!(game.ending(), Some(Ending::Repetition));
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    start: Position,
    plies: Vec<Ply>,
    occurrences: HashMap<Position, u32>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(start: Position) -> Self {
        Self { occurrences: HashMap::from([(start.identity(), 1)]), plies: Vec::new(), start }
    }

    /// Where it began.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Where it stands.
    pub fn position(&self) -> &Position {
        self.plies.last().map_or(&self.start, |ply| &ply.position)
    }

    /// The moves so far.
    pub fn plies(&self) -> &[Ply] {
        &self.plies
    }

    /// Makes a move.
    ///
    /// # Errors
    /// [`Error::Input`](crate::Error::Input) if it is not legal; the game is then as it was.
    pub fn play(&mut self, played: Move) -> Result<()> {
        let before = self.position();
        let position = before.play(played)?;
        let ply = Ply {
            move_number: before.move_number,
            color: before.turn,
            played,
            san: before.san(played),
            value: position.value(position.turn),
            position,
        };
        *self.occurrences.entry(ply.position.identity()).or_default() += 1;
        self.plies.push(ply);
        Ok(())
    }

    /// How the game ends where it stands, if it does.
    pub fn ending(&self) -> Option<Ending> {
        let position = self.position();
        let repeated = self.occurrences[&position.identity()] >= 3;
        position.ending().or(repeated.then_some(Ending::Repetition))
    }
}
