//! FEN's first two fields, which games and endgames read alike.

use std::str::FromStr;

use crate::formats::fen::placement;
use crate::grid::text::Quoted;
use crate::{Color, Error, Result};

/// A board's size, and each letter on it with its file and rank.
pub(crate) struct Placement {
    pub files: u64,
    pub ranks: u64,
    pub men: Vec<([u64; 2], char)>,
}

impl FromStr for Placement {
    type Err = Error;

    fn from_str(field: &str) -> Result<Self> {
        if field.is_empty() {
            return Err(Error::Input("the FEN is empty".into()));
        }
        let rows = placement(field)?;
        let men = (0..).zip(&rows).flat_map(|(rank, row)| {
            (0..).zip(row).filter_map(move |(file, &letter)| Some(([file, rank], letter?)))
        });
        Ok(Self { files: rows[0].len() as u64, ranks: rows.len() as u64, men: men.collect() })
    }
}

pub(crate) fn side_to_move(field: Option<&str>) -> Result<Color> {
    let Some(field) = field else {
        return Err(Error::Input("bad FEN: the side to move, w or b, must follow the men".into()));
    };
    let wrong = |_| format!("bad FEN: the side to move is w or b, not {}", Quoted(field));
    field.parse().map_err(wrong).map_err(Error::Input)
}
