//! Men that a board file places, and Raumschach.

use hyperreach::formats::parse_board;
use hyperreach::{Board, Color, Reach};

use crate::{ENGINES, assert_moves, assert_refused, board, one_move, piece};

#[track_caller]
fn assert_man(board: &Board, cell: &str, name: &str, expected: &str) {
    let at = board.shape().parse_cell(cell).unwrap();
    let piece = board.piece_of(board.man_at(&at).unwrap()).unwrap();
    assert_eq!(piece.to_string(), name);
    let (board, piece) = board.clone().take(&at, piece).unwrap();
    assert_moves(&board, piece, cell, expected);
}

#[test]
fn raumschach_has_its_army_and_its_cell_names() {
    let game = board("raumschach");
    assert_eq!(game.men().len(), 40);
    assert_man(&game, "Ac2", "pawn", "Ac3");
    assert_man(&game, "Bc2", "pawn", "Bc3 Cc2");
    assert_man(&game, "Dc4", "pawn", "Dc3 Cc4");
    assert_man(&game, "Bb1", "unicorn", "Ca2 Cc2 Dd3 Ee4");
    assert_man(&game, "Ac1", "king", "");
    // Each side is the other, turned about the centre.
    for man in game.men() {
        let opposite =
            hyperreach::Cell::new(man.cell().coords().iter().map(|x| 4 - x).collect::<Vec<_>>());
        let other = game.man_at(&opposite).unwrap();
        assert!(other.color() != man.color() && other.letter().eq_ignore_ascii_case(&man.letter()));
    }
    assert_eq!(game.cell_name(&game.shape().parse_cell("1,0,3").unwrap()), "Db1");
}

#[test]
fn raumschachs_queen_has_52_moves_from_the_centre_and_its_pawn_five_captures() {
    let game = board("raumschach");
    assert_eq!(one_move(&board("5^3"), game.piece("queen").unwrap(), "Cc3").unwrap().len(), 52);
    let crowded = board("5^3").with_enemy_cells("*,*,*").unwrap();
    assert_moves(&crowded, game.piece("pawn").unwrap(), "Cc3", "Cb4 Cd4 Db3 Dd3 Dc4");
}

#[test]
fn a_piece_that_is_no_man_finds_its_own_side_in_the_way() {
    let file = "format = 1\nshape = '7'\n[men]\nP = ['1']\np = ['4']";
    for (color, reached) in [(Color::White, [3, 4]), (Color::Black, [1, 3])] {
        let row = parse_board(file).unwrap();
        let start = row.shape().parse_cell("2").unwrap();
        let reach = Reach::new(row, piece("rook").with_color(color)).from(start).moves(1);
        for engine in &*ENGINES {
            let cells = crate::last_cells(reach.clone(), engine).unwrap();
            let cells: Vec<_> = cells.iter().map(|cell| cell.coords()[0]).collect();
            assert_eq!(cells, reached);
        }
    }
}

#[test]
fn men_cost_nothing_on_a_huge_board() {
    let file =
        "format = 1\nshape = '1000^6'\n[letters]\nX = 'W'\n[men]\nx = ['0-19, 0-19, 0, 0, 0, 0']";
    assert_eq!(parse_board(file).unwrap().men().len(), 400);
}

#[test]
fn a_fault_among_the_men_names_its_line() {
    for (rest, cause) in [
        ("[men]\nK = ['a1']\nq = ['a1-b1']", "line 6: a man cannot stand on 0,0"),
        ("[men]\nK = ['h8']", "line 5: a man cannot stand on 7,7"),
        ("[men]\nKing = ['a1']", "line 5: `King` is not a man's letter"),
        ("[men]\nK = ['i1']", "line 5: cell `i1` is off the board"),
        ("[letters]\nC = 'canon'", "line 5: unknown piece `canon`"),
        ("[letters]\nC = 'R'\nc = 'B'", "line 6: `C` is given twice"),
        ("forward = [2]", "line 4: axis 2 cannot be forward"),
        ("[men]\nenemies = ['a1']", "line 5: `enemies` belongs above the first [table]"),
        ("[pieces]\nwrap = [0]", "line 5: `wrap` belongs above"),
        ("[pieces]\nenemies = ['a1']", "line 5: `enemies` belongs above"),
        ("[[wall]]\nfrom = [1, 0]\nto = [1, 1]\nwrap = [0]", "line 7: `wrap` belongs above"),
    ] {
        let file = format!("format = 1\nshape = '8x8'\nblocked = ['h8']\n{rest}");
        assert_refused(parse_board(&file), cause);
    }
    assert_refused(parse_board("format = 1\n[pieces]\nshape = '8x8'"), "`shape` belongs above");
    assert_refused(
        parse_board("format = 1\nshape = '8xinf'"),
        "line 2: a board file's board needs an end",
    );
    let crowd = "format = 1\nshape = '1000^6'\n[men]\nP = ['*,*,*,*,*,*']";
    assert_refused(parse_board(crowd), "at most 65,536 men");
}
