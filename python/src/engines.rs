//! One GPU for the whole process, and none for the child of a fork that has used one.

use std::sync::OnceLock;

use hyperreach::{BackendKind, Engine, Error, Result};

/// The process that first might have opened a GPU, and the engine that holds it.
static SHARED: OnceLock<(u32, Engine)> = OnceLock::new();

/// An engine for `kind`. A driver's threads and locks do not survive a fork, so a child keeps off it.
pub fn engine(kind: BackendKind) -> Result<Engine> {
    if !matches!(kind, BackendKind::Auto | BackendKind::Gpu) {
        return Ok(Engine::default().backend(kind));
    }
    match SHARED.get_or_init(|| (std::process::id(), Engine::default())) {
        (owner, engine) if *owner == std::process::id() => Ok(engine.clone().backend(kind)),
        _ if kind == BackendKind::Auto => Ok(Engine::default().backend(BackendKind::Cpu)),
        _ => Err(Error::Device(
            "its driver cannot be used after a fork; start the process with \"spawn\"".into(),
        )),
    }
}
