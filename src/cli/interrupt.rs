//! Ctrl-C. The first asks a running job to stop after the moves that it has finished; the second,
//! or the first where no job is listening, ends the program at once.

use std::sync::OnceLock;

use hyperreach::Cancel;

use super::failure::INTERRUPTED;

static CANCEL: OnceLock<Cancel> = OnceLock::new();

pub fn install() {
    // Without a handler Ctrl-C still ends the program, so a failure here is no reason to stop.
    let _ = ctrlc::set_handler(|| match CANCEL.get() {
        Some(cancel) if !cancel.is_cancelled() => cancel.cancel(),
        _ => std::process::exit(INTERRUPTED.into()),
    });
}

/// The switch that Ctrl-C throws from now on. The caller must watch it.
pub fn cancel() -> Cancel {
    CANCEL.get_or_init(Cancel::new).clone()
}
