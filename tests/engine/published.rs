//! Published sequences and closed forms, which check the reference itself.

use hyperreach::{Cell, Mode};

use crate::{ENGINES, counts, counts_on, job};

#[test]
fn the_knight_on_an_unbounded_plane_follows_oeis_a118312_and_a018836() {
    let knight = job("41x41", "knight").moves(8);
    assert_eq!(counts(knight.clone()), [1, 8, 33, 76, 129, 196, 277, 372, 481]);
    assert_eq!(counts(knight.mode(Mode::Within)), [1, 9, 41, 109, 205, 325, 473, 649, 853]);
}

#[test]
fn the_knight_in_a_quarter_plane_follows_oeis_a098500() {
    let knight = job("20x20", "knight").from(Cell::new([0, 0])).mode(Mode::Within).moves(8);
    assert_eq!(counts(knight), [1, 3, 12, 32, 59, 91, 130, 176, 229]);
}

#[test]
fn the_zebra_follows_oeis_a297740() {
    let zebra = job("45x45", "zebra").mode(Mode::Within).moves(7);
    assert_eq!(counts(zebra), [1, 9, 41, 129, 321, 625, 997, 1413]);
}

/// The greatest distance between two cells, by the reference.
fn knight_diameter(side: u64, axes: u32) -> u64 {
    let cells = (0..side.pow(axes))
        .map(|index| (0..axes).map(|axis| index / side.pow(axis) % side).collect::<Vec<_>>());
    let distinct =
        cells.filter(|coords| coords.is_sorted() && coords.iter().all(|&x| 2 * x < side));
    let knight = job(&format!("{side}^{axes}"), "knight").mode(Mode::Within);
    distinct
        .map(|coords| {
            counts_on(&ENGINES[0], &knight.clone().from(Cell::new(coords))).len() as u64 - 2
        })
        .max()
        .unwrap()
}

#[test]
fn the_knights_diameters_follow_oeis_a232007_and_a359740() {
    for side in 5..=13 {
        assert_eq!(knight_diameter(side, 2), (2 * side).div_ceil(3));
    }
    for side in 4..=7 {
        assert_eq!(knight_diameter(side, 3), side);
    }
}

/// Knuth, "Leaper graphs" (1994).
#[test]
fn a_leaper_connects_a_board_just_when_knuth_says() {
    let coprime = |a: u64, b: u64| {
        (2..=a).all(|factor| !a.is_multiple_of(factor) || !b.is_multiple_of(factor))
    };
    for (r, s) in [(1, 1), (1, 2), (1, 3), (2, 3), (1, 4), (2, 4), (3, 4)] {
        for (m, n) in (2..=9).flat_map(|m| (m..=9).map(move |n| (m, n))) {
            let leaper = job(&format!("{m}x{n}"), &format!("({s},{r})")).mode(Mode::Within);
            let connects = counts_on(&ENGINES[0], &leaper).last() == Some(&(m * n));
            assert_eq!(
                connects,
                coprime(r + s, s - r) && n >= 2 * s && m >= r + s,
                "({r},{s}) on {m}x{n}"
            );
        }
    }
}

/// Oana and Chiru, AppliedMath 6(3):48.
#[test]
fn on_8_to_the_4_the_rook_has_28_moves_and_the_knight_129024_in_all() {
    assert_eq!(counts(job("8^4", "rook").mode(Mode::Within)), [1, 29, 323, 1695, 4096, 4096]);
    // One cell in each of the 16 mirror images.
    let cells = (0..256).map(|index| Cell::new([0, 2, 4, 6].map(|shift| index >> shift & 3)));
    let moves =
        cells.map(|cell| counts_on(&ENGINES[0], &job("8^4", "knight").from(cell).moves(1))[1]);
    assert_eq!(16 * moves.sum::<u64>(), 129_024);
}

#[test]
fn the_unicorns_of_raumschach_keep_to_30_or_35_cells() {
    let class = |start| {
        counts(job("5^3", "unicorn").from(Cell::new(start)).mode(Mode::Within)).pop().unwrap()
    };
    assert_eq!([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]].map(class), [35, 30, 30, 30]);
}

#[test]
fn a_rook_within_k_moves_changes_at_most_k_coordinates() {
    for (side, axes) in [(3u64, 7u64), (5, 4), (33, 2), (200, 1)] {
        let (mut expected, mut term) = (vec![1], 1);
        for changed in 1..=axes + 1 {
            term = term * (axes + 1 - changed) / changed * (side - 1);
            expected.push(expected[expected.len() - 1] + term);
        }
        assert_eq!(counts(job(&format!("{side}^{axes}"), "rook").mode(Mode::Within)), expected);
    }
}

#[test]
fn first_moves_on_an_open_board_follow_their_formulas() {
    for d in 1..=6u64 {
        let first_move = |piece| counts(job(&format!("5^{d}"), piece).moves(1))[1];
        assert_eq!(first_move("knight"), 4 * d * (d - 1));
        assert_eq!(first_move("king"), 2 * d * d);
        assert_eq!(first_move("hyperking"), 3u64.pow(d as u32) - 1);
        assert_eq!(first_move("bishop"), 2 * 2 * d * (d - 1));
        assert_eq!(first_move("queen"), 2 * 2 * d * d);
    }
}
