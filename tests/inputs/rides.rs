//! Limited and wrapped rides: the same cells as the reference finds, in few passes.

use fastrand::Rng;
use hyperreach::{Board, Reach};

use crate::{ENGINES, board, last_cells, piece, scattered};

/// Two moves from a few cells, with nothing in the way and then with obstacles.
fn check(open: &Board, typed: &str, random: &mut Rng) {
    let [starts, blocked, enemies] = scattered(open.shape(), [random.usize(1..4), 25, 25], random);
    let crowded = open.clone().with_blocked(blocked).unwrap().with_enemies(enemies).unwrap();
    for (board, moves) in [(open, 1), (&crowded, 1), (&crowded, 2)] {
        let reach = Reach::new(board.clone(), piece(typed)).from_set(starts.clone()).moves(moves);
        let [expected, cpu, gpu] =
            ENGINES.each_ref().map(|on| last_cells(reach.clone(), on).unwrap());
        assert!(cpu == expected && gpu == expected, "{typed} on {board:?} from {starts:?}");
    }
}

#[test]
fn limited_rides_end_at_their_range() {
    let random = &mut Rng::with_seed(1);
    for (shape, typed) in
        [("70x61", "Q9"), ("70x61", "Q13"), ("70x61", "Q59"), ("90x95", "N11"), ("20x21x22", "Q10")]
    {
        check(&board(shape), typed, random);
    }
}

#[test]
fn wrapped_rides_stop_before_their_start() {
    let random = &mut Rng::with_seed(2);
    for (shape, wrap, typed) in [
        ("40x40", &[0, 1][..], "Q"),
        ("40x40", &[0, 1], "frBfR"),
        ("33x66", &[0, 1], "QDD"),
        ("30x70", &[0], "Q"),
        ("70x70", &[0, 1], "NN"),
        ("17x17x17", &[0, 1, 2], "Q"),
        ("40x40", &[0, 1], "Q25"),
    ] {
        check(&board(shape).with_wrap(wrap).unwrap(), typed, random);
    }
}

#[test]
fn long_rides_take_as_many_passes_as_short_ones() {
    let passes = |side: u64, typed: &str, wrap: &[usize]| {
        let board = board(&format!("{side}^2")).with_wrap(wrap).unwrap();
        let off_centre = board.shape().parse_cell("1,2").unwrap();
        let reach = Reach::new(board, piece(typed)).from(off_centre).engine(ENGINES[1].clone());
        reach.plan().unwrap().passes.len()
    };
    assert!(passes(10_000, "Q9000", &[]) <= 8 * 5 + 2);
    assert!(passes(10_000, "Q", &[0, 1]) <= 4 * 5 + 5);
    assert_eq!(passes(10_000, "R", &[0, 1]), passes(10_000, "R", &[]));
}
