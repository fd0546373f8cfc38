//! A square, and after a newline a FEN.
#![no_main]

#[expect(dead_code, reason = "a FEN is not read from a file")]
mod common;

use hyperreach::endgame::{Endgame, Material};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (square, fen) = text.split_once('\n').unwrap_or(("a1", text));
    if let Ok((board, piece, cell)) = hyperreach::formats::fen_position(fen, square, None) {
        common::play(&board, piece, cell).unwrap();
    }
    if let (Ok(board), Ok(material)) = (Endgame::board_of_fen(fen), Material::of_fen(fen)) {
        let _ = Endgame::new(&board, material).and_then(|endgame| endgame.parse_fen(fen));
    }
});
