//! An endgame's positions as FEN, on boards of any size.

use itertools::Itertools;

use super::material::{Man, Material};
use super::position::{Position, square_name};
use super::space::Endgame;
use crate::grid::text::{self, Quoted};
use crate::joker::{Placement, side_to_move};
use crate::{Board, Color, Error, Result, Shape};

fn placement(fen: &str) -> Result<Placement> {
    text::trim(fen).split_whitespace().next().unwrap_or_default().parse()
}

impl Material {
    /// White's pieces in a FEN. They must have letters of their own.
    ///
    /// # Errors
    /// [`Error::Input`] if it is malformed, or its men are no endgame's.
    pub fn of_fen(fen: &str) -> Result<Self> {
        let placement = placement(fen)?;
        let man = |&(square, letter): &(_, char)| {
            Man::from_letter(letter).ok_or_else(|| {
                Error::Input(format!(
                    "{letter:?} on {} is none of White's Q R B N J M, and Black has only a king",
                    square_name(square)
                ))
            })
        };
        let pieces = placement.men.iter().filter(|(_, letter)| !matches!(letter, 'K' | 'k'));
        let strongest_first = pieces.sorted_by_key(|(_, letter)| "QRBNJM".find(*letter));
        Self::new(strongest_first.map(man).try_collect()?)
    }
}

impl Endgame {
    /// The empty board of a FEN.
    ///
    /// # Errors
    /// [`Error::Input`] if it is malformed.
    pub fn board_of_fen(fen: &str) -> Result<Board> {
        let Placement { files, ranks, .. } = placement(fen)?;
        Shape::new([files, ranks]).map(Board::new)
    }

    /// Reads a position of this endgame: the men, in the [material's letters](Material::letters),
    /// and the side to move. Further fields may follow, but none may grant castling, or give
    /// White's joker another value than king.
    ///
    /// # Errors
    /// [`Error::Input`] if it is malformed, illegal, or of another endgame.
    pub fn parse_fen(&self, fen: &str) -> Result<Position> {
        let fields = text::trim(fen).split_whitespace().collect_vec();
        let Placement { files, ranks, mut men } = placement(fen)?;
        let turn = side_to_move(fields.get(1).copied())?;
        let refuse = |why: String| Err(Error::Input(format!("this FEN {why}")));
        if [files, ranks] != self.sides() {
            return refuse(format!("is of a {files}x{ranks} board, not {}", self.board()));
        }
        let mut take = |letter| Some(men.remove(men.iter().position(|man| man.1 == letter)?).0);
        let squares: Option<Vec<_>> = self.letters().into_iter().map(&mut take).collect();
        let Some(squares) = squares.filter(|_| men.is_empty()) else {
            return refuse(format!("must have just the men {}", self.letters().iter().join(" ")));
        };
        if let Some(rights) = fields.get(2).filter(|&&rights| rights != "-") {
            return refuse(format!("grants castling, {}, which endgames lack", Quoted(rights)));
        }
        let has_joker = self.material.men().contains(&Man::Joker);
        if has_joker && fields.get(6).is_some_and(|values| !values.starts_with(['K', '-'])) {
            return refuse("gives the joker a value that a lone king cannot hand it".into());
        }
        let position = Position { squares, turn };
        self.check(&position).map(|()| position)
    }

    /// Writes a position. With a joker it has the seventh field, as Chessjoker's FEN does.
    pub fn fen(&self, position: &Position) -> String {
        let ([files, ranks], letters) = (self.sides(), self.letters());
        let row = |rank| {
            // The lone king is found before its captives.
            let man =
                |file| position.squares.iter().zip(&letters).find(|man| *man.0 == [file, rank]);
            let runs = (0..files).map(|file| man(file).map(|man| man.1)).dedup_with_count();
            runs.map(|(count, letter)| match letter {
                Some(letter) => letter.to_string().repeat(count),
                None => count.to_string(),
            })
            .join("")
        };
        let turn = if position.turn == Color::White { 'w' } else { 'b' };
        let values = if self.material.men().contains(&Man::Joker) { " K-" } else { "" };
        format!("{} {turn} - - 0 1{values}", (0..ranks).rev().map(row).join("/"))
    }

    /// Every man's letter, by number.
    pub(super) fn letters(&self) -> Vec<char> {
        [vec!['k', 'K'], self.material.letters()].concat()
    }
}
