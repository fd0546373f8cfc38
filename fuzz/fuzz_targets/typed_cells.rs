//! A shape, and after a newline a list of cells and boxes.
#![no_main]

#[expect(dead_code, reason = "the list is not read from a file")]
mod common;

use hyperreach::Board;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (shape, list) = text.split_once('\n').unwrap_or(("8x8", text));
    if let Ok(board) = shape.parse::<Board>().and_then(|board| board.with_enemy_cells(list)) {
        common::play(&board, "cannon".parse().unwrap(), board.shape().center()).unwrap();
    }
});
