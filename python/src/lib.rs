//! `hyperreach._native`: what the Python package needs of the library.
//!
//! The command's source is compiled in, so the wheel has the command, and `reach` and `graph` read
//! their options exactly as it does.

mod answer;
mod cells;
#[path = "../../src/cli/mod.rs"]
mod cli;
mod engines;
mod errors;
mod graph;
mod options;
mod planes;
mod reach;
mod waiting;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;
    use std::process::ExitCode;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{answer::Answer, cells::Cells, graph::graph, planes::Planes, reach::reach};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Runs the command, and gives its exit status.
    #[pyfunction]
    fn main(py: Python, args: Vec<OsString>) -> u8 {
        let status = py.detach(|| crate::cli::main(args));
        (0..=u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(1)
    }
}
