//! Files that appear whole or not at all.
//!
//! Open an output before the work starts, so that a place that cannot be written, or is too
//! small, is found while nothing is lost yet.

mod file;
#[cfg(feature = "pictures")]
mod folder;
#[cfg(feature = "pictures")]
mod manifest;
mod place;
#[cfg(feature = "pictures")]
mod shaders;

pub use file::PendingFile;
#[cfg(feature = "pictures")]
pub(crate) use folder::{Draft, PendingFolder};
#[cfg(feature = "pictures")]
pub use shaders::write_shaders;
