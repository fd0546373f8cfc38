//! The release's commands give the same answers, and its flags are still there.

use std::fs;

use itertools::Itertools;
use serde_json::Value;

use crate::{hyperreach, kept, losses};

#[test]
fn every_field_of_every_answer_is_as_it_was() {
    let answers = fs::read_to_string(kept().join("answers.jsonl")).unwrap();
    for (command, then) in include_str!("commands.txt").lines().zip_eq(answers.lines()) {
        let now = hyperreach(&kept(), &format!("{command} --format json"));
        let [then, now] = [then, &now].map(|text| serde_json::from_str::<Value>(text).unwrap());
        // Times, wording, and the choice among equally long mates may change.
        let varying = ["version", "note", "evidence", "position", "machine", "rows"];
        assert_eq!(losses(&then, &now, &varying), [""; 0], "{command}");
    }
}

#[test]
fn every_flag_is_still_offered() {
    let listed = fs::read_to_string(kept().join("flags.txt")).unwrap();
    let flags = listed.lines().map(|line| line.rsplit_once(' ').unwrap()).into_group_map();
    assert!(flags["reach"].contains(&"--board"));
    for (command, flags) in flags {
        let help = hyperreach(&kept(), &format!("{command} --help"));
        for flag in flags {
            assert!(help.split([' ', '\n', ',', ']']).contains(&flag), "{command} {flag}");
        }
    }
}
