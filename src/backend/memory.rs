//! How much memory a job may use.

use sysinfo::{CGroupLimits, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::error::{Error, Result};

/// Jobs up to this size are let through without asking the system, which costs more than they do.
const TRIVIAL_BYTES: u64 = 4 << 20;

/// A job's allowance of host memory.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    stated: Option<u64>,
    /// Read once, before the job's own planes have eaten into it.
    found: Option<u64>,
}

impl Budget {
    pub fn new(stated: Option<u64>) -> Self {
        Self { stated, found: None }
    }

    /// As `check`, for memory that is not the host's: only a stated limit binds it.
    pub fn check_stated(&self, needed: u64) -> Result<()> {
        fits(needed, self.stated.unwrap_or(u64::MAX))
    }

    /// Refuses a job that needs `needed` bytes in all.
    pub fn check(&mut self, needed: u64) -> Result<()> {
        let available = match self.stated {
            Some(bytes) => bytes,
            None if needed <= TRIVIAL_BYTES => return Ok(()),
            None => *self.found.get_or_insert_with(available),
        };
        fits(needed, available)
    }
}

pub(super) fn fits(needed: u64, available: u64) -> Result<()> {
    if needed > available { Err(Error::Memory { needed, available }) } else { Ok(()) }
}

fn available() -> u64 {
    // A system that does not tell leaves it to the allocator to refuse.
    let Ok(mut system) = System::new() else { return u64::MAX };
    system.refresh_memory();
    if system.total_memory() == 0 {
        return u64::MAX;
    }
    let own_group = sysinfo::get_current_pid().ok().and_then(|pid| {
        let nothing = ProcessRefreshKind::nothing();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
        system.process(pid)?.cgroup_limits()
    });
    within_groups(system.available_memory(), [system.cgroup_limits(), own_group])
}

/// A container's limit less what its programs hold. Its file cache gives way, so that is not counted.
fn within_groups(machine: u64, groups: [Option<CGroupLimits>; 2]) -> u64 {
    let left =
        groups.into_iter().flatten().map(|group| group.total_memory.saturating_sub(group.rss));
    left.fold(machine, u64::min)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_containers_limit_caps_the_machines_memory() {
        let container =
            CGroupLimits { total_memory: 512 << 20, rss: 12 << 20, ..Default::default() };
        assert_eq!(within_groups(64 << 30, [None, Some(container.clone())]), 500 << 20);
        assert_eq!(within_groups(100 << 20, [Some(container), None]), 100 << 20);
        assert_eq!(within_groups(64 << 30, [None, None]), 64 << 30);
    }

    #[test]
    fn a_refusal_says_what_is_needed_and_what_there_is() {
        let error = Budget::new(Some(1 << 30)).check(3 << 29).unwrap_err();
        assert_eq!(error.to_string(), "this needs 1.5 GiB of memory, and 1.0 GiB is available");
    }
}
