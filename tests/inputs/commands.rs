//! `hyperreach pieces` and `hyperreach boards`.

use std::process::{Command, Output};

use hyperreach::formats::{builtin_boards, parse_board};

fn run(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_hyperreach")).args(args).output().unwrap()
}

fn printed(args: &[&str]) -> String {
    let output = run(args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn pieces_are_listed_with_their_directions_on_so_many_axes() {
    let row = |list: &str, name: &str| {
        let row = list.lines().find(|line| line.starts_with(name)).unwrap();
        row.split_whitespace().take(3).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(row(&printed(&["pieces", "--axes", "6"]), "knight"), "knight N 120");
    assert_eq!(row(&printed(&["pieces", "--axes", "16"]), "hyperking"), "hyperking too many");
    let keep = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/samples/format-1.toml");
    assert_eq!(row(&printed(&["pieces", "--board", keep]), "guard"), "guard 12 the");
}

#[test]
fn a_piece_is_described_and_drawn() {
    let text = printed(&["pieces", "mfW2cfF", "--color", "black"]);
    assert!(text.contains("1  (1) rides up to 2 steps, never to capture"), "{text}");
    assert!(text.ends_with("  . . o . .\n  . c m c .\n  . . m . .\n"), "{text}");
    let text = printed(&["pieces", "(40,1,1)", "--axes", "16"]);
    assert!(text.contains("13,440  (40,1,1) leaps"), "{text}");
    assert!(printed(&["pieces", "frN", "--offsets"]).ends_with("\n2,1  leaps\n"));
}

#[test]
fn each_board_is_listed_and_prints_as_a_file_that_reads_back() {
    let list = printed(&["boards"]).split_whitespace().collect::<Vec<_>>().join(" ");
    for builtin in builtin_boards() {
        let board = parse_board(&printed(&["boards", builtin.name()])).unwrap();
        assert_eq!(board, builtin.board());
        let entry = format!("{} {} {}", builtin.name(), board.shape(), board.note().unwrap());
        assert!(list.contains(&entry), "{entry}");
    }
}

#[test]
fn an_unknown_name_exits_2_with_a_suggestion() {
    for (args, meant) in
        [(["pieces", "knigt"], "`knight`"), (["boards", "fibonaci7"], "`fibonacci-7`")]
    {
        let output = run(&args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8_lossy(&output.stderr).contains(meant), "{output:?}");
    }
}
