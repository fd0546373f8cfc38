//! What the last release offered still works: its API, flags, output fields and files.
//!
//! `make.sh` had that release's binary write `kept/`.

#![cfg(feature = "cli")]

#[rustfmt::skip]
mod api;
mod commands;
mod files;

use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

fn kept() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/kept")
}

/// What the binary prints in `folder`. It must succeed.
fn hyperreach(folder: &Path, arguments: &str) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hyperreach"));
    let ran = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    assert!(ran.status.success(), "{arguments}: {}", String::from_utf8_lossy(&ran.stderr));
    String::from_utf8(ran.stdout).unwrap()
}

/// Where `now` lacks a field of `then`, or gives it another value. Under the `varying` keys only
/// the fields have to be there.
fn losses(then: &Value, now: &Value, varying: &[&str]) -> Vec<String> {
    fn compare(then: &Value, now: &Value, varying: &[&str], exact: bool) -> Vec<String> {
        let inside = |key: String, then, now: Option<&Value>| {
            let exact = exact && !varying.contains(&key.as_str());
            let found = now.map(|now| compare(then, now, varying, exact));
            let found = found.unwrap_or_else(|| vec![" is gone".into()]);
            found.into_iter().map(move |loss| format!("/{key}{loss}"))
        };
        match (then, now) {
            (Value::Object(then), Value::Object(now)) => then
                .iter()
                .flat_map(|(key, then)| inside(key.clone(), then, now.get(key)))
                .collect(),
            (Value::Array(then), Value::Array(now)) if then.len() == now.len() || !exact => {
                let pairs = then.iter().zip(now).enumerate();
                pairs
                    .flat_map(|(at, (then, now))| inside(at.to_string(), then, Some(now)))
                    .collect()
            }
            _ if then == now => Vec::new(),
            _ if !exact && std::mem::discriminant(then) == std::mem::discriminant(now) => {
                Vec::new()
            }
            _ => vec![format!(" was {then}, and is {now}")],
        }
    }
    compare(then, now, varying, true)
}

#[test]
fn a_lost_or_changed_field_is_noticed_and_a_new_one_is_not() {
    let then = serde_json::json!({"a": [{"b": 1}], "time": {"c": 2, "d": 3}});
    let now = serde_json::json!({"a": [{"b": 2, "e": 0}], "time": {"c": 9}});
    assert_eq!(losses(&then, &now, &["time"]), ["/a/0/b was 1, and is 2", "/time/d is gone"]);
}
