//! A folder of results loses nothing.

use std::fs;
use std::path::Path;

use hyperreach::render::ImageSet;
use hyperreach::{Error, Result};
use itertools::Itertools;
use tempfile::TempDir;

use crate::support::{Set, contents, hyperreach, options, reach, write};

fn knight(folder: &Path, moves: u32) -> Result<usize> {
    write(folder, reach("5x5x2", "knight").moves(moves), &options(|o| o.bare = true))
        .map(|written| written.files)
}

fn assert_refused_untouched(folder: &Path, cause: &str) {
    let before = contents(folder);
    let refusal = ImageSet::prepare(
        folder,
        reach("5x5", "rook").moves(3),
        &options(|o| o.every_section = true),
    );
    assert!(matches!(&refusal, Err(Error::Input(text)) if text.contains(cause)), "{refusal:?}");
    assert!(contents(folder) == before);
}

#[test]
fn a_rerun_leaves_none_of_the_earlier_files_and_all_of_the_users() {
    let set = Set::of(reach("5x5x2", "knight").moves(6), &options(|o| o.every_section = true));
    let folder = set.folder.path();
    for name in ["notes.txt", "move-009.png", "move-005.png"] {
        fs::write(folder.join(name), "mine").unwrap();
    }
    knight(folder, 1).unwrap();

    let fresh = TempDir::new().unwrap();
    knight(fresh.path(), 1).unwrap();
    let mut expected = contents(fresh.path());
    expected.extend(
        ["notes.txt", "move-009.png", "move-005.png"].map(|name| (name.into(), b"mine".into())),
    );
    assert_eq!(contents(folder).keys().collect_vec(), expected.keys().collect_vec());
    assert!(contents(folder) == expected);
}

#[test]
fn somebody_elses_file_under_a_needed_name_is_refused_before_the_work() {
    for name in ["index.html", "manifest.json", "move-003.png", "animation.png", "sections"] {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(name), "{}").unwrap();
        assert_refused_untouched(folder.path(), &format!("{name} is in the way"));
    }
}

#[test]
fn a_file_edited_since_it_was_written_is_no_longer_ours() {
    let folder = TempDir::new().unwrap();
    knight(folder.path(), 1).unwrap();
    let counts = folder.path().join("counts.csv");
    fs::write(&counts, fs::read_to_string(&counts).unwrap().replace("move", "MOVE")).unwrap();
    assert_refused_untouched(folder.path(), "counts.csv is in the way");
}

#[test]
fn a_file_that_appears_during_the_run_is_kept() {
    let folder = TempDir::new().unwrap();
    let (reach, mut images) =
        ImageSet::prepare(&folder, reach("5x5", "rook"), &options(|_| {})).unwrap();
    let mut run = reach.start().unwrap();
    let row = run.next().unwrap().unwrap();
    images.record(&mut run, &row).unwrap();
    fs::write(folder.path().join("index.html"), "mine").unwrap();
    assert!(images.finish(&mut run).is_err());
    assert_eq!(contents(folder.path()), [("index.html".into(), b"mine".into())].into());
}

#[test]
fn a_manifest_cannot_claim_a_file_outside_its_folder() {
    let outer = TempDir::new().unwrap();
    let folder = outer.path().join("set");
    knight(&folder, 2).unwrap();
    fs::rename(folder.join("move-002.png"), outer.path().join("kept.png")).unwrap();
    let manifest = folder.join("manifest.json");
    fs::write(
        &manifest,
        fs::read_to_string(&manifest).unwrap().replace("move-002.png", "../kept.png"),
    )
    .unwrap();
    knight(&folder, 1).unwrap();
    assert!(outer.path().join("kept.png").exists());
}

#[test]
fn an_unfinished_set_leaves_the_earlier_one_and_bars_a_second_run_meanwhile() {
    let folder = TempDir::new().unwrap();
    knight(folder.path(), 3).unwrap();
    let before = contents(folder.path());
    let (reach, mut images) =
        ImageSet::prepare(&folder, reach("9x9", "rook"), &options(|_| {})).unwrap();
    let mut run = reach.start().unwrap();
    let row = run.next().unwrap().unwrap();
    images.record(&mut run, &row).unwrap();
    assert!(knight(folder.path(), 1).unwrap_err().to_string().contains("another run"));
    drop(images);
    assert!(contents(folder.path()) == before);
}

#[test]
fn what_a_killed_run_left_is_cleared() {
    let folder = TempDir::new().unwrap();
    let stage = folder.path().join(".hyperreach-pending");
    fs::create_dir(&stage).unwrap();
    fs::write(stage.join(".tmp123456"), "half a frame").unwrap();
    assert_eq!(knight(folder.path(), 1).unwrap(), contents(folder.path()).len());
}

#[test]
fn a_set_does_not_replace_a_study() {
    let folder = TempDir::new().unwrap();
    hyperreach(folder.path(), "study --dims 2 --no-images --out .").success();
    assert_refused_untouched(folder.path(), "holds an earlier study");
}

#[test]
fn a_place_that_cannot_be_a_folder_is_found_before_any_row() {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("file"), "mine").unwrap();
    for command in [
        "reach --board 8x8 --piece rook --out file",
        "reach --board 8x8 --piece rook --out file/set",
        "study --out file",
    ] {
        hyperreach(folder.path(), command).code(2).stdout("");
    }
    assert_eq!(contents(folder.path()), [("file".into(), b"mine".into())].into());
}

/// A limit on a file's size makes a write fail as it does on a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_earlier_set() {
    let folder = TempDir::new().unwrap();
    knight(folder.path(), 3).unwrap();
    let before = contents(folder.path());
    let script = r#"trap "" XFSZ; ulimit -f 8; exec "$0" reach --board 8^4 --piece knight --out ."#;
    let mut shell = assert_cmd::Command::new("sh");
    let run = shell
        .current_dir(&folder)
        .args(["-c", script, env!("CARGO_BIN_EXE_hyperreach")])
        .assert()
        .code(1);
    assert!(String::from_utf8_lossy(&run.get_output().stderr).contains("cannot write"));
    assert!(contents(folder.path()) == before);
}
