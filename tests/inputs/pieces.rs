//! The named pieces, and atoms on boards that they barely fit.

use std::collections::BTreeSet;

use hyperreach::{Board, Cell, CellSet, Color, Piece, Reach, Shape};
use itertools::Itertools;

use crate::{assert_moves, assert_refused, board, cells, one_move, piece, reference};

#[test]
fn named_pieces_have_the_directions_of_their_closed_forms() {
    for d in 1..=8usize {
        let count = |name| piece(name).directions(d).unwrap().len();
        assert_eq!(count("knight"), 4 * d * (d - 1));
        assert_eq!(count("bishop"), 2 * d * (d - 1));
        assert_eq!(count("rook"), 2 * d);
        assert_eq!(count("queen"), 2 * d * d);
        assert_eq!(count("king"), 2 * d * d);
        assert_eq!(count("hyperking"), 3usize.pow(d as u32) - 1);
        assert_eq!(count("unicorn"), 8 * (0..d).combinations(3).count());
        assert_eq!(count("balloon"), 16 * (0..d).combinations(4).count());
    }
}

#[test]
fn names_are_read_in_any_case_and_spacing() {
    for (typed, name) in [
        (" Knight ", "knight"),
        ("QUEEN", "queen"),
        ("Fibonacci pawn", "fibonacci-pawn"),
        ("night_rider", "nightrider"),
    ] {
        assert_eq!(piece(typed).to_string(), name);
    }
}

#[test]
fn a_misspelt_name_gets_a_suggestion() {
    for (typed, cause) in [
        ("knigt", "did you mean `knight`?"),
        ("Bihsop", "did you mean `bishop`?"),
        ("QUEEEN", "did you mean `queen`?"),
        ("nn", "did you mean `NN`?"),
        ("basilisk", "unknown piece `basilisk`; `hyperreach pieces`"),
        ("", "the piece is empty"),
    ] {
        assert_refused(typed.parse::<Piece>(), cause);
    }
}

#[test]
fn a_pawn_steps_to_open_cells_and_captures_only_enemies() {
    let mut enemies = CellSet::empty(board("8^3").shape()).unwrap();
    for cell in cells(&board("8^3"), "3,4,3 4,4,3 3,4,2 3,2,4 2,3,3") {
        enemies.insert(&cell).unwrap();
    }
    let board = board("8^3").with_enemies(enemies).unwrap();
    assert_moves(&board, piece("pawn"), "3,3,3", "4,4,3 3,4,2");
    assert_moves(&board, piece("pawn").with_color(Color::Black), "3,3,3", "3,2,3 3,2,4");
    assert_moves(&board, piece("fibonacci-pawn"), "3,3,3", "4,4,3 3,4,2 4,3,3 3,3,2 3,3,4");
}

#[test]
fn on_one_axis_a_pawn_has_no_forward() {
    assert_moves(&board("5"), piece("pawn"), "2", "");
    assert_moves(&board("5"), piece("fibonacci-pawn"), "2", "1 3");
}

/// One move of an atom, by trying every order of axes and every sign.
fn by_definition(
    atom: &[i64],
    range: usize,
    sides: &[u64],
    wrap: &[usize],
    from: &[u64],
) -> BTreeSet<Cell> {
    let mut reached = BTreeSet::new();
    let signs = || atom.iter().map(|&d| [d, -d]).multi_cartesian_product();
    for (axes, legs) in
        (0..sides.len()).permutations(atom.len()).cartesian_product(signs().collect_vec())
    {
        let step = |at: &Vec<u64>| {
            let mut at = at.clone();
            for (&axis, leg) in axes.iter().zip(&legs) {
                let (x, side) = (at[axis] as i64 + leg, sides[axis] as i64);
                at[axis] = (wrap.contains(&axis) || (0..side).contains(&x))
                    .then(|| x.rem_euclid(side))? as u64;
            }
            Some(at).filter(|at| at != from)
        };
        reached.extend(
            std::iter::successors(Some(from.to_vec()), step).skip(1).take(range).map(Cell::new),
        );
    }
    reached
}

#[test]
fn atoms_move_as_defined_on_narrow_and_wrapped_boards() {
    let mut random = fastrand::Rng::with_seed(3);
    for _ in 0..600 {
        let sides = (0..random.usize(1..=4)).map(|_| random.u64(1..=7)).collect_vec();
        let wrap = (0..sides.len()).filter(|_| random.bool()).collect_vec();
        let atom = (0..random.usize(1..=3)).map(|_| random.i64(1..=4)).collect_vec();
        let range = [1, 2, 3, 1000][random.usize(..4)];
        let from = Cell::new(sides.iter().map(|&side| random.u64(..side)).collect_vec());
        let board = Board::new(Shape::new(sides.clone()).unwrap()).with_wrap(&wrap).unwrap();
        let notation = format!("({}){range}", atom.iter().join(","));
        assert_eq!(
            one_move(&board, piece(&notation), &from.to_string()).unwrap(),
            by_definition(&atom, range, &sides, &wrap, from.coords()),
            "{notation} from {from} on {sides:?}, wrapped {wrap:?}"
        );
    }
}

#[test]
fn a_rook_on_a_torus_does_not_come_back() {
    let torus = board("8x8").with_wrap(&[0, 1]).unwrap();
    assert_eq!(one_move(&torus, piece("rook"), "d4").unwrap().len(), 14);
}

#[test]
fn too_many_moves_are_counted_and_refused() {
    let sixteen = format!("({})", (1..=16).join(","));
    for (shape, name, cause) in [
        ("2^16", "hyperking", "43,046,720 leaps on 2^16, and the limit is 200,000"),
        ("2^12", "hyperking", "531,440 leaps"),
        ("3^11", "balloon", "ride directions on 3^11, and the limit is 4,096"),
        // 16!/4! orders, and 2^16 signs.
        ("14^16", "(1,2,3,4,5,6,7,8,9,10,11,12,13,13,13,13)", "57,133,164,920,832,000 leaps"),
        // Each part alone is within the limit.
        ("4^16", "(1,1,1,1,1)(2,2,2,2,2)", "200,001 leaps"),
    ] {
        assert_refused(one_move(&board(shape), piece(name), "corner"), cause);
    }
    assert_refused(piece(&sixteen).directions(16), "1,371,195,958,099,968,000 leaps");
}

#[test]
fn only_the_moves_that_fit_count_against_the_limits() {
    let reached = |board: Board, name| one_move(&board, piece(name), "corner").unwrap().len();
    assert_eq!(reached(board("1^14x3x3"), "hyperking"), 3);
    assert_eq!(reached(board("2^16"), "(2,1,1,1,1,1,1,1)"), 0);
    // Its 5,280 directions have room for one step each, so they are leaps.
    assert_eq!(reached(board("2^11"), "balloon"), 330);
    // Both ways round a side of 2 are one move.
    let torus = board("2^12").with_wrap(&(0..12).collect_vec()).unwrap();
    assert_eq!(reached(torus, "hyperking"), 4095);
}

#[test]
fn a_joker_needs_pieces_to_imitate() {
    assert_refused("Joker".parse::<Piece>(), "that it imitates");
    assert_refused(Piece::joker(Vec::new()), "that it imitates");
    let joker = Piece::joker(vec![piece("rook")]).unwrap();
    assert_refused(Piece::joker(vec![joker]), "cannot imitate a joker");
}

#[test]
fn a_black_joker_imitates_a_black_pawn() {
    let joker = Piece::joker(vec![piece("pawn"); 2]).unwrap().with_color(Color::Black);
    let reached = crate::last_cells(Reach::new(board("8x8"), joker), reference()).unwrap();
    assert_eq!(reached.iter().collect_vec(), [Cell::new([3, 1])]);
}

#[test]
fn the_joker_of_any_value_has_every_orthodox_move() {
    let board = board("6^3");
    let orthodox = ["king", "queen", "rook", "bishop", "knight", "pawn"];
    let union = orthodox.iter().flat_map(|name| one_move(&board, piece(name), "center").unwrap());
    assert_eq!(one_move(&board, Piece::joker_any(), "center").unwrap(), union.collect());
}
