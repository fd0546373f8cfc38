//! The bytes of an `.npy` file.
#![no_main]

mod common;

use hyperreach::formats::npy;
use hyperreach::{Board, Piece};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(cells) = npy::read_mask(common::saved(bytes)) else { return };
    let mut written = Vec::new();
    npy::write_cells(&cells, &mut written).unwrap();
    assert_eq!(npy::read_cells(common::saved(&written), cells.shape()).unwrap(), cells);

    let (board, corner) = (Board::new(cells.shape().clone()), cells.shape().corner());
    let piece = Piece::from_mask(&cells, Some(&corner)).unwrap();
    if let Some(reached) = common::play(&board, piece, corner).unwrap() {
        assert_eq!(reached, cells.count());
    }
});
