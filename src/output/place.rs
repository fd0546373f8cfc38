//! Whether a place can take an output: the checks made before the work starts.

use std::io::{self, ErrorKind};
use std::path::Path;

use crate::error::Bytes;
use crate::{Error, Result};

/// The error for a write that failed on the way.
pub(super) fn failed(path: &Path, source: io::Error) -> Error {
    let path = path.to_owned();
    Error::Write { path, source }
}

/// The error for a place that cannot be opened: bad input, unless the disk is full.
pub(super) fn unwritable(path: &Path, source: io::Error) -> Error {
    match source.kind() {
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => failed(path, source),
        _ => Error::Input(failed(path, source).to_string()),
    }
}

/// Checks that the disk that holds `folder` has room for the `bytes` of `output`.
pub(super) fn check_space(folder: &Path, output: &Path, bytes: u64) -> Result<()> {
    // Some network and virtual file systems report no size at all. Let the write decide there.
    match fs4::statvfs(folder) {
        Ok(disk) if disk.total_space() > 0 && disk.available_space() < bytes => {
            Err(Error::Limit(format!(
                "{} needs {} of disk space, and {} is free",
                output.display(),
                Bytes(bytes),
                Bytes(disk.available_space())
            )))
        }
        _ => Ok(()),
    }
}
