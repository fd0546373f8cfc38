//! Obstacles as people have them: typed cells, text mazes and pictures.

use std::collections::BTreeSet;

use hyperreach::formats::{read_cells, read_mask};
use hyperreach::{Board, Cell, CellSet, Engine, Reach, Result};

use crate::{assert_refused, board, cells, last_cells, piece, reference};

/// The cells that a typed list makes enemies, as a piece that only captures finds them.
fn typed(shape: &str, list: &str) -> Result<BTreeSet<Cell>> {
    let board = board(shape).with_enemy_cells(list)?;
    let mut all = CellSet::empty(board.shape())?;
    let sides = board.shape().sides().iter().map(|&side| 0..side);
    itertools::Itertools::multi_cartesian_product(sides)
        .try_for_each(|at| all.insert(&Cell::new(at)))?;
    Ok(last_cells(Reach::new(board, piece("cW")).from_set(all).moves(1), reference())?
        .iter()
        .collect())
}

fn saved(bytes: impl AsRef<[u8]>, shape: Option<&str>) -> Result<CellSet> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    read_cells(&file, shape.map(board).as_ref().map(Board::shape), &Engine::default())
}

#[track_caller]
fn assert_cells(set: Result<CellSet>, shape: &str, expected: &str) {
    let (set, board) = (set.unwrap(), board(shape));
    assert_eq!((set.shape(), set.iter().collect()), (board.shape(), cells(&board, expected)));
}

#[test]
fn cells_are_typed_in_lists() {
    for (shape, list, expected) in [
        ("8x8", "c2,b3", "c2 b3"),
        ("8x8", " C2, B3; a1 - a2 center,", "c2 b3 a1 a2 d4"),
        ("8x8", "2,1", "c2"),
        ("8x8", "2 1", "c2"),
        ("8x8", "2, 1; 1,2 0,0", "c2 b3 a1"),
        ("8x8", "(2, 1), (1, 2)", "c2 b3"),
        ("8x8", "[[2, 1], [1, 2]]", "c2 b3"),
        ("8x8", "[(2, 1)]", "c2"),
        ("4x2x2", "2-3,*,1", "2,0,1 3,0,1 2,1,1 3,1,1"),
        ("4x2x2", "Ba1,d2", "0,0,1 3,1,0 3,1,1"),
        ("9", "1,5-6", "1 5 6"),
    ] {
        assert_eq!(typed(shape, list).unwrap(), cells(&board(shape), expected), "{list}");
    }
    for (list, cause) in [
        (" ; ", "is empty"),
        ("2,2,3", "gives 3 axes"),
        ("3-1,0", "runs backwards"),
        ("8,0", "off the board"),
        ("1,x", "needs a number"),
        (&"a1,".repeat(4097), "at most 4,096"),
    ] {
        assert_refused(typed("8x8", list), cause);
    }
}

#[test]
fn typed_cells_cost_nothing_on_a_huge_board() {
    let huge = board("1000^6").with_blocked_cells("1,2,3,4,5,6; *,*,7,*,*,*").unwrap();
    assert_refused(huge.with_enemy_cells("0,0,7,0,0,0"), "both blocked and an enemy");
}

#[test]
fn a_maze_is_read_the_same_however_it_is_written() {
    let utf16 =
        |text: &str| -> Vec<u8> { text.encode_utf16().flat_map(u16::to_le_bytes).collect() };
    for maze in [
        "#..\n..#\n".into(),
        "\u{feff}\r\n  # . .  \r\n  . . #\r\n\r\n".into(),
        "#..\r..#".into(),
        "#..\n\n..#\n\n".into(),
        "1,0,0\n0,0,1\n,,\n".into(),
        "1\t0\t0\n0\t0\t1".into(),
        "1.000e+00 0.000e+00 -0.0\n0.000e+00 0.000e+00 2.5".into(),
        "\"1\",\"0\",\"0\"\n\"0\",\"0\",\"1\"".into(),
        "█\n  █".into(),
        "XS.\n.EX".into(),
        utf16("\u{feff}#..\r\n..#\r\n"),
    ] {
        assert_cells(saved(&maze, None), "3x2", "a2 c1");
        assert_cells(saved(&maze, Some("3x2")), "3x2", "a2 c1");
    }
    assert_cells(saved("+-+\n|\n", Some("4x2")), "4x2", "a2 b2 c2 a1");
    assert_cells(saved("..#", Some("3")), "3", "2");
}

#[test]
fn a_maze_has_a_block_for_each_level() {
    let maze = "#.\n..\n\n \n..\n.#\n";
    assert_cells(saved(maze, None), "2x2x2", "0,1,0 1,0,1");
    assert_cells(saved(maze, Some("2x2x1x2")), "2x2x1x2", "0,1,0,0 1,0,0,1");
    assert_cells(saved("#.\n\n.#", Some("2x1x2")), "2x1x2", "0,0,0 1,0,1");
    assert_cells(saved(maze.replace('\n', "\n\n"), Some("2x2x2")), "2x2x2", "0,1,0 1,0,1");
}

#[test]
fn a_bad_maze_is_refused_with_its_line() {
    for (maze, shape, cause) in [
        ("#..\n\n.#", None, "line 3: this row has 2 cells, and the first has 3"),
        ("#.\n.?", None, "line 2: `?` is no sign"),
        ("#.\nx.", None, "line 2: `x` and `#` in one maze are ambiguous"),
        ("1. 0.", None, "ambiguous"),
        ("1.0 0.0\n1.0 n/a", None, "line 2: an entry is neither a number"),
        ("#.\n..\n\n..", None, "line 4: an empty line starts a level"),
        ("#.\n..\n..\n\n..\n..\n..", Some("2x2x3"), "shape is 2x3x2, and the board's is 2x2x3"),
        ("#.\n..", Some("8x8"), "the maze's shape is 2x2, and the board's is 8x8"),
        ("\n \n", None, "no rows"),
        ("GIF89a", None, "not a PNG"),
    ] {
        assert_refused(saved(maze, shape), cause);
    }
}

#[test]
fn files_of_cells_ask_the_engines_budget() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let small = || Engine::default().max_memory(1 << 20);
    std::fs::write(&file, format!("{}\n", ".".repeat(2000)).repeat(1000)).unwrap();
    assert_refused(read_cells(&file, None, &small()), "for a text maze");
    let cells = CellSet::empty(board("2500x2500").shape()).unwrap();
    hyperreach::formats::npy::write_cells(&cells, file.reopen().unwrap()).unwrap();
    assert_refused(read_mask(&file, &small()), "for a mask");
    let engine = small();
    let _first = read_cells(&file, None, &engine).unwrap();
    assert_refused(read_cells(&file, None, &engine), "for arrays");
}

#[cfg(feature = "pictures")]
#[test]
fn a_pictures_dark_pixels_are_marked() {
    use png::{BitDepth, ColorType};
    let png = |[width, height]: [u32; 2], color, depth, data: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(color);
        encoder.set_depth(depth);
        encoder.write_header().unwrap().write_image_data(data).unwrap();
        bytes
    };
    let (black, paper, clear) = ([20, 10, 30, 255], [250, 250, 240, 255], [0; 4]);
    let rgba = [black, paper, clear, clear, paper, black].concat();
    for picture in [
        png([3, 2], ColorType::Grayscale, BitDepth::One, &[0b0110_0000, 0b1100_0000]),
        png([3, 2], ColorType::Grayscale, BitDepth::Eight, &[0, 255, 200, 255, 255, 90]),
        png([3, 2], ColorType::Rgba, BitDepth::Eight, &rgba),
    ] {
        assert_cells(saved(&picture, None), "3x2", "a2 c1");
        assert_refused(saved(&picture, Some("2x3")), "the picture's shape is 3x2");
        assert_refused(saved(&picture[..picture.len() - 24], None), "PNG");
    }
    let doubled = png([6, 4], ColorType::Grayscale, BitDepth::One, &[0x3c, 0x3c, 0xf0, 0xf0]);
    assert_cells(saved(doubled, Some("3x2")), "3x2", "a2 c1");
    let red = png([1, 1], ColorType::Rgb, BitDepth::Eight, &[255, 0, 0]);
    assert_refused(saved(red, None), "the pixel at 0,0 is coloured");
}
