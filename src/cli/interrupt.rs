//! Ctrl-C, and SIGTERM and SIGHUP, which mean the same. The first asks a running job to stop after
//! the moves that it has finished; a later one, or the first where no job is listening, ends the
//! program at once.

use std::sync::OnceLock;
use std::time::{Duration, Instant};

use hyperreach::Cancel;

use super::failure::INTERRUPTED;

/// Signals this close are one request: `timeout` and a closing terminal each send theirs twice.
const ECHO: Duration = Duration::from_millis(500);

static CANCEL: OnceLock<Cancel> = OnceLock::new();

pub fn install() {
    let mut first = None;
    let stop = move || match CANCEL.get() {
        Some(cancel) if first.get_or_insert_with(Instant::now).elapsed() < ECHO => cancel.cancel(),
        _ => std::process::exit(INTERRUPTED.into()),
    };
    // Without a handler a signal still ends the program, so a failure here is no reason to stop.
    keeping_nohup(|| drop(ctrlc::set_handler(stop)));
}

/// The switch that a signal turns on from now on. The caller must watch it.
pub fn cancel() -> Cancel {
    CANCEL.get_or_init(Cancel::new).clone()
}

/// Under `nohup` SIGHUP is ignored, and has to stay so.
#[cfg(unix)]
fn keeping_nohup(install: impl FnOnce()) {
    // SAFETY: ignoring a signal runs no code.
    let ignore = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
    let was_ignored = ignore() == libc::SIG_IGN;
    install();
    if was_ignored {
        ignore();
    }
}

#[cfg(not(unix))]
fn keeping_nohup(install: impl FnOnce()) {
    install();
}
