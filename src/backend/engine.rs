//! Choosing and opening a back end.

use std::fmt;
use std::str::FromStr;

use super::cpu::{self, Cpu};
use super::memory::Budget;
use super::planned::Planned;
use super::reference::Reference;
use super::{Adapter, Backend, Cancel};
use crate::board::Rule;
use crate::error::{Error, Result};
use crate::grid::Shape;

/// The most threads that may be asked for.
const MAX_THREADS: usize = 1024;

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

/// The design of the GPU's kernel for leaps. All give the same cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Kernel {
    /// `Table`, unless the job is long enough to repay compiling `Marching`.
    #[default]
    Auto,
    /// Reads the mask from a buffer. It serves any mask, and is compiled once.
    Table,
    /// Has the mask written into its source. Large masks fall back to `Table`.
    Generated,
    /// `Generated`, walking the last axis to reuse what it has loaded.
    Marching,
}

/// Gives an enum its names on the command line.
macro_rules! named {
    ($type:ty, $what:literal, $($variant:ident = $name:literal),+) => {
        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self { $(Self::$variant => $name),+ })
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                match text.trim().to_lowercase().as_str() {
                    $($name => Ok(Self::$variant),)+
                    _ => Err(Error::Input(format!(
                        "there is no {} {text:?}; choose from {}", $what, [$($name),+].join(", ")
                    ))),
                }
            }
        }
    };
}
pub(crate) use named;

named!(BackendKind, "back end", Auto = "auto", Gpu = "gpu", Cpu = "cpu", Reference = "reference");
named!(
    Kernel,
    "kernel",
    Auto = "auto",
    Table = "table",
    Generated = "generated",
    Marching = "marching"
);

/// The machinery that jobs run on, and the bounds they keep. Clones share one opened GPU.
///
/// ```
/// use hyperreach::{BackendKind, Engine};
///
/// let engine = Engine::default().backend(BackendKind::Cpu).threads(2).max_memory(1 << 30);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Engine {
    kind: BackendKind,
    kernel: Kernel,
    threads: Option<usize>,
    adapter: Option<String>,
    max_memory: Option<u64>,
    cancel: Cancel,
    pub(super) tuning: Tuning,
}

/// Sizes that only tests change.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    pub cpu: cpu::Tuning,
    pub max_wrapped_taps: u64,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { cpu: cpu::Tuning::default(), max_wrapped_taps: 1 << 14 }
    }
}

/// A job's rough size: how many copies of its plane it costs on the CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Work(pub f64);

impl Work {
    /// `moves` dense moves by `rule`. The weights are fitted to the knight and queen on 32^6.
    pub fn of(rule: &Rule, moves: u64) -> Self {
        let cost = |range| if range == 1 { 0.03 } else { 0.5 };
        let copies = 3.0 + rule.steps.iter().map(|step| cost(step.range)).sum::<f64>();
        Self(copies * moves as f64)
    }
}

/// A back end, and what there is to say of it.
pub(crate) struct Opened {
    pub backend: Box<dyn Backend>,
    /// Never `Auto`.
    pub kind: BackendKind,
    pub adapter: Option<Adapter>,
    /// Why `Auto` passed over a GPU that it wanted.
    pub note: Option<String>,
}

impl Engine {
    /// Runs jobs on this back end. The default is [`BackendKind::Auto`].
    pub fn backend(self, kind: BackendKind) -> Self {
        Self { kind, ..self }
    }

    /// Uses this design for leaps on the GPU.
    pub fn kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Gives the CPU back end 1 to 1,024 threads. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Uses the adapter with this number in [`adapters`](Self::adapters), or this text in its name.
    pub fn adapter(self, name: impl Into<String>) -> Self {
        Self { adapter: Some(name.into()), ..self }
    }

    /// Refuses jobs that need more bytes than this. The default is what the machine, or its
    /// container, has free.
    pub fn max_memory(self, bytes: u64) -> Self {
        Self { max_memory: Some(bytes), ..self }
    }

    /// Stops jobs when `cancel` is thrown.
    pub fn cancel_on(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// The adapters on this machine, best first.
    pub fn adapters() -> Vec<Adapter> {
        Vec::new()
    }

    pub(crate) fn cancel(&self) -> &Cancel {
        &self.cancel
    }

    /// The same settings, but with a device and kernels of its own yet to be made.
    pub(crate) fn unshared(&self) -> Self {
        self.clone()
    }

    /// Refuses a need for host memory, apart from any job's, that the engine's limit cannot meet.
    pub(crate) fn check_memory(&self, bytes: u64) -> Result<()> {
        Budget::new(self.max_memory).check(bytes)
    }

    pub(crate) fn thread_count(&self) -> Result<usize> {
        match self.threads {
            None => Ok(std::thread::available_parallelism().map_or(1, usize::from)),
            Some(threads @ 1..=MAX_THREADS) => Ok(threads),
            Some(threads) => {
                Err(Error::Limit(format!("{threads} threads: give 1 to {MAX_THREADS}")))
            }
        }
    }

    /// Opens a back end and has `set_up` name, prepare and allocate on it. Under `Auto`, if the
    /// GPU has no room, `set_up` runs again on the CPU.
    pub(crate) fn open<T>(
        &self,
        shape: &Shape,
        _work: Work,
        mut set_up: impl FnMut(&mut dyn Backend) -> Result<T>,
    ) -> Result<(Opened, T)> {
        let threads = self.thread_count()?;
        let (budget, cancel) = (Budget::new(self.max_memory), self.cancel.clone());
        let (kind, mut backend): (_, Box<dyn Backend>) = match self.kind {
            BackendKind::Gpu => {
                return Err(Error::Input("the gpu back end is not built yet".into()));
            }
            BackendKind::Reference => (self.kind, Box::new(Reference::new(shape, budget, cancel))),
            BackendKind::Cpu | BackendKind::Auto => {
                let cpu = Cpu::new(shape, self.tuning.cpu, threads, budget, cancel)?;
                (BackendKind::Cpu, Box::new(Planned::new(cpu, self.tuning.max_wrapped_taps)))
            }
        };
        let made = set_up(backend.as_mut())?;
        Ok((Opened { backend, kind, adapter: None, note: None }, made))
    }
}
