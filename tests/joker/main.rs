//! Chessjoker's rules and notation, and the endgame solver.

#![cfg(feature = "cli")]

mod commands;
mod endgames;
mod fen;
mod perft;
mod pgn;
mod plain;
mod rules;
mod tables;

use hyperreach::joker::Position;

fn position(fen: &str) -> Position {
    fen.parse().unwrap_or_else(|error| panic!("{fen}: {error}"))
}

#[track_caller]
fn assert_says(message: impl ToString, wanted: &str) {
    let message = message.to_string();
    assert!(message.contains(wanted), "{message:?} lacks {wanted:?}");
}
