//! Boards past the 32-bit marks. They take minutes and 2 GiB on a software adapter:
//! `cargo test --release --test engine -- --ignored`.

use hyperreach::{Cell, Mode, Span, View};

use crate::{ENGINES, counts_on, job};

#[test]
#[ignore = "needs 2 GiB"]
fn counts_and_pixels_pass_two_to_the_32() {
    let (side, cells) = (1700, 1700u64.pow(3));
    assert!(cells > 1 << 32);
    for engine in &ENGINES[1..] {
        let rook = job("1700^3", "rook")
            .symmetry(false)
            .from(Cell::new([side - 1; 3]))
            .mode(Mode::Within)
            .moves(3);
        let mut run = rook.engine(engine.clone()).start().unwrap();
        let counts: Vec<_> = run.by_ref().map(|row| row.unwrap().reached).collect();
        assert_eq!(counts, [1, 1 + 3 * (side - 1), cells - (side - 1).pow(3), cells]);
        let whole = View::new(run.board().shape(), vec![Span::summed(side); 3]).unwrap();
        assert_eq!(run.project(&whole).unwrap(), [cells]);
    }
}

#[test]
#[ignore = "needs 2 GiB"]
fn the_far_corner_of_a_huge_board_is_like_that_of_a_small_one() {
    for sides in [&[70_000, 70_000][..], &[200, 200, 200, 200, 3], &[2, 2_200_000_000], &[41; 6]] {
        let from_far_corner = |sides: &[u64]| {
            let shape: Vec<_> = sides.iter().map(u64::to_string).collect();
            let corner: Vec<_> = sides.iter().map(|side| side - 1).collect();
            job(&shape.join("x"), "knight").from(Cell::new(corner)).moves(3).symmetry(false)
        };
        let small: Vec<_> = sides.iter().map(|&side| side.min(7)).collect();
        let expected = counts_on(&ENGINES[0], &from_far_corner(&small));
        for engine in &ENGINES[1..] {
            assert_eq!(counts_on(engine, &from_far_corner(sides)), expected, "{sides:?}");
        }
    }
}
