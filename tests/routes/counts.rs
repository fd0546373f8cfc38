use hyperreach::{Board, Cell, Count, Engine, Error, Piece, Reach, Routes};

use crate::{ENGINES, board};

fn job(board: Board, piece: &str, count: Count) -> Reach {
    Reach::new(board, piece.parse().unwrap()).count(count)
}

fn rows(job: Reach, engine: &Engine) -> Vec<Routes> {
    let mut run = job.engine(engine.clone()).start().unwrap();
    std::iter::from_fn(|| run.next().map(|row| row.map(|_| run.routes().unwrap().clone()).unwrap()))
        .collect()
}

fn totals(job: Reach, engine: &Engine) -> Vec<String> {
    rows(job, engine).iter().map(|row| row.total.to_string()).collect()
}

fn at_target(job: Reach, engine: &Engine) -> Vec<String> {
    rows(job, engine).iter().map(|row| row.at_target.as_ref().unwrap().to_string()).collect()
}

/// The routes of 0, 1, 2… moves that end where they began.
fn closed(shape: &str, piece: &str, moves: u32, engine: &Engine) -> Vec<String> {
    let center = board(shape).shape().center();
    at_target(job(board(shape), piece, Count::Walks).to(center).moves(moves), engine)
}

fn even(terms: &[String]) -> Vec<&str> {
    terms.iter().step_by(2).map(String::as_str).collect()
}

#[test]
fn closed_knight_routes_are_oeis_a254129() {
    for engine in &*ENGINES {
        let terms = closed("inf^2", "knight", 32, engine);
        assert_eq!(even(&terms)[..5], ["1", "8", "168", "5840", "261800"]);
        assert_eq!(terms[32], "310340697572034456203934120");
    }
}

#[test]
fn closed_king_and_wazir_routes_are_oeis_a094061_and_a287317() {
    for engine in &*ENGINES {
        assert_eq!(
            closed("inf^2", "king", 6, engine),
            ["1", "0", "8", "24", "216", "1200", "8840"]
        );
        let wazir = closed("inf^5", "wazir", 10, engine);
        assert_eq!(even(&wazir), ["1", "10", "270", "10900", "551950", "32232060"]);
    }
}

#[test]
fn shortest_knight_routes_between_corners_are_oeis_a120399() {
    for engine in &*ENGINES {
        let between_corners = |side: u64| {
            let job = job(board(&format!("{side}x{side}")), "knight", Count::Shortest);
            at_target(job.from(Cell::new([0, 0])).to(Cell::new([side - 1; 2])), engine)
                .pop()
                .unwrap()
        };
        let terms: Vec<_> = (1..=11).map(between_corners).collect();
        assert_eq!(terms, ["1", "0", "2", "2", "8", "4", "6", "108", "40", "20", "858"]);
    }
}

#[test]
fn parts_that_land_on_one_cell_count_once() {
    let torus = || board("8x8").with_wrap(&[0, 1]).unwrap();
    for engine in &*ENGINES {
        // A rook has 14 moves from every cell, and the dabbaba's are among them.
        for (board, piece) in [(board("8x8"), "RD"), (board("8x8"), "RDD"), (torus(), "R")] {
            let found = totals(job(board, piece, Count::Walks).moves(30), engine);
            assert_eq!(found[30], 14u128.pow(30).to_string(), "{piece}");
        }
    }
}

#[test]
fn a_jokers_shortest_route_may_pass_a_cell_twice() {
    // It is back on its start at move 2, and only from there does a leap of 3 fit.
    let turns = ["W", "W", "(3)"].map(|piece| piece.parse().unwrap());
    let joker =
        Reach::new(board("4"), Piece::joker(turns.to_vec()).unwrap()).count(Count::Shortest);
    for engine in &*ENGINES {
        assert_eq!(totals(joker.clone().from(Cell::new([0])), engine), ["1", "1", "1", "1"]);
    }
}

#[test]
fn a_first_move_counts_on_move_one_alone() {
    let pawn = "fWifD".parse::<Piece>().unwrap().unmoved();
    let job = Reach::new(board("1x9"), pawn).from(Cell::new([0, 0])).count(Count::Walks).moves(3);
    for engine in &*ENGINES {
        assert_eq!(totals(job.clone(), engine), ["1", "2", "2", "2"]);
    }
}

#[test]
fn a_random_king_settles_on_each_cell_by_its_number_of_moves() {
    let job = job(board("8x8"), "king", Count::Probability).to(Cell::new([0, 0])).moves(600);
    for (engine, tolerance) in ENGINES.iter().zip([1e-9, 1e-4, 1e-9]) {
        let last = rows(job.clone(), engine).pop().unwrap();
        assert!((last.at_target.unwrap().to_f64() * 420.0 / 3.0 - 1.0).abs() < tolerance);
        assert!((last.total.to_f64() - 1.0).abs() < tolerance);
    }
}

#[test]
fn a_piece_with_no_move_stays() {
    let job = job(board("1x3"), "pawn", Count::Probability).to(Cell::new([0, 2])).moves(3);
    for engine in &*ENGINES {
        assert_eq!(at_target(job.clone(), engine), ["0.0", "1.0", "1.0", "1.0"]);
    }
}

#[test]
fn a_target_out_of_reach_holds_nothing_and_one_that_is_passed_keeps_its_route() {
    let far = board("inf^2").shape().parse_cell("100,0").unwrap();
    assert_eq!(
        at_target(job(board("inf^2"), "king", Count::Walks).to(far).moves(1), &ENGINES[0]),
        ["0", "0"]
    );
    let mut run = job(board("999x999"), "king", Count::Shortest)
        .to(Cell::new([501, 499]))
        .moves(5)
        .start()
        .unwrap();
    assert_eq!(run.by_ref().map(Result::unwrap).count(), 6);
    assert_eq!(run.route().unwrap().unwrap().len(), 3);
    let routes =
        [[501, 499], [0, 0]].map(|cell| run.routes_to(&Cell::new(cell)).unwrap().to_string());
    assert_eq!(routes, ["3", "0"]);
}

#[test]
fn numbers_widen_within_the_budget_and_no_further() {
    let job = job(board("64x65"), "king", Count::Walks).symmetry(false).moves(1000);
    let run = job.engine(ENGINES[0].clone().max_memory(600_000)).start().unwrap();
    let rows: Vec<_> = run.collect();
    assert!(
        rows.len() > 40 && matches!(rows.last(), Some(Err(Error::Memory { .. }))),
        "{}",
        rows.len()
    );
}

#[test]
fn verify_checks_every_count_while_it_can_and_then_a_sample() {
    for count in [Count::Walks, Count::Shortest, Count::Probability] {
        let job = job(board("30^3"), "knight", count).symmetry(false).moves(12).verify();
        // The reference has no room for the later moves.
        let mut run = job.engine(ENGINES[0].clone().max_memory(1 << 21)).start().unwrap();
        run.by_ref().try_for_each(|row| row.map(drop)).unwrap();
        let checked = run.verification().unwrap();
        assert!(checked.full_moves > 0 && checked.sampled_moves > 0, "{checked:?}");
        assert_eq!(checked.full_moves + checked.sampled_moves, 12);
    }
}
