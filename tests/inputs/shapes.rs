//! Shapes and cells as people type them.

use hyperreach::formats::open_board;
use hyperreach::{Cell, CellSet, Shape};

use crate::{assert_refused, board};

#[test]
fn shapes_are_read_as_people_type_them() {
    let cases: [(&str, &[u64]); 11] = [
        ("8X8", &[8, 8]),
        ("8×8", &[8, 8]),
        ("8*8", &[8, 8]),
        ("8**5", &[8; 5]),
        (" 9 x 8 x 5 ", &[9, 8, 5]),
        ("8 ^ 2x3", &[8, 8, 3]),
        ("\u{feff}8x8\r\n", &[8, 8]),
        ("1", &[1]),
        ("2^16", &[2; 16]),
        ("F10xL7", &[55, 29]),
        ("f1xF2xl0xL1xF6^2", &[1, 1, 2, 1, 8, 8]),
    ];
    for (typed, sides) in cases {
        assert_eq!(board(typed).shape().sides(), sides, "{typed:?}");
    }
}

#[test]
fn a_shape_is_printed_as_it_can_be_typed() {
    for text in ["8", "8x8", "32^6", "9x8x5", "8^4x3", "1x1x32^6"] {
        assert_eq!(board(text).shape().to_string(), text);
    }
}

#[test]
fn a_bad_shape_is_refused_with_its_cause() {
    for (typed, cause) in [
        ("", "a side is missing"),
        ("8x", "a side is missing"),
        ("8 8", "`8 8` is not a side"),
        ("8x-1", "`-1` is not a side"),
        ("8.5x8", "`8.5` is not a side"),
        ("8x0", "axis 1 has length 0"),
        ("F0", "axis 0 has length 0"),
        ("8^0", "number of axes"),
        ("2^17", "at most 16 axes"),
        ("2^99999999999999999999999", "at most 16 axes"),
        ("1000^9", "2^62 cells"),
        ("4294967296x4294967296", "2^62 cells"),
        ("99999999999999999999999", "2^62 cells"),
        ("F99999999999", "2^62 cells"),
        ("fibonaci-2", "did you mean `fibonacci-2`?"),
        ("fibonacci-10", "`hyperreach boards`"),
        ("missing.toml", "cannot read missing.toml"),
    ] {
        assert_refused(open_board(typed), cause);
    }
}

#[test]
fn cells_are_read_as_people_type_them() {
    let shape: Shape = "8x8".parse().unwrap();
    for typed in ["3,3", "(3, 3)", "[3, 3]", "3 3", " 3 ,3, ", "d4", "D4", "center", "Centre"] {
        assert_eq!(shape.parse_cell(typed).unwrap(), Cell::new([3, 3]), "{typed}");
    }
    assert_eq!(shape.parse_cell("corner").unwrap(), Cell::new([0, 0]));
    assert_eq!(board("30x12").shape().parse_cell("z12").unwrap(), Cell::new([25, 11]));
    assert_eq!(board("9x2x1").shape().center(), Cell::new([4, 0, 0]));
}

#[test]
fn a_bad_cell_is_refused_with_its_cause() {
    for (shape, typed, cause) in [
        ("8x8", "8,0", "axis 0 runs from 0 to 7"),
        ("8x8", "0,99999999999999999999999", "axis 1 runs from 0 to 7"),
        ("8x8", "1,2,3", "gives 3 axes, and the board 8x8 has 2"),
        ("8x8", "i1", "a1 to h8"),
        ("8x8", "a0", "a1 to h8"),
        ("8^3", "d4", "needs a 2-D board"),
        ("8x8", "-1,0", "whole numbers from 0"),
        ("8x8", "1,,2", "whole numbers from 0"),
        ("8x8", "é4", "whole numbers from 0"),
    ] {
        assert_refused(board(shape).shape().parse_cell(typed), cause);
    }
}

#[test]
fn a_set_gives_back_its_cells_with_axis_0_fastest() {
    let mut set = CellSet::empty(board("33x5x3").shape()).unwrap();
    let cells = [[0, 0, 0], [30, 1, 0], [31, 1, 0], [0, 0, 1], [32, 4, 2]].map(Cell::new);
    cells.iter().rev().for_each(|cell| set.insert(cell).unwrap());
    assert_eq!(set.iter().collect::<Vec<_>>(), cells);
    assert_eq!(set.count(), 5);
    // Its flat index is that of 30,1,0.
    assert!(!set.contains(&Cell::new([63, 0, 0])));
    assert_refused(set.insert(&Cell::new([33, 0, 0])), "off the board");
}

#[test]
fn a_set_too_large_for_any_machine_is_refused() {
    assert_refused(CellSet::empty(board("2147483648x2147483648").shape()), "512.0 PiB");
}

#[test]
fn cells_that_contradict_the_board_are_refused() {
    let mut set = CellSet::empty(board("9x8").shape()).unwrap();
    set.insert(&Cell::new([8, 7])).unwrap();
    assert_refused(board("8x9").with_blocked(set.clone()), "shape 9x8, and the board 8x9");
    let blocked = board("9x8").with_blocked(set.clone()).unwrap();
    assert_refused(blocked.with_enemies(set), "8,7 is both blocked and an enemy");
    assert_refused(board("9x8").with_wrap(&[2]), "axes of 9x8 are 0 to 1");
}
