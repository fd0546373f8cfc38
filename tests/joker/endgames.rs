//! Endgames of full size, their best lines, and what they refuse.

use hyperreach::endgame::{Endgame, Man, Material, Position, Table, Verdict};
use hyperreach::joker::{Ending, Game, Reading};
use hyperreach::{Board, Cancel, Color, Engine, Error};

use crate::{assert_says, position};

fn endgame(name: &str, board: &str) -> Endgame {
    Endgame::new(&board.parse().unwrap(), name.parse().unwrap()).unwrap()
}

fn solved(name: &str, board: &str) -> (Endgame, Table) {
    let endgame = endgame(name, board);
    let table = endgame.solve(&Engine::default()).unwrap();
    (endgame, table)
}

/// Plays a best line under Chessjoker's rules, which know nothing of the table, and gives it.
fn play_to_mate(endgame: &Endgame, table: &Table, start: &Position) -> Vec<String> {
    let mut game = Game::new(position(&endgame.fen(start)));
    let line = table.best_line(start).unwrap();
    for ply in &line {
        game.play(game.position().parse_move(&ply.text).unwrap()).unwrap();
        assert_eq!(ply.text.ends_with(['+', '#']), game.position().in_check());
        let men = |fen: String| fen.split(' ').next().unwrap().to_owned();
        assert_eq!(men(endgame.fen(&ply.position)), men(game.position().to_string()));
    }
    assert_eq!(game.ending(), Some(Ending::Checkmate(Color::White)));
    line.into_iter().map(|ply| ply.text).collect()
}

/// OEIS A225551, A225552, A225557 and A225556.
#[test]
fn the_longest_mates_on_8x8_are_the_published_ones() {
    for (name, moves) in [("KQK", 10), ("KRK", 16), ("KBBK", 19), ("KBNK", 33)] {
        let (endgame, table) = solved(name, "8x8");
        assert_eq!(table.summary().longest_mate, Some(moves), "{name}");
        let line = play_to_mate(&endgame, &table, &table.longest().unwrap());
        assert_eq!(line.len() as u32, 2 * moves - 1);
    }
}

#[test]
fn king_and_joker_always_win_on_the_games_board_if_a_joker_gives_check() {
    let (endgame, table) = solved("KJK", "9x8");
    let total = table.summary();
    assert_eq!((total.positions, total.wins, total.longest_mate), (293_816, 293_816, Some(20)));
    play_to_mate(&endgame, &table, &table.longest().unwrap());

    let table = endgame.with_reading(Reading::Engine).solve(&Engine::default()).unwrap();
    assert_eq!((table.summary().wins, table.summary().longest_mate), (0, None));
    assert_eq!(table.longest(), None);
}

#[test]
fn a_best_line_goes_on_after_a_capture() {
    let (endgame, table) = solved("KRNK", "5x4");
    let start = endgame.parse_fen("k4/1N3/5/1K2R b").unwrap();
    assert!(play_to_mate(&endgame, &table, &start).iter().any(|text| text.contains('x')));
}

#[test]
fn positions_are_told_as_mate_stalemate_or_draw() {
    let (endgame, table) = solved("KRK", "5x5");
    for (fen, verdict, plies) in [
        ("k3R/5/1K3/5/5 b", Verdict::Mate(0), 0),
        ("k4/5/1K3/5/4R w", Verdict::Mate(1), 1),
        ("k4/1R3/1K3/5/5 b", Verdict::Stalemate, 0),
        ("k4/1R3/5/5/4K b", Verdict::Draw, 0),
    ] {
        let position = endgame.parse_fen(fen).unwrap();
        assert_eq!(table.verdict(&position).unwrap(), verdict, "{fen}");
        assert_eq!(table.best_line(&position).unwrap().len(), plies, "{fen}");
        assert!(endgame.fen(&position).starts_with(fen));
    }
}

#[test]
fn a_position_of_another_endgame_is_refused() {
    let (joker, table) = solved("KJK", "5x3");
    for (fen, cause) in [
        ("k3/4/K2J w", "4x3 board, not 5x3"),
        ("k4/5/K3R w", "just the men k K J"),
        ("k3n/5/K3J w", "just the men"),
        ("k4/K4/4J w", "side by side"),
        ("kJ3/5/K4 w", "capture the king from b3"),
        ("k4/5/K3J w K", "castling"),
        ("k4/5/K3J w - - 0 1 QK", "joker a value"),
        ("k4/5/K3J", "side to move"),
    ] {
        assert_says(joker.parse_fen(fen).expect_err(fen), cause);
    }
    let verdict =
        |pieces: &[[u64; 2]]| table.verdict(&Position::new([0, 0], pieces, [4, 2], Color::Black));
    assert_says(verdict(&[[5, 0]]).unwrap_err(), "off the board");
    assert_says(verdict(&[[0, 0]]).unwrap_err(), "two men stand on a1");
    assert_says(verdict(&[]).unwrap_err(), "2 men");
}

#[test]
fn names_are_read_loosely_and_printed_with_spare_letters() {
    assert_eq!(" kbnvk".parse::<Material>().unwrap().to_string(), "KBNK");
    for name in ["", "K", "KK", "KRRRK", "KPK", "KRKN", "RK"] {
        assert!(name.parse::<Material>().is_err(), "{name}");
    }
    let name = |pieces: [&str; 2]| {
        Material::new(pieces.map(|name| Man::Piece(name.parse().unwrap())).into())
            .unwrap()
            .to_string()
    };
    assert_eq!(name(["camel", "zebra"]), "KXYK");
    assert_eq!(name(["WW", "camel"]), "KRXK");
}

#[test]
fn what_cannot_be_solved_is_refused_by_name() {
    let refusal = |board: Board, piece: &str| {
        let material = Material::new(vec![Man::Piece(piece.parse().unwrap())]).unwrap();
        Endgame::new(&board, material).unwrap_err()
    };
    let board = |shape: &str| shape.parse::<Board>().unwrap();
    assert_says(refusal(board("8^3"), "R"), "two axes");
    assert_says(refusal(board("8x8").with_wrap(&[0]).unwrap(), "R"), "wrapped");
    assert_says(refusal(board("8x8"), "pawn"), "not symmetric");
    assert_says(refusal(board("5000x5000"), "R"), "2^62");
}

#[test]
fn memory_is_checked_before_the_work() {
    let refused = endgame("KBNK", "100x100").solve(&Engine::default());
    assert!(matches!(refused, Err(Error::Memory { .. })), "{refused:?}");
    let refused = endgame("KRK", "8x8").solve(&Engine::default().max_memory(100_000));
    assert!(matches!(refused, Err(Error::Memory { .. })), "{refused:?}");
}

#[test]
fn a_cancelled_solver_stops() {
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = endgame("KRK", "8x8").solve(&Engine::default().cancel_on(cancel));
    assert!(matches!(stopped, Err(Error::Cancelled)));
}
