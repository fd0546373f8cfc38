//! How a command ends: its message on stderr, and its exit status.

use std::cell::RefCell;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::builder::styling::AnsiColor;
use clap::error::ErrorKind;
use hyperreach::Error;
use itertools::Itertools;

const BAD_INPUT: u8 = 2;
pub const INTERRUPTED: u8 = 130;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Job(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Stdout(#[from] io::Error),
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::Stdout(error.into())
    }
}

thread_local! {
    /// This thread's notes, while they are being collected.
    static NOTES: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// Gives the notes and warnings of `work`, in place of printing anything that it tells.
#[cfg_attr(feature = "cli", expect(dead_code, reason = "the Python package includes this file"))]
pub fn collecting<T>(work: impl FnOnce() -> T) -> (T, Vec<String>) {
    NOTES.set(Some(Vec::new()));
    (work(), NOTES.take().unwrap_or_default())
}

/// Prints a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(label: &str, message: impl std::fmt::Display) {
    let keep = |notes: &mut Vec<String>| {
        notes.extend(matches!(label, "note" | "warning").then(|| message.to_string()))
    };
    if NOTES.with_borrow_mut(|notes| notes.as_mut().map(keep)).is_some() {
        return;
    }
    let color = match label {
        "error" => AnsiColor::Red,
        "warning" => AnsiColor::Yellow,
        _ => AnsiColor::Cyan,
    };
    let style = color.on_default().bold();
    // This stream drops the colour off a terminal, and under NO_COLOR.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// Prints the help or version that was asked for, or gives clap's complaint as one line.
pub fn from_clap(error: clap::Error) -> ExitCode {
    if !error.use_stderr() {
        return exit_code(error.print().map_err(Into::into));
    }
    if error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        let _ = error.print();
        return ExitCode::from(BAD_INPUT);
    }
    exit_code(Err(Error::Input(one_line(&error)).into()))
}

pub fn one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let is_footer =
        |part: &&str| part.starts_with("Usage:") || part.starts_with("For more information");
    let parts =
        text.trim_start_matches("error: ").split("\n\n").take_while(|part| !is_footer(part));
    parts.map(|part| part.split_whitespace().join(" ")).join("; ")
}

pub fn exit_code(outcome: Outcome) -> ExitCode {
    let Err(failure) = outcome else {
        return ExitCode::SUCCESS;
    };
    let status = match &failure {
        // The reader has all that it wants, as with `| head`.
        Failure::Stdout(error) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Failure::Job(Error::Cancelled) => INTERRUPTED,
        Failure::Job(error) if error.is_bad_input() => BAD_INPUT,
        _ => 1,
    };
    tell("error", failure);
    ExitCode::from(status)
}
