//! Reading a command's options, with arrays standing in for files.

use std::path::PathBuf;

use hyperreach::{CellSet, Error};
use pyo3::prelude::*;

use crate::cells::Cells;
use crate::cli::failure::{Failure, one_line};
use crate::errors::raise;

/// Sets of cells, each under the name that the options give it.
pub type Arrays<'py> = Vec<(PathBuf, PyRefMut<'py, Cells>)>;

pub fn parse<T: clap::Args>(args: &[String]) -> PyResult<T> {
    let command = clap::Command::new("hyperreach").no_binary_name(true).disable_help_flag(true);
    let matches = T::augment_args(command).try_get_matches_from(args);
    let parsed = matches.and_then(|matches| T::from_arg_matches(&matches));
    parsed.map_err(|error| raise(Error::Input(one_line(&error))))
}

pub fn sets(arrays: Arrays) -> PyResult<Vec<(PathBuf, CellSet)>> {
    arrays.into_iter().map(|(name, mut cells)| Ok((name, cells.take()?))).collect()
}

/// Nothing here prints, so a failure is the job's own.
pub fn job_error(failure: Failure) -> Error {
    match failure {
        Failure::Job(error) => error,
        other => Error::Mismatch(other.to_string()),
    }
}
