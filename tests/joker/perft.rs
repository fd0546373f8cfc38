//! Move counts against other implementations'.

use hyperreach::joker::{Position, Reading};
use hyperreach::{Cancel, Error};

use crate::position;

fn nodes(position: &Position, depth: u32) -> u64 {
    position.perft(depth, &Cancel::default()).unwrap().nodes
}

/// The six positions of the Chess Programming Wiki's "Perft Results".
#[test]
fn orthodox_counts_are_the_published_ones() {
    #[rustfmt::skip]
    let published = [
        (Position::START_8X8, 5, 4_865_609),
        ("r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -", 4, 4_085_603),
        ("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1", 5, 674_624),
        ("r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", 4, 422_333),
        ("rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8", 4, 2_103_487),
        ("r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10", 4, 3_894_594),
    ];
    for (fen, depth, count) in published {
        assert_eq!(nodes(&position(fen), depth), count, "{fen}");
    }
}

/// Counted by a separate implementation of the same rulings, as [inventor, engine].
#[test]
fn joker_counts_match_an_independent_implementation() {
    #[rustfmt::skip]
    let counted = [
        (Position::START_9X8, 4, [298_809; 2]),
        (Position::START_9X9, 4, [299_773; 2]),
        ("4k4/9/6j2/9/9/2J6/9/4K4 w - - 0 1 NB", 4, [25_011; 2]),
        ("4k4/9/9/9/4j4/9/9/R3K3R w KQ - 0 1 KR", 4, [25_322, 37_330]),
        ("4k4/9/9/9/9/9/3j5/R3K3R w KQ - 0 1 KN", 3, [9_754, 9_763]),
        ("k1r1n1J2/3J5/9/9/9/9/7J1/K8 w - - 0 1 PK", 4, [35_980; 2]),
        ("1n2k4/P8/9/9/9/4j4/9/4K4 w - - 0 1 --", 4, [13_695; 2]),
        ("4k4/9/9/2JpP4/9/9/6j2/K8 w - d6 0 2 PN", 4, [9_432; 2]),
    ];
    for (fen, depth, counts) in counted {
        let found = [Reading::Inventor, Reading::Engine]
            .map(|reading| nodes(&position(fen).with_reading(reading), depth));
        assert_eq!(found, counts, "{fen}");
    }
}

#[test]
fn the_largest_board_has_moves_in_every_corner() {
    let quiet = position(&format!("N7k6N/{}K14R w", "16/".repeat(14)));
    assert_eq!(nodes(&quiet, 1), 2 + 2 + 3 + 14 + 14);
}

#[test]
fn depth_zero_is_one_node_and_great_depths_are_refused() {
    let start = position(Position::START_9X8);
    assert_eq!(nodes(&start, 0), 1);
    let refused = start.perft(65, &Cancel::default());
    assert!(matches!(refused, Err(Error::Limit(_))));
}

#[test]
fn a_cancelled_count_stops() {
    let cancel = Cancel::default();
    cancel.cancel();
    let stopped = position(Position::START_9X8).perft(20, &cancel);
    assert!(matches!(stopped, Err(Error::Cancelled)));
}
