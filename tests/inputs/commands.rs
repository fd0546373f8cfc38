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
    assert_eq!(row(&printed(&["pieces", "--board", keep]), "guard"), "guard 12 1");
}

#[test]
fn a_piece_is_described_and_drawn() {
    let text = printed(&["pieces", "mfW2cfF", "--color", "black"]);
    assert!(text.contains("1  (1) rides up to 2 steps, never to capture"), "{text}");
    assert!(text.ends_with("  . . o . .\n  . c m c .\n  . . m . .\n"), "{text}");
    let text = printed(&["pieces", "cannon"]);
    assert!(text.contains("4  (1) rides over one piece, only to capture"), "{text}");
    assert!(printed(&["pieces", "unicorn", "--axes", "3"]).contains("\n4 classes of cells"));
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

/// The count after one move, and what was said on the way.
fn first_move(line: &str) -> (u64, String) {
    let words = shlex::split(&format!("reach {line} --moves 1 --format json")).unwrap();
    let output = run(&words.iter().map(String::as_str).collect::<Vec<_>>());
    assert!(output.status.success(), "{output:?}");
    let json: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    (json["steps"][1]["reached"].as_u64().unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn reach_takes_first_moves_forward_axes_letters_and_men() {
    let xiangqi = "--fen rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR";
    for (line, reached, note) in [
        ("--board 8x8 --piece fWifD --unmoved", 2, ""),
        ("--board 8x8 --piece fWifD", 1, "only with --unmoved"),
        ("--board 8x8 --piece pawn --unmoved", 1, "--unmoved changes nothing"),
        ("--board 5^3 --piece mfWcfF --forward 1,2 --enemies 2,3,3", 3, ""),
        ("--board 5^3 --piece W --forward 1,2", 6, "--forward changes nothing"),
        ("--board 8x8 --piece N --from a1 --blocked c2,h8 --blocked b3", 0, ""),
        ("--board inf^2 --piece N --blocked '-2--1,*; 1,-2'", 3, ""),
        (&format!("{xiangqi} --from b1"), 3, "--letters says"),
        (&format!("{xiangqi} --from b1 --letters N=nN,C=mRcpR"), 2, ""),
        (&format!("{xiangqi} --from b8 --letters c=cannon"), 12, "taken as xiangqi's"),
        ("--board raumschach --from Bb1", 4, ""),
        ("--board raumschach --from Dc4", 2, ""),
        ("--board raumschach --from Bb1 --piece W", 1, ""),
        ("--board raumschach --piece R --color black", 12, ""),
    ] {
        let (count, said) = first_move(line);
        assert_eq!((count, said.contains(note)), (reached, true), "{line}: {said}");
        assert!(!note.is_empty() || !said.contains("note: ") || line.contains("raum"), "{said}");
    }
}

#[test]
fn the_first_file_of_cells_gives_the_board() {
    let maze = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/inputs/samples/maze.txt");
    assert_eq!(first_move(&format!("--blocked '{maze}' --piece R --from 0,0,0")).0, 4);
    assert_eq!(first_move(&format!("--from-file '{maze}' --piece 'G(9)'")).0, 0);
}

#[test]
fn attacks_are_printed_saved_and_drawn() {
    let table = printed(&["attacks", "--fen", "1k1/3/R1N"]);
    assert!(table.starts_with("white has 6 attacks, on 5 of the 9 cells of 3x3\n"), "{table}");
    assert!(
        table.ends_with(" 3   1  k1   .\n 2   2   .   .\n 1  R.   1  N1\n     a   b   c\n"),
        "{table}"
    );
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().to_str().unwrap();
    let csv =
        printed(&["attacks", "--fen", "r1N", "--color", "black", "--format", "csv", "--out", out]);
    assert_eq!(csv, "x0,x1,attackers,holds\n1,0,1,\n2,0,1,N\n");
    let array = std::fs::read(folder.path().join("counts.npy")).unwrap();
    assert!(array.ends_with(&[0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0]));
    assert!(folder.path().join("attacks.png").exists());
}
