//! The choices of back end and kernel, and their names.

use crate::grid::text::named;

/// Where a job runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum BackendKind {
    /// Whichever should finish first, and never a software adapter.
    #[default]
    Auto,
    /// The shaders, on the best adapter, even a software one.
    Gpu,
    /// Vector instructions on all cores.
    Cpu,
    /// One cell at a time: slow, and plain enough to check by eye.
    Reference,
}

/// The design of the GPU's kernels for leaps and rides. All give the same cells.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kernel {
    /// `Table`, unless the job is long enough to repay compiling a faster one.
    #[default]
    Auto,
    /// Reads the piece from a buffer. It serves any piece, and is compiled once.
    Table,
    /// Has the piece written into its source. Large masks fall back to `Table`.
    Generated,
    /// `Generated`, with leaps going along the last axis to reuse what they have loaded.
    Marching,
}

named!(BackendKind, "back end", Auto = "auto", Gpu = "gpu", Cpu = "cpu", Reference = "reference");
named!(
    Kernel,
    "kernel",
    Auto = "auto",
    Table = "table",
    Generated = "generated",
    Marching = "marching"
);
