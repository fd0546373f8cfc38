//! The reach of a man in a FEN position.

use hyperreach::formats::fen_position;

use crate::{assert_moves, assert_refused, piece};

const ITALIAN: &str = "r1bqkbnr/pppp1ppp/2n5/4p3/2B1P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";

#[track_caller]
fn assert_reach(fen: &str, square: &str, given: Option<&str>, expected: &str) {
    let (board, piece, cell) = fen_position(fen, square, given.map(piece)).unwrap();
    assert_moves(&board, piece, &cell.to_string(), expected);
}

#[test]
fn own_men_block_and_the_others_can_be_captured() {
    assert_reach(ITALIAN, "c4", None, "b3 d5 e6 f7 b5 a6 d3 e2 f1");
    assert_reach(ITALIAN, "F3", None, "g1 h4 g5 e5 d4");
    assert_reach(ITALIAN, "d8", None, "e7 f6 g5 h4");
}

#[test]
fn a_pawn_takes_its_colour_from_its_letter() {
    assert_reach("8/8/8/3p4/2P5/8/8/8", "d5", None, "d4 c4");
    assert_reach("8/8/8/3p4/2P5/8/8/8", "c4", None, "c5 d5");
    assert_reach(ITALIAN, "e5", None, "");
}

#[test]
fn a_run_of_two_digits_is_one_number() {
    let (board, ..) = fen_position("10/R9", "a1", None).unwrap();
    assert_eq!(board.shape().sides(), [10, 2]);
    let (board, _, cell) = fen_position("119k/120", "119,1", None).unwrap();
    assert_eq!((board.shape().sides(), cell.coords()), (&[120, 2][..], &[119, 1][..]));
}

#[test]
fn a_fairy_letter_needs_its_piece_named() {
    assert_refused(fen_position("a2/3/P1p", "a3", None), "name it with --piece");
    assert_reach("a2/3/P1p", "a3", Some("chancellor"), "b3 c3 a2 a1 b1 c2");
    assert_reach("a2/3/P1p", "a3", Some("fW"), "a2");
}

#[test]
fn a_named_piece_can_be_put_on_an_empty_square() {
    assert_refused(fen_position("P1p", "b1", None), "is empty");
    assert_reach("P1p", "b1", Some("rook"), "c1");
}

#[test]
fn holes_hands_and_promotion_marks_are_understood() {
    assert_reach("\u{feff} Q~1*1[Nnp] w - - 0 1\r\n", "a1", None, "b1");
    assert_refused(fen_position("Q*", "b1", Some(piece("rook"))), "is blocked");
}

#[test]
fn a_bad_fen_is_refused_with_its_cause() {
    for (fen, cause) in [
        (" ", "the FEN is empty"),
        ("8/7/K7", "rank 2, `7`, has 7 and rank 1 has 8"),
        ("8//K7", "rank 2 of the FEN, ``, is empty"),
        ("K07", "starts with 0"),
        ("K♔", "has `♔`"),
        ("K99999999999999999999999", "at most 1,048,576 squares"),
        ("1048576/K1048575", "at most 1,048,576 squares"),
    ] {
        assert_refused(fen_position(fen, "a1", None), cause);
    }
    assert_refused(fen_position(ITALIAN, "i1", None), "off the board");
}
