//! What the figures were measured on.

use std::fmt;

use sysinfo::{CpuRefreshKind, System};

use crate::Adapter;
use crate::output::counted;

/// The processor and the adapter of a benchmark.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// The widest vectors that the CPU back end finds, such as `avx2`.
    pub instruction_set: String,
    /// The most threads that the CPU back end uses.
    pub threads: usize,
    /// The operating system and the architecture.
    pub system: String,
    /// The adapter, if the GPU back end is timed.
    pub adapter: Option<Adapter>,
}

impl Machine {
    pub(super) fn new(threads: usize, adapter: Option<Adapter>) -> Self {
        let brand = System::new().ok().and_then(|mut system| {
            system.refresh_cpu_list(CpuRefreshKind::nothing());
            Some(system.cpus().first()?.brand().trim().to_owned())
        });
        let level = format!("{:?}", fearless_simd::Level::new()).to_lowercase();
        Self {
            instruction_set: level.split('(').next().unwrap_or_default().replace('_', "."),
            cpu: brand.filter(|brand| !brand.is_empty()).unwrap_or_else(|| "unnamed CPU".into()),
            system: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            threads,
            adapter,
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let threads = counted(self.threads as u64, "thread");
        write!(f, "{} ({}), {threads}, {}", self.cpu, self.instruction_set, self.system)?;
        let Some(adapter) = &self.adapter else { return Ok(()) };
        write!(f, "; {} ({}, {}, {})", adapter.name, adapter.kind, adapter.api, adapter.driver)
    }
}
