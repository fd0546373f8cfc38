//! The commands that the manual shows still work.
//!
//! Those in `sh` blocks are run, each page in an empty folder. Those in `console` blocks, which are
//! slow or need files, and the examples in `--help`, must parse.

use std::fs;
use std::path::{Path, PathBuf};

use crate::folder::{BINARY, Folder, Ran};

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let entries =
        [root.into(), root.join("docs")].into_iter().flat_map(|path| fs::read_dir(path).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// The command lines of the page's blocks in this language.
fn commands(page: &Path, language: &str) -> Vec<String> {
    let text = fs::read_to_string(page).unwrap().replace("\\\n", " ");
    let blocks = text.split("```").skip(1).step_by(2).map(str::lines);
    let lines = blocks.filter_map(|mut lines| (lines.next() == Some(language)).then_some(lines));
    let prompt = if language == "console" { "$ " } else { "" };
    let commands = lines.flatten().filter_map(|line| line.trim_start().strip_prefix(prompt));
    commands.map(String::from).collect()
}

/// What follows the program's name, if the command is ours.
fn arguments(command: &str) -> Option<&str> {
    ["hyperreach ", "cargo run --release -- "].iter().find_map(|name| command.strip_prefix(name))
}

/// Has every option and value parsed, and then stops at `--help`.
fn parse(arguments: &str) -> Ran {
    let words = shlex::split(arguments).expect(arguments).into_iter();
    let own = words.take_while(|word| !["|", ">", "<", "&&"].contains(&word.as_str()));
    Ran::of(Folder::new().program(BINARY).args(own).arg("--help"))
}

#[test]
fn the_commands_in_sh_blocks_succeed() {
    let mut ran = 0;
    for page in pages() {
        let folder = Folder::new();
        for command in commands(&page, "sh") {
            let script = match arguments(&command) {
                Some(arguments) => format!("set -o pipefail; \"$0\" {arguments}"),
                // That is how a page makes a file for its later commands.
                None if command.starts_with("echo ") => command.clone(),
                None => continue,
            };
            let result = Ran::of(folder.program("bash").args(["-c", &script, BINARY]));
            assert_eq!(result.status, Some(0), "{}: {command}\n{}", page.display(), result.err);
            ran += 1;
        }
    }
    assert!(ran >= 10, "only {ran} commands were found");
}

#[test]
fn the_commands_in_console_blocks_parse() {
    parse("reach --board 8x8 --mode sometimes").refused("--mode");
    let commands: Vec<_> = pages().iter().flat_map(|page| commands(page, "console")).collect();
    let ours: Vec<_> = commands.iter().filter_map(|command| arguments(command)).collect();
    assert!(!ours.is_empty());
    for command in ours {
        assert_eq!(parse(command).err, "", "{command}");
    }
}

#[test]
fn every_command_has_examples_in_its_help_and_they_parse() {
    let help = |command: &str| Folder::new().run(&format!("{command} --help")).succeeded().out;
    let overview = help("");
    let listed = overview.lines().skip_while(|&line| line != "Commands:").skip(1);
    let names = listed.map_while(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help").chain([""]) {
        let help = help(name).replace("\\\n", " ");
        let examples: Vec<_> =
            help.lines().filter_map(|line| arguments(line.trim_start())).collect();
        assert!(!examples.is_empty(), "`{name} --help` has no example");
        for example in examples {
            assert_eq!(parse(example).err, "", "{example}");
        }
    }
}
