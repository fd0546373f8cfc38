//! The sizes that work on a GPU is cut to.

use super::shaders::{GROUP, VECTOR_BYTES};
use crate::backend::Adapter;
use crate::plan::SheetSize;

/// Tests shrink these, to cross every seam on a small board.
#[derive(Clone, Copy, Debug)]
pub(in crate::backend) struct Tuning {
    pub sheet: SheetSize,
    pub slab_bytes: u64,
    pub max_groups: u64,
    /// The most steps along a line, or layers of a march, in one dispatch. lavapipe silently ends a
    /// shader's loops after 65,535 turns in all.
    pub max_steps: u64,
    /// The most vector loads and stores in one submission.
    pub submission_cost: u64,
    /// Room for the carries of a batch of lines.
    pub carry_bytes: u64,
    /// Planes go to and from the device in pieces of this size.
    pub piece_bytes: u64,
    /// Counts that can be outstanding at once.
    pub slots: u32,
    /// Stands in for the adapter's own memory.
    pub memory_bytes: Option<u64>,
}

impl Default for Tuning {
    fn default() -> Self {
        let quantum = 8 * VECTOR_BYTES;
        Self {
            sheet: SheetSize {
                quantum,
                most: GROUP * quantum,
                overhead: quantum,
                grouped: true,
                staggered: false,
            },
            slab_bytes: u64::MAX,
            max_groups: 65_535,
            max_steps: 512,
            submission_cost: u64::MAX,
            carry_bytes: 32 << 20,
            piece_bytes: 16 << 20,
            slots: 4096,
            memory_bytes: None,
        }
    }
}

impl Tuning {
    /// Within what `adapter` allows.
    pub(super) fn on(self, adapter: &Adapter) -> Self {
        Self {
            slab_bytes: self.slab_bytes.min(adapter.max_binding_bytes),
            max_groups: self.max_groups.min(adapter.max_workgroups.into()),
            submission_cost: self.submission_cost.min(submission_cost(adapter)),
            memory_bytes: self.memory_bytes.or(adapter.memory_bytes),
            ..self
        }
    }
}

/// Work that ends well inside a 2-second display watchdog. A load is 16 bytes, most of them from
/// cache: 0.35 s where that gives 200 GB/s on a discrete GPU, or 50 GB/s on another.
fn submission_cost(adapter: &Adapter) -> u64 {
    match (adapter.software, adapter.is_discrete()) {
        // It has no watchdog, but should notice Ctrl-C within a second.
        (true, _) => 1 << 24,
        (_, true) => 1 << 32,
        _ => 1 << 30,
    }
}
