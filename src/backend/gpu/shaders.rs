//! The WGSL sources, each put together from its parts in `shaders/`.

macro_rules! shader {
    ($($part:literal),+) => {
        concat!(include_str!("../../../shaders/common.wgsl"), $(include_str!(concat!("../../../shaders/", $part, ".wgsl"))),+)
    };
}

pub const COMBINE: &str = shader!("combine");
pub const COUNT: &str = shader!("count");
pub const GATHER: &str = shader!("tiles", "leaps", "gather");
pub const LAP: &str = shader!("tiles", "spread", "lap");
pub const PROJECT: &str = shader!("project");
pub const SLIDE: &str = shader!("tiles", "spread", "slide");
pub const STAMP: &str = shader!("stamp");
pub const SWEEP: &str = shader!("tiles", "sweep");
/// Not a shader until `generate` has filled it in.
pub const MARCH_TEMPLATE: &str = shader!("tiles", "leaps", "march");

/// Threads in a workgroup, and so the most vectors in a sheet. Matches `GROUP` in `common.wgsl`.
pub const GROUP: u64 = 128;
pub const VECTOR_BYTES: u64 = 16;
