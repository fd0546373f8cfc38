//! Hoppers, lame leapers, first moves, directions on any number of axes, and names.

use hyperreach::{Board, CellSet, Classes, Color, Mode, Piece, Reach};

use crate::{ENGINES, assert_moves, assert_refused, board, cells, last_cells, piece};

fn set(board: &Board, list: &str) -> CellSet {
    let mut set = CellSet::empty(board.shape()).unwrap();
    cells(board, list).iter().for_each(|cell| set.insert(cell).unwrap());
    set
}

fn position(shape: &str, blocked: &str, enemies: &str) -> Board {
    let open = board(shape);
    let (blocked, enemies) = (set(&open, blocked), set(&open, enemies));
    open.with_blocked(blocked).unwrap().with_enemies(enemies).unwrap()
}

/// One move, on every back end.
#[track_caller]
fn assert_reach(board: &Board, typed: &str, from: &str, expected: &str) {
    let reach = Reach::new(board.clone(), piece(typed)).from_set(set(board, from)).moves(1);
    for engine in &*ENGINES {
        assert_eq!(last_cells(reach.clone(), engine).unwrap(), set(board, expected), "{typed}");
    }
}

fn offsets(piece: Piece, axes: usize) -> Vec<Vec<i64>> {
    piece.directions(axes).unwrap().iter().map(|way| way.offset().to_vec()).collect()
}

#[test]
fn a_hopper_passes_exactly_one_occupied_cell_and_its_range_counts_from_the_piece() {
    let row = position("10x1", "c1", "g1 i1");
    assert_reach(&row, "pR", "a1", "d1 e1 f1 g1");
    assert_reach(&row, "cannon", "a1", "b1 g1");
    assert_reach(&row, "pR4", "a1", "d1 e1");
    assert_reach(&row, "pR2", "a1", "");
    assert_reach(&row, "pR", "j1", "h1 g1");
    assert_reach(&board("10x1"), "pRgR", "a1", "");
}

#[test]
fn a_grasshopper_ends_just_past_the_first_occupied_cell() {
    let board = position("8x8", "d6 f6 g7 b4", "f4 g4 d1");
    assert_reach(&board, "grasshopper", "d4", "d7 g4 a4");
    assert_reach(&board, "gQ2", "d4", "");
    assert_reach(&board, "gNN", "b3", "");
    assert_reach(&board, "gNN", "b5", "f7");
}

#[test]
fn a_lame_leap_is_barred_by_a_cell_on_its_path() {
    let board = position("8x8", "d5", "e4");
    assert_reach(&board, "horse", "d4", "b3 b5 c2 e2");
    // (3,2) passes (1,0) and (2,1).
    assert_reach(&position("4x4", "c2", ""), "nZ", "a1", "c4");
    assert_reach(&position("4x4", "b2", ""), "nZ", "a1", "c4 d3");
    assert_reach(&position("8x1", "f1", ""), "nDD", "a1", "c1 e1");
    assert_reach(&position("3x2x2", "1,0,0", ""), "n(2,1,1)", "0,0,0 2,1,1", "0,0,0");
}

#[test]
fn a_horse_that_cannot_go_back_is_not_taken_to_swing_to_and_fro() {
    // b3 is reached from a1, and b2 then bars the way back.
    let board = position("2x3", "b2", "");
    for engine in &*ENGINES {
        let reach = Reach::new(board.clone(), piece("horse")).from_set(set(&board, "a1"));
        let rows = reach.moves(9).engine(engine.clone()).rows().unwrap();
        let counts: Vec<_> = rows.iter().map(|row| row.reached).collect();
        assert_eq!(counts, [1, 1, 0, 0, 0, 0, 0, 0, 0, 0]);
    }
}

#[test]
fn a_cannons_route_goes_over_its_screens() {
    let board = position("5x5", "b1 c3", "");
    let [from, to] = ["a1", "c5"].map(|cell| board.shape().parse_cell(cell).unwrap());
    let mut run = Reach::new(board, piece("pR")).from(from).to(to).start().unwrap();
    assert!(run.by_ref().all(|row| row.is_ok()));
    let route = run.route().unwrap().unwrap();
    assert_eq!(
        route.iter().map(|cell| cell.square().unwrap()).collect::<Vec<_>>(),
        ["a1", "c1", "c5"]
    );
}

#[test]
fn what_cannot_hop_or_be_lame_is_refused_by_name() {
    for (typed, cause) in [
        ("pW", "a hop needs a ride"),
        ("gN", "a hop needs a ride"),
        ("pnR", "only one of"),
        ("n(257)", "at most 256 cells"),
    ] {
        assert_refused(typed.parse::<Piece>(), cause);
    }
    let cylinder = board("8x8").with_wrap(&[0]).unwrap();
    for (typed, cause) in [("horse", "is a lame leaper"), ("cannon", "is a hopper")] {
        assert_refused(Reach::new(cylinder.clone(), piece(typed)).rows(), cause);
    }
}

#[test]
fn a_part_marked_i_serves_on_move_1_of_an_unmoved_piece() {
    let pawn = piece("fmWifmnD");
    let board = board("1x9");
    for engine in &*ENGINES {
        let after = |piece: &Piece, mode, moves| {
            let reach = Reach::new(board.clone(), piece.clone()).from_set(set(&board, "a2"));
            last_cells(reach.mode(mode).moves(moves), engine).unwrap()
        };
        let unmoved = pawn.clone().unmoved();
        assert_eq!(after(&pawn, Mode::Exact, 1), set(&board, "a3"));
        assert_eq!(after(&unmoved, Mode::Exact, 1), set(&board, "a3 a4"));
        assert_eq!(after(&unmoved, Mode::Exact, 5), set(&board, "a7 a8"));
        assert_eq!(after(&unmoved, Mode::Within, 2), set(&board, "a2 a3 a4 a5"));
        let joker = Piece::joker(vec![pawn.clone(), pawn.clone()]).unwrap().unmoved();
        assert_eq!(after(&joker, Mode::Exact, 2), set(&board, "a4 a5"));
    }
}

#[test]
fn on_k_and_q_the_sides_beside_f_or_b_are_the_two_straight_steps() {
    let board = board("8x8");
    assert_moves(&board, piece("fhNrlbK"), "d4", "b5 c6 e6 f5 c4 e4 c3 d3 e3");
    assert_moves(&board, piece("fsK"), "d4", "c4 e4 c5 d5 e5");
}

#[test]
fn prefixes_on_three_axes_go_by_the_forward_axes() {
    let upward = |typed| piece(typed).with_forward(&[1, 2]).unwrap();
    assert_eq!(offsets(piece("fW"), 3), [[0, 1, 0]]);
    assert_eq!(offsets(upward("fW").with_color(Color::Black), 3), [[0, -1, 0], [0, 0, -1]]);
    assert_eq!(offsets(upward("fF"), 3), [[-1, 0, 1], [-1, 1, 0], [0, 1, 1], [1, 0, 1], [1, 1, 0]]);
    assert_eq!(offsets(upward("sW"), 3), [[-1, 0, 0], [1, 0, 0]]);
    assert_eq!(offsets(upward("pawn"), 3), offsets(upward("mfWcfF"), 3));
    for (typed, count) in
        [("fN", 4), ("fhN", 8), ("vN", 8), ("sN", 8), ("frlR", 5), ("f(2,1,1)", 4)]
    {
        assert_eq!(offsets(piece(typed), 3).len(), count, "{typed}");
    }
    // The long leg goes forward, wherever the short one goes.
    assert!(offsets(upward("fN"), 3).contains(&vec![0, 2, -1]));
    assert!(!offsets(upward("fhN"), 3).contains(&vec![0, 2, -1]));
    assert_eq!(offsets(piece("fW").with_forward(&[0]).unwrap(), 2), [[1, 0]]);
    assert_refused(piece("lW").directions(3), "left and right");
    assert_refused(upward("fW").directions(2), "axis 2 cannot be forward");
}

#[test]
fn forward_keeps_its_sign_round_a_wrapped_axis() {
    let torus = board("1x3x1").with_wrap(&[1]).unwrap();
    assert_moves(&torus, piece("fD"), "0,0,0", "0,2,0");
}

#[test]
fn names_have_aliases_and_say_which_piece_they_took() {
    for (name, notation) in [
        ("princess", "BN"),
        ("Empress", "RN"),
        ("commoner", "K"),
        ("mann", "K"),
        ("wildebeest", "NC"),
        ("gold general", "WfF"),
        ("knight+bishop", "BN"),
        ("rook + F", "RF"),
        ("pawn+N", "mfWcfFN"),
        ("hyperqueen", "Q(1,1,1)0"),
        ("mANN", "mA NN"),
    ] {
        assert_eq!(piece(name).directions(3).unwrap(), piece(notation).directions(3).unwrap());
    }
    assert!(piece("elephant+W").notes()[0].contains("xiangqi"));
    assert!(piece("alfil").notes().is_empty());
    for named in Piece::named() {
        for alias in named.aliases() {
            assert_eq!(offsets(piece(alias), 2), offsets(named.piece(), 2), "{alias}");
        }
    }
}

#[test]
fn a_piece_can_be_given_a_name() {
    let wizard = piece("my wizard = FC");
    assert_eq!(
        (wizard.to_string(), offsets(wizard, 2)),
        ("my wizard".into(), offsets(piece("FC"), 2))
    );
    for (typed, cause) in [
        ("../x=N", "cannot name a piece"),
        ("joker=N", "is taken"),
        ("x=", "the piece is empty"),
        ("knight+", "on each side of `+`"),
        ("knight+bishp", "did you mean `bishop`"),
    ] {
        assert_refused(typed.parse::<Piece>(), cause);
    }
}

#[test]
fn a_piece_splits_the_lattice_into_classes() {
    for (typed, axes, count) in [
        ("knight", 6, 1),
        ("bishop", 16, 2),
        ("dabbaba", 3, 8),
        ("alfil", 2, 8),
        ("camel", 2, 2),
        ("tripper", 2, 18),
        ("(6,4)", 2, 4),
        ("unicorn", 3, 4),
        ("unicorn", 4, 1),
        ("mFcW", 2, 2),
    ] {
        assert_eq!(piece(typed).classes(axes).unwrap(), Classes::Count(count), "{typed}");
    }
    assert_eq!(piece("pawn").classes(2).unwrap(), Classes::Endless);
    assert_eq!(piece("grasshopper").classes(2).unwrap(), Classes::Endless);
    assert_eq!(piece("(1000000)").classes(16).unwrap(), Classes::TooMany);
}
