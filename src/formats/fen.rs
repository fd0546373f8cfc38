//! FEN positions, on boards of any width and height.

use crate::board::Board;
use crate::error::{Error, Result};
use crate::grid::text::{self, Quoted, Thousands};
use crate::grid::{Cell, CellSet, Shape};
use crate::piece::{Color, Piece};

/// The most squares that a FEN can describe.
const MAX_SQUARES: u64 = 1 << 20;

/// Fairy-Stockfish's sign for a square that no piece can enter.
const HOLE: char = '*';

/// Reads a FEN's first field as `ranks[rank][file]`, from a1: the ranks are from the *bottom* up,
/// of one width, and there is at least one square. A square holds an ASCII letter, `*`, or nothing.
pub(crate) fn placement(field: &str) -> Result<Vec<Vec<Option<char>>>> {
    let mut ranks: Vec<Vec<Option<char>>> = Vec::new();
    let mut squares_left = MAX_SQUARES;
    for (number, typed) in (1..).zip(field.rsplit('/')) {
        let rank = parse_rank(typed, squares_left).map_err(|error| match error {
            Error::Input(why) => {
                Error::Input(format!("rank {number} of the FEN, {}, {why}", Quoted(typed)))
            }
            limit => limit,
        })?;
        if let Some(first) = ranks.first().filter(|first| first.len() != rank.len()) {
            return Err(Error::Input(format!(
                "the FEN's ranks differ in width: rank {number}, {}, has {} and rank 1 has {}",
                Quoted(typed),
                rank.len(),
                first.len()
            )));
        }
        squares_left -= rank.len() as u64;
        ranks.push(rank);
    }
    Ok(ranks)
}

fn parse_rank(mut rest: &str, most: u64) -> Result<Vec<Option<char>>> {
    let mut rank = Vec::new();
    while let Some(sign) = rest.chars().next() {
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let (count, square) = match sign {
            '1'..='9' => (text::number(&rest[..digits]).unwrap_or(u64::MAX), None),
            '0' => {
                return Err(Error::Input("has a run of empty squares that starts with 0".into()));
            }
            'a'..='z' | 'A'..='Z' | HOLE => (1, Some(sign)),
            _ => {
                let sign = Quoted(&rest[..sign.len_utf8()]);
                return Err(Error::Input(format!("has {sign}, which is no letter or number")));
            }
        };
        if count > most - rank.len() as u64 {
            let most = Thousands(MAX_SQUARES);
            return Err(Error::Limit(format!("a FEN has at most {most} squares")));
        }
        rank.extend((0..count).map(|_| square));
        rest = &rest[digits.max(1)..];
    }
    if rank.is_empty() {
        return Err(Error::Input("is empty".into()));
    }
    Ok(rank)
}

/// The board as the man on `square` sees it in a FEN position, with his piece and his cell: his own
/// side's men are blocked cells, and the other side's are enemies. Only the first field is read.
///
/// K, Q, R, B, N and P are the orthodox pieces. Variants disagree on the other letters, so those
/// need `piece`, which replaces the letter's piece and takes its colour. It can also be put on an
/// empty square, where it keeps its own colour.
///
/// ```
/// use hyperreach::formats::fen_position;
///
/// let capablanca = "rnabqkbcnr/pppppppppp/10/10/10/10/PPPPPPPPPP/RNABQKBCNR w KQkq - 0 1";
/// let (board, piece, cell) = fen_position(capablanca, "b1", None)?;
/// assert_eq!(format!("{piece} at {cell} of {}", board.shape()), "knight at 1,0 of 10x8");
///
/// let (_, piece, _) = fen_position(capablanca, "c8", Some("archbishop".parse()?))?;
/// assert_eq!(piece.color(), hyperreach::Color::Black);
/// # Ok::<(), hyperreach::Error>(())
/// ```
pub fn fen_position(fen: &str, square: &str, piece: Option<Piece>) -> Result<(Board, Piece, Cell)> {
    let field = text::trim(fen).split_whitespace().next();
    let field = field.ok_or_else(|| Error::Input("the FEN is empty".into()))?;
    // Crazyhouse lists the men in hand in brackets, and marks a promoted man with `~`.
    let field = field.split('[').next().unwrap_or(field).replace('~', "");
    let ranks = placement(&field)?;
    let shape = Shape::new([ranks[0].len() as u64, ranks.len() as u64])?;
    let cell = shape.parse_cell(square)?;
    let start = shape.index_of(cell.coords());
    let squares = ranks.concat();
    let piece = piece_on(squares[start as usize], piece)
        .map_err(|why| Error::Input(format!("square {} of the FEN {why}", Quoted(square))))?;

    let (mut blocked, mut enemies) = (CellSet::empty(&shape)?, CellSet::empty(&shape)?);
    for (index, square) in (0..).zip(squares).filter(|&(index, _)| index != start) {
        match square {
            Some(man) if man == HOLE || color_of(man) == piece.color() => blocked.set(index),
            Some(_) => enemies.set(index),
            None => {}
        }
    }
    let board = Board::new(shape).with_blocked(blocked)?.with_enemies(enemies)?;
    Ok((board, piece, cell))
}

fn color_of(man: char) -> Color {
    if man.is_ascii_uppercase() { Color::White } else { Color::Black }
}

fn piece_on(square: Option<char>, given: Option<Piece>) -> Result<Piece, String> {
    let man = match (square, given) {
        (Some(HOLE), _) => return Err("is blocked".into()),
        (Some(man), Some(piece)) => return Ok(piece.with_color(color_of(man))),
        (None, Some(piece)) => return Ok(piece),
        (None, None) => {
            return Err("is empty; choose a man's square, or put one there with --piece".into());
        }
        (Some(man), None) => man,
    };
    let name = match man.to_ascii_uppercase() {
        'K' => "king",
        'Q' => "queen",
        'R' => "rook",
        'B' => "bishop",
        'N' => "knight",
        'P' => "pawn",
        _ => {
            return Err(format!(
                "holds `{man}`, a letter that variants use for different pieces; \
                 name it with --piece"
            ));
        }
    };
    let piece: Piece = name.parse().expect("it is a named piece");
    Ok(piece.with_color(color_of(man)))
}
