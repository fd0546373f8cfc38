//! Walls with large masks, and with many walls.

use std::fmt::Write;

use fastrand::Rng;
use hyperreach::formats::parse_board;
use hyperreach::{Board, Cancel, CellSet, Engine, Error, Mode, Piece, Reach, Shape};

use crate::{ENGINES, assert_refused, last_cells, piece, scattered};

/// Short walls of both kinds, and one forced move.
fn walled(shape: &str, walls: usize, random: &mut Rng) -> Board {
    let sides = shape.parse::<Shape>().unwrap().sides().to_vec();
    let mut file = format!("format = 1\nshape = '{shape}'\n");
    for _ in 0..walls {
        let from = [0, 1].map(|axis| random.u64(0..sides[axis]));
        let (mut to, along) = (from, random.usize(0..2));
        to[along] = (from[along] + random.u64(1..12)).min(sides[along]);
        writeln!(file, "[[wall]]\nfrom = {from:?}\nto = {to:?}").unwrap();
    }
    parse_board(&(file + "[[forced]]\npieces = ['NCZ(4,1)(4,3)(5,1)(5,2)(5,3)(5,4)R']\nfrom = 'a1-e5'\nto = ['b1-f5']")).unwrap()
}

fn ones(shape: &str) -> Piece {
    let shape: Shape = shape.parse().unwrap();
    let mut mask = CellSet::empty(&shape).unwrap();
    for (x, y) in itertools::iproduct!(0..shape.sides()[0], 0..shape.sides()[1]) {
        mask.insert(&hyperreach::Cell::new([x, y])).unwrap();
    }
    Piece::from_mask(&mask, None).unwrap()
}

#[test]
fn many_leaps_past_walls_end_where_the_reference_says() {
    let random = &mut Rng::with_seed(3);
    for (shape, mask) in [("150x40", "21x15"), ("23x70", "51x9"), ("30x20x3", "13x13x3")] {
        let board = walled(shape, 14, random);
        let [leaps] = scattered(&mask.parse().unwrap(), [90], random);
        let [starts, blocked] = scattered(board.shape(), [4, 30], random);
        let board = board.with_blocked(blocked).unwrap();
        let pieces =
            [Piece::from_mask(&leaps, None).unwrap(), piece("NCZ(4,1)(4,3)(5,1)(5,2)(5,3)(5,4)R")];
        for (piece, mode) in itertools::iproduct!(pieces, [Mode::Exact, Mode::Within]) {
            let reach = Reach::new(board.clone(), piece).from_set(starts.clone()).mode(mode);
            let reach = reach.moves(if mode == Mode::Exact { 2 } else { 3 });
            let [expected, cpu, gpu] =
                ENGINES.each_ref().map(|on| last_cells(reach.clone(), on).unwrap());
            assert!(cpu == expected && gpu == expected, "{shape}, {mode}");
        }
    }
}

#[test]
fn a_long_wall_and_a_large_mask_fit_in_little_memory() {
    let file = "format = 1\nshape = '1000x1000'\n[[wall]]\nfrom = [0, 500]\nto = [990, 500]";
    let reach = Reach::new(parse_board(file).unwrap(), ones("301x301")).moves(1);
    let rows = reach.engine(ENGINES[1].clone().max_memory(64 << 20)).rows().unwrap();
    // From 499,499 the wall leaves the 151 ranks on this side of it.
    assert_eq!(rows[1].reached, 301 * 151);
}

#[test]
fn planning_asks_the_budget_and_can_be_stopped() {
    let board = walled("1000x1000", 4000, &mut Rng::with_seed(4));
    let reach = Reach::new(board, piece("(40,1)0(41,1)0")).moves(9);
    let small = ENGINES[1].clone().max_memory(16 << 20);
    assert_refused(reach.clone().engine(small).start().map(drop), "for the plan of a move");
    let cancel = Cancel::new();
    cancel.cancel();
    let stopped = reach.engine(Engine::default().cancel_on(cancel)).start();
    assert!(matches!(stopped, Err(Error::Cancelled)));
}

#[test]
fn a_pieces_steps_ask_the_budget_as_they_are_listed() {
    let reach = Reach::new(crate::board("2^11"), piece("hyperking")).moves(1);
    let small = ENGINES[1].clone().max_memory(8 << 20);
    assert_refused(reach.engine(small).start().map(drop), "for the piece's steps");
}
