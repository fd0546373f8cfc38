//! The nine games of Fibonacci-Lucas chess, on every back end.

use hyperreach::formats::{builtin_board, builtin_boards, parse_board};
use hyperreach::{Board, Cell, CellSet, Color, Engine, Mode, Piece, Reach};
use itertools::iproduct;

use crate::{ENGINES, assert_moves, assert_refused, board, cells, last_cells, piece};

const COLORS: [Color; 2] = [Color::White, Color::Black];

/// How many cells beyond its own half a piece can get to from anywhere on its first four ranks.
fn crossings(board: &Board, piece: Piece, engine: &Engine) -> usize {
    let color = piece.color();
    let rank = |y: u64| if color == Color::White { y } else { 9 - y };
    let home = iproduct!(0..10, 0..4).map(|(x, y)| Cell::new([x, rank(y)]));
    let reach = home.fold(Reach::new(board.clone(), piece).mode(Mode::Within), Reach::from);
    last_cells(reach, engine).unwrap().iter().filter(|cell| rank(cell.coords()[1]) >= 5).count()
}

/// With the centre blocked, no piece can enter it or slide through it.
fn without_centre(board: &Board) -> Board {
    let mut centre = CellSet::empty(board.shape()).unwrap();
    cells(board, "e5 f5 e6 f6").iter().for_each(|cell| centre.insert(cell).unwrap());
    board.clone().with_blocked(centre).unwrap()
}

#[test]
fn there_are_nine_games_and_each_says_what_is_lost() {
    let shapes = builtin_boards().iter().map(|builtin| builtin.board().shape().to_string());
    let expected = "14x14 10x10 12x12 10x8 11x11 12x12 10x10 11x11 10x10 5^3";
    assert_eq!(shapes.collect::<Vec<_>>().join(" "), expected);
    for (game, builtin) in (1..=9).zip(builtin_boards()) {
        let board = board(&format!("Fibonacci {game}"));
        assert_eq!(board.name(), Some(builtin.name()));
        assert!(board.note().unwrap().contains("figures are lost"));
        assert_eq!(board.note().unwrap().contains("Reconstructed"), [2, 7, 9].contains(&game));
        assert_eq!(board.wrapped(), [false, false]);
    }
}

#[test]
fn on_games_2_and_7_pieces_cross_only_by_the_centre() {
    let pieces = ["knight", "bishop", "rook", "queen", "king"];
    // All of the far half, but for the barriers of game 2.
    let games = [("fibonacci-2", 42), ("fibonacci-7", 50)];
    for ((game, far_half), name, color, engine) in iproduct!(games, pieces, COLORS, &*ENGINES) {
        let (board, piece) = (board(game), piece(name).with_color(color));
        let case = format!("{color} {name} on {game}, {engine:?}");
        assert_eq!(crossings(&without_centre(&board), piece.clone(), engine), 0, "{case}");
        assert_eq!(crossings(&board, piece, engine), far_half, "{case}");
    }
}

#[test]
fn a_pawn_crosses_beside_the_centre_on_game_2_only() {
    for (color, engine) in iproduct!(COLORS, &*ENGINES) {
        let crossed = |board| crossings(&board, piece("fibonacci-pawn").with_color(color), engine);
        assert_eq!(crossed(without_centre(&board("fibonacci-2"))), 48, "{engine:?}");
        assert_eq!(crossed(without_centre(&board("fibonacci-7"))), 0, "{engine:?}");
        assert_eq!(crossed(board("fibonacci-7")), 50, "{engine:?}");
    }
}

#[test]
fn on_game_9_four_pawn_moves_are_forced() {
    let board = board("fibonacci-9");
    for (engine, (name, color, from, to)) in iproduct!(
        &*ENGINES,
        [
            ("fibonacci-pawn", Color::White, "b2", "c3"),
            ("fibonacci-pawn", Color::White, "i2", "h3"),
            ("fibonacci-pawn", Color::Black, "i9", "h8"),
            ("fibonacci-pawn", Color::Black, "b9", "a8"),
            ("fibonacci-pawn", Color::White, "c2", "b2 d2 c3"),
            ("fibonacci-pawn", Color::Black, "b2", "a2 c2 b1"),
            ("wazir", Color::White, "b2", "a2 c2 b1 b3"),
        ]
    ) {
        let reach = Reach::new(board.clone(), piece(name).with_color(color)).moves(1);
        let reached = last_cells(reach.from(board.shape().parse_cell(from).unwrap()), engine);
        assert_eq!(
            cells(&board, to),
            reached.unwrap().iter().collect(),
            "{color} {name} on {from}, {engine:?}"
        );
    }
}

#[test]
fn a_game_given_a_third_axis_keeps_its_rules_on_every_floor() {
    let raised = |game| {
        let source = builtin_board(game).unwrap().source();
        parse_board(&source.replace("\"10x10\"", "\"10x10x3\"")).unwrap()
    };
    assert_moves(&raised("fibonacci-2"), piece("W"), "0,3,2", "1,3,2 0,2,2 0,3,1");
    assert_moves(&raised("fibonacci-7"), piece("W"), "0,4,2", "1,4,2 0,3,2 0,4,1");
    assert_moves(&raised("fibonacci-9"), piece("fibonacci-pawn"), "1,1,2", "2,2,2");
}

#[test]
fn walls_and_forced_moves_refuse_a_wrapped_axis_by_name() {
    assert_refused(board("fibonacci-7").with_wrap(&[0]), "walls together with a wrapped axis");
    assert_refused(board("fibonacci-9").with_wrap(&[0]), "forced moves together with a wrapped");
    assert_moves(&board("fibonacci-2").with_wrap(&[0]).unwrap(), piece("W"), "a4", "j4 b4 a3");
}
