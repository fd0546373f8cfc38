//! Pieces: how they are written, and the steps that they have on a given board.

mod atom;
mod betza;
mod color;
mod direction;
mod mask;
mod named;
mod prefix;
mod step;

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use crate::error::{Error, Result};
use crate::grid::{Cell, CellSet, Shape, text};
use betza::Term;
pub use color::Color;
pub use direction::Direction;
use mask::Mask;
pub use named::NamedPiece;
use step::StepList;
pub(crate) use step::{Landing, Step};

/// A way of moving, on boards of any number of axes.
///
/// It is parsed from a name (see [`Piece::named`]) or from Betza notation, or made from a mask.
///
/// ```
/// use hyperreach::{Color, Piece};
///
/// let knight: Piece = "knight".parse()?;
/// let short_unicorn: Piece = "(1,1,1)3".parse()?;
/// let pawn = "pawn".parse::<Piece>()?.with_color(Color::Black);
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Piece {
    name: String,
    /// Whether a board file gave it this name.
    own_name: bool,
    color: Color,
    moves: Moves,
}

#[derive(Clone, Debug, PartialEq)]
enum Moves {
    Terms(BTreeSet<Term>),
    Hyperking,
    Pawn { sideways: bool },
    Mask(Arc<Mask>),
    Joker(Vec<Piece>),
}

impl Piece {
    /// The most leaps that a piece can have on a board.
    pub const MAX_LEAPS: u64 = 200_000;
    /// The most directions that a piece can ride in on a board.
    pub const MAX_RIDES: u64 = 4096;

    fn new(name: impl Into<String>, moves: Moves) -> Self {
        Self { name: name.into(), own_name: false, color: Color::White, moves }
    }

    /// The pieces that have a name.
    pub fn named() -> &'static [NamedPiece] {
        named::ALL
    }

    /// The piece that leaps from the mask's `origin` to each of its cells, and may stay if the
    /// origin is one of them. With no origin the sides must be odd, and it stands at the centre.
    ///
    /// ```
    /// use hyperreach::{Cell, CellSet, Piece};
    ///
    /// // . . .
    /// // . o x    one step to the right
    /// // . . .
    /// let mut mask = CellSet::empty(&"3x3".parse()?)?;
    /// mask.insert(&Cell::new([2, 1]))?;
    /// let piece = Piece::from_mask(&mask, None)?;
    /// # Ok::<(), hyperreach::Error>(())
    /// ```
    pub fn from_mask(mask: &CellSet, origin: Option<&Cell>) -> Result<Self> {
        let moves = Moves::Mask(Arc::new(Mask::new(mask, origin)?));
        Ok(Self::new(format!("mask {}", mask.shape()), moves))
    }

    /// Chessjoker's joker, which makes one move as each of these pieces in turn.
    pub fn joker(imitated: Vec<Self>) -> Result<Self> {
        if imitated.is_empty() {
            return Err(named::joker_needs_pieces());
        }
        if imitated.iter().any(|piece| piece.imitated().is_some()) {
            return Err(Error::Input(
                "a joker cannot imitate a joker: name the piece that the other one moved as".into(),
            ));
        }
        let name = format!("joker as {}", imitated.iter().join(", "));
        Ok(Self::new(name, Moves::Joker(imitated)))
    }

    /// The joker when the opponent may have moved anything: every move of the orthodox pieces.
    pub fn joker_any() -> Self {
        // The queen has the moves of the king, rook, bishop and pawn.
        let terms = betza::parse("QN").expect("the notation is valid");
        Self::new(named::JOKER_ANY, Moves::Terms(terms))
    }

    /// What a joker moves as, move by move; `None` for any other piece.
    pub fn imitated(&self) -> Option<&[Self]> {
        match &self.moves {
            Moves::Joker(imitated) => Some(imitated),
            _ => None,
        }
    }

    /// The same piece for the given side. That turns pawns and direction prefixes, and the pieces
    /// that a joker imitates. A mask stays as it is given.
    #[must_use]
    pub fn with_color(mut self, color: Color) -> Self {
        self.color = color;
        if let Moves::Joker(imitated) = &mut self.moves {
            imitated.iter_mut().for_each(|piece| piece.color = color);
        }
        self
    }

    /// Whose piece it is: White's, unless [`with_color`](Self::with_color) said otherwise.
    pub fn color(&self) -> Color {
        self.color
    }

    /// Every direction that it has on a board of so many axes and no edges. It is held to the same
    /// limits as on any board.
    ///
    /// ```
    /// let knight: hyperreach::Piece = "knight".parse()?;
    /// assert_eq!(knight.directions(6)?.len(), 120);
    /// assert_eq!(knight.directions(2)?[0].offset(), [-2, -1]);
    /// # Ok::<(), hyperreach::Error>(())
    /// ```
    pub fn directions(&self, axes: usize) -> Result<Vec<Direction>> {
        Shape::check_axes(axes)?;
        let (sides, wrap) = (vec![i64::MAX as u64; axes], vec![false; axes]);
        let mut list = StepList::new(&self.name, text::axes(axes), &sides, &wrap);
        self.list(&mut list)?;
        Ok(list.finish().into_iter().map(Direction).collect())
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The same moves under a name that a board file gives them.
    pub(crate) fn renamed(mut self, name: &str) -> Self {
        self.name = name.into();
        self.own_name = true;
        self
    }

    /// Whether a rule that names `other` means this piece. `N` is the knight however it is
    /// written, and every joker is the joker, but a board's own piece is only itself.
    pub(crate) fn is(&self, other: &Self) -> bool {
        if self.own_name || other.own_name {
            self.own_name == other.own_name && self.name == other.name
        } else if self.is_joker() || other.is_joker() {
            self.is_joker() && other.is_joker()
        } else {
            self.moves == other.moves
        }
    }

    pub(crate) fn is_joker(&self) -> bool {
        self.imitated().is_some() || self.is_joker_any()
    }

    pub(crate) fn is_joker_any(&self) -> bool {
        self.name == named::JOKER_ANY && !self.own_name
    }

    /// The steps that fit the board, sorted, with none that another one covers. A joker has those
    /// of all that it imitates.
    pub(crate) fn steps(&self, shape: &Shape, wrap: &[bool]) -> Result<Vec<Step>> {
        let mut list = StepList::new(&self.name, shape.to_string(), shape.sides(), wrap);
        self.list(&mut list)?;
        Ok(list.finish())
    }

    fn list(&self, list: &mut StepList) -> Result<()> {
        match &self.moves {
            Moves::Terms(terms) => terms.iter().try_for_each(|term| term.list(self.color, list)),
            Moves::Hyperking => named::list_hyperking(list),
            Moves::Pawn { sideways } => named::list_pawn(self.color, *sideways, list),
            Moves::Mask(mask) => mask.list(list),
            Moves::Joker(imitated) => imitated.iter().try_for_each(|piece| piece.list(list)),
        }
    }

    /// Reads a name or Betza notation. A misspelling may be of one of the `other_names` too.
    pub(crate) fn parse(typed: &str, other_names: &[&str]) -> Result<Self> {
        let typed = text::trim(typed);
        if let Some(piece) = named::find(typed) {
            return piece;
        }
        match betza::parse(typed) {
            Ok(terms) => Ok(Self::new(typed, Moves::Terms(terms))),
            Err(error) => Err(named::misspelt(typed, other_names).unwrap_or(error)),
        }
    }
}

impl FromStr for Piece {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        Self::parse(typed, &[])
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
