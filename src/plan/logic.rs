//! Cell-by-cell logic between two planes.

/// How a plane takes in another. Each keeps a clear bit clear, so padding stays empty.
///
/// The numbers are those of `shaders/combine.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Logic {
    Copy = 0,
    Or = 1,
    And = 2,
    AndNot = 3,
    Xor = 4,
}
