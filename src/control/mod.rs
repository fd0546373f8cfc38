//! The bounds that all work keeps: one memory budget, and a way to be stopped.

mod budget;
mod cancel;
mod memory;

pub(crate) use budget::{Budget, Lease, TRIVIAL_BYTES};
pub use cancel::Cancel;
