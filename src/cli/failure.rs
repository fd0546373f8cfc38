//! How a command ends: its message on stderr, and its exit status.

use std::io::{self, Write};
use std::process::ExitCode;

use hyperreach::Error;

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

/// Prints a line to stderr. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(label: &str, message: impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{label}: {message}");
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
        Failure::Job(error) if error.is_bad_input() => 2,
        _ => 1,
    };
    tell("error", failure);
    ExitCode::from(status)
}
