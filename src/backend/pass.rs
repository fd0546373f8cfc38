//! What a move is made of, for showing.

/// One pass of a kernel over a plane.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Pass {
    /// The kernel's name: that of its shader, and of its twin on the CPU.
    pub kernel: String,
}

impl Pass {
    pub(super) fn of(kernel: &str) -> Self {
        Self { kernel: kernel.into() }
    }
}
