//! What White has besides its king, and the letters that name it.

use std::fmt;
use std::str::FromStr;

use crate::grid::text::{self, Quoted};
use crate::{Error, Piece, Result};

const LETTERED: [(char, &str); 5] =
    [('Q', "queen"), ('R', "rook"), ('B', "bishop"), ('N', "knight"), ('M', "king")];
const JOKER: char = 'J';
/// The letters of the first and second piece that has none of its own.
const SPARE_LETTERS: [char; 2] = ['X', 'Y'];

/// One of White's pieces.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Man {
    /// A piece that can undo each of its moves. The piece `king` is not royal here.
    Piece(Piece),
    /// Chessjoker's joker. Black only ever moves a king, so it moves as one.
    Joker,
}

impl Man {
    pub(super) fn from_letter(letter: char) -> Option<Self> {
        match LETTERED.iter().find(|entry| entry.0 == letter) {
            Some((_, name)) => Some(Self::Piece(named(name))),
            None => (letter == JOKER).then_some(Self::Joker),
        }
    }

    fn letter(&self) -> Option<char> {
        let Self::Piece(piece) = self else { return Some(JOKER) };
        LETTERED.iter().find(|(_, name)| piece.is(&named(name))).map(|entry| entry.0)
    }

    pub(super) fn moves_as(&self) -> Piece {
        match self {
            Self::Piece(piece) => piece.clone(),
            Self::Joker => named("king"),
        }
    }
}

impl fmt::Display for Man {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Piece(piece) => piece.fmt(f),
            Self::Joker => f.pad("joker"),
        }
    }
}

pub(super) fn named(name: &str) -> Piece {
    name.parse().expect("a built-in piece")
}

/// White's one or two pieces. It is read from, and prints as, a name such as `KBNK`.
///
/// The letters are `Q`, `R`, `B`, `N`, `J` for the joker, and `M` for a king that is not royal. Any
/// other piece prints as `X`, and a second as `Y`.
#[derive(Clone, Debug, PartialEq)]
pub struct Material {
    men: Vec<Man>,
}

impl Material {
    /// White's pieces, in the order that a [`Position`](super::Position) lists their squares.
    ///
    /// # Errors
    /// [`Error::Input`] unless there are one or two.
    pub fn new(men: Vec<Man>) -> Result<Self> {
        match men.len() {
            1 | 2 => Ok(Self { men }),
            count => Err(Error::Input(format!(
                "White has one or two pieces besides its king, not {count}"
            ))),
        }
    }

    /// The pieces.
    pub fn men(&self) -> &[Man] {
        &self.men
    }

    /// Each piece's letter in names, FEN and moves.
    pub fn letters(&self) -> Vec<char> {
        let mut spare = SPARE_LETTERS.into_iter();
        self.men.iter().filter_map(|man| man.letter().or_else(|| spare.next())).collect()
    }

    /// What is left when the piece at `index` is captured, if anything is.
    pub(super) fn without(&self, index: usize) -> Option<Self> {
        let mut men = self.men.clone();
        men.remove(index);
        Self::new(men).ok()
    }
}

impl FromStr for Material {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let name = text::trim(typed).to_uppercase();
        let refuse = |why: &str| Err(Error::Input(format!("{} {why}", Quoted(typed))));
        // Tablebases write `KRvK`.
        let sides = name.strip_prefix('K').and_then(|name| name.split_once('K'));
        let sides = sides.map(|(white, black)| (white.trim_end_matches(['V', ' ', '-']), black));
        let is_man = |letter| letter == 'P' || Man::from_letter(letter).is_some();
        match sides.filter(|(white, black)| white.chars().chain(black.chars()).all(is_man)) {
            None => {
                refuse("names no endgame: write K, one or two of Q R B N J M, and K, as in KBNK")
            }
            Some(_) if name.contains('P') => {
                refuse("has a pawn, and endgames need pieces that can undo each move")
            }
            Some(("", black)) if !black.is_empty() => {
                refuse(&format!("gives Black the pieces; write the strong side first: K{black}K"))
            }
            Some((white, "")) => Self::new(white.chars().filter_map(Man::from_letter).collect()),
            Some(_) => refuse("gives both sides pieces, and only a lone king's defence is solved"),
        }
    }
}

impl fmt::Display for Material {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("K{}K", String::from_iter(self.letters())))
    }
}
