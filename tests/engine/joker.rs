//! The joker as a reach piece: a mask that changes with each move.

use hyperreach::{Board, Cell, CellSet, Mode, Piece, Reach};

use crate::counts;

fn joker(board: &str, imitated: &[&str]) -> Reach {
    let pieces = imitated.iter().map(|name| name.parse().unwrap()).collect();
    Reach::new(board.parse::<Board>().unwrap(), Piece::joker(pieces).unwrap())
}

#[test]
fn within_is_not_the_dilation_of_the_union() {
    // From cell 4 to 5 to 7. The second leap is not taken from the start, which would add 6.
    assert_eq!(counts(joker("9x1", &["rW", "rD"]).mode(Mode::Within)), [1, 2, 3]);
}

#[test]
fn a_move_that_finds_nothing_new_does_not_end_the_run() {
    assert_eq!(
        counts(joker("9x9", &["fW", "bW", "fW", "bW", "knight"]).mode(Mode::Within)),
        [1, 2, 2, 2, 2, 10]
    );
}

#[test]
fn imitating_any_piece_reaches_what_all_sequences_do_together() {
    let last_cells = |job: Reach| {
        let mut run = job.from(Cell::new([0, 1, 0])).moves(2).start().unwrap();
        run.nth(2).unwrap().unwrap();
        run.cells().unwrap()
    };
    let names = ["pawn", "knight", "bishop", "rook", "queen", "king"];
    let mut together = CellSet::empty(&"9x7x6".parse().unwrap()).unwrap();
    for (first, second) in names.iter().flat_map(|first| names.map(|second| (first, second))) {
        last_cells(joker("9x7x6", &[first, second]))
            .iter()
            .for_each(|cell| together.insert(&cell).unwrap());
    }
    assert!(together.count() < 9 * 7 * 6);
    assert_eq!(
        last_cells(Reach::new("9x7x6".parse::<Board>().unwrap(), Piece::joker_any())),
        together
    );
}
