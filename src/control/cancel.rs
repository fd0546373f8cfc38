//! Stopping a job from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// A switch that stops jobs. Clones share it.
///
/// ```
/// use hyperreach::{Board, Cancel, Engine, Error, Reach};
///
/// let cancel = Cancel::new();
/// let mut run = Reach::new("8x8".parse::<Board>()?, "knight".parse()?)
///     .engine(Engine::default().cancel_on(cancel.clone()))
///     .start()?;
/// assert_eq!(run.next().unwrap()?.reached, 1);
/// cancel.cancel();
/// assert!(matches!(run.next(), Some(Err(Error::Cancelled))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes every job that holds this switch end with [`Error::Cancelled`], within a move.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }
}
