//! A job's shaders, as files.

use std::path::Path;

use super::PendingFolder;
use crate::{Pass, Result};

/// Writes each shader of a plan's `passes` into `folder`, in place of those that an earlier call
/// wrote, and gives their number. A move's own are numbered by the first pass that runs them.
pub fn write_shaders(passes: &[Pass], folder: &Path) -> Result<usize> {
    let (folder, files) = (PendingFolder::create(folder, "shaders")?, Pass::shader_files(passes));
    files.iter().try_for_each(|(name, source)| folder.add(name, source.as_bytes()))?;
    folder.commit(&serde_json::json!({ "passes": passes })).map(|_| files.len())
}
