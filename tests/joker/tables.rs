//! Whole endgame tables against the plain solver, position by position, on every back end.

use std::collections::HashMap;
use std::sync::LazyLock;

use hyperreach::endgame::{self, Endgame, Material, Position, Table, Verdict};
use hyperreach::joker::Reading;
use hyperreach::{BackendKind, Board, Color, Engine};
use itertools::{Itertools, iproduct};

use crate::plain::{KING, Man, Outcome, Solver, Square, State, man};

const FAR: i64 = 99;

/// Tests share one device.
static GPU: LazyLock<Engine> = LazyLock::new(|| Engine::default().backend(BackendKind::Gpu));

fn plain_man(name: &str, reading: Reading) -> Man {
    match name {
        "joker" => Man { gives_check: reading == Reading::Inventor, ..KING },
        "K" => KING,
        "Q" => man(&[(1, 0, FAR), (1, 1, FAR)]),
        "R" => man(&[(1, 0, FAR)]),
        "B" => man(&[(1, 1, FAR)]),
        "N" => man(&[(2, 1, 1)]),
        "R2" => man(&[(1, 0, 2)]),
        "KNN" => man(&[(1, 0, 1), (1, 1, 1), (2, 1, FAR)]),
        "unicorn" => man(&[]),
        "mNcR" => Man { moves: &[(2, 1, 1)], ..man(&[(1, 0, FAR)]) },
        "WcR" => Man { moves: &[(1, 0, 1)], ..man(&[(1, 0, FAR)]) },
        _ => unreachable!("{name}"),
    }
}

/// Compares every back end's table with the plain solver's, and gives the number of wins.
fn wins(sides: [i64; 2], pieces: &[&str], reading: Reading) -> u64 {
    let men = [KING].into_iter().chain(pieces.iter().map(|name| plain_man(name, reading)));
    let solver = Solver { sides, men: men.collect() };
    let outcomes = solver.solve();

    let men = pieces.iter().map(|&name| match name {
        "joker" => endgame::Man::Joker,
        _ => endgame::Man::Piece(name.parse().unwrap()),
    });
    let board: Board = sides.iter().join("x").parse().unwrap();
    let endgame = Endgame::new(&board, Material::new(men.collect()).unwrap()).unwrap();
    let endgame = endgame.with_reading(reading);
    let on = |kind| Engine::default().backend(kind);
    let tables = [on(BackendKind::Reference), on(BackendKind::Cpu), GPU.clone()]
        .map(|engine| endgame.solve(&engine).unwrap());
    for table in &tables {
        compare_positions(table, &solver, &outcomes);
        compare_totals(table, pieces.len(), &outcomes);
    }
    tables[0].summary().wins
}

fn compare_positions(table: &Table, solver: &Solver, outcomes: &HashMap<State, Outcome>) {
    let cell = |square: Square| square.map(|x| x as u64);
    let placements = (0..=solver.men.len()).map(|_| solver.squares()).multi_cartesian_product();
    for (squares, turn) in iproduct!(placements, [Color::White, Color::Black]) {
        let (&black, white) = squares.split_first().unwrap();
        let white_men = [0, 1, 2].map(|man| white.get(man).copied().filter(|&at| at != black));
        let state = State { white: white_men, black, white_to_move: turn == Color::White };
        let pieces = white[1..].iter().copied().map(cell).collect_vec();
        let found = table.verdict(&Position::new(cell(white[0]), &pieces, cell(black), turn));
        let found = found.ok().map(|verdict| match verdict {
            Verdict::Mate(moves) => Outcome::Mate(moves),
            Verdict::Stalemate => Outcome::Stalemate,
            _ => Outcome::Draw,
        });
        assert_eq!(found, outcomes.get(&state).copied(), "{} {state:?}", table.backend());
    }
}

fn compare_totals(table: &Table, pieces: usize, outcomes: &HashMap<State, Outcome>) {
    let whole = outcomes.iter().filter(|(state, _)| state.white.iter().flatten().count() > pieces);
    let (white, black): (Vec<_>, Vec<_>) = whole.partition(|(state, _)| state.white_to_move);
    let count =
        |side: &[(_, &Outcome)], wanted| side.iter().filter(|each| *each.1 == wanted).count();
    let mut by_length =
        (1..64).map(|moves| count(&white, Outcome::Mate(moves)) as u64).collect_vec();
    while by_length.pop_if(|wins| *wins == 0).is_some() {}
    let stalemates = count(&black, Outcome::Stalemate);
    let losses = black.len() - stalemates - count(&black, Outcome::Draw);
    let wins = white.len() - count(&white, Outcome::Draw);
    let total = table.summary();
    assert_eq!(total.wins_by_length, by_length);
    assert_eq!(total.longest_mate.unwrap_or(0) as usize, by_length.len());
    assert_eq!(
        [
            total.positions,
            total.wins,
            total.black_positions,
            total.black_losses,
            total.checkmates,
            total.stalemates
        ],
        [white.len(), wins, black.len(), losses, count(&black, Outcome::Mate(0)), stalemates]
            .map(|n| n as u64)
    );
}

#[test]
fn riders_check_through_the_king_and_stop_at_their_own() {
    assert!(wins([6, 4], &["R"], Reading::Inventor) > 0);
    assert!(wins([3, 7], &["Q"], Reading::Inventor) > 0);
}

#[test]
fn fairy_pieces_ride_leap_and_capture_as_written() {
    for piece in ["R2", "KNN", "WcR"] {
        assert!(wins([5, 4], &[piece], Reading::Inventor) > 0, "{piece}");
    }
}

#[test]
fn a_joker_alone_mates_only_for_the_inventor() {
    assert!(wins([4, 5], &["joker"], Reading::Inventor) > 0);
    assert_eq!(wins([4, 5], &["joker"], Reading::Engine), 0);
}

#[test]
fn a_joker_that_gives_no_check_still_guards_squares() {
    assert!(wins([4, 3], &["joker", "N"], Reading::Engine) > 0);
}

#[test]
fn two_pieces_win_where_neither_does_alone() {
    assert!(wins([5, 3], &["B", "N"], Reading::Inventor) > 0);
}

#[test]
fn a_capture_may_lead_into_a_smaller_endgame_that_is_won() {
    assert!(wins([3, 5], &["K", "R"], Reading::Inventor) > 0);
    assert!(wins([4, 3], &["mNcR", "unicorn"], Reading::Inventor) > 0);
}

#[test]
fn boards_too_small_to_play_on_are_still_counted() {
    assert_eq!(wins([1, 1], &["Q"], Reading::Inventor), 0);
    assert_eq!(wins([2, 2], &["R"], Reading::Inventor), 0);
    wins([1, 6], &["R"], Reading::Inventor);
}
