//! Walls along cell edges, in the plane of axes 0 and 1 and through all further axes.

/// A segment between two grid corners, parallel to an axis, with `from <= to`.
///
/// Cell (x, y) has the corners (x, y) to (x + 1, y + 1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wall {
    pub from: [u64; 2],
    pub to: [u64; 2],
}

impl Wall {
    /// Whether the line from the centre of `cell` to that of `cell + step` crosses or touches it.
    pub fn bars(&self, cell: [u64; 2], step: [i64; 2]) -> bool {
        let across = usize::from(self.from[0] != self.to[0]);
        let along = 1 - across;
        // Doubled, so that centres are whole numbers, and measured from the first centre.
        let from_centre = |corner: [u64; 2], axis: usize| {
            2 * i128::from(corner[axis]) - (2 * i128::from(cell[axis]) + 1)
        };
        let (gap, forward) = (from_centre(self.from, across), i128::from(step[across]));
        if gap.signum() != forward.signum() || gap.abs() > 2 * forward.abs() {
            return false;
        }
        // The line meets the wall's own at gap * step[along] / forward; compare without dividing.
        let meets = gap.abs() * i128::from(step[along]);
        let end = |corner| from_centre(corner, along) * forward.abs();
        (end(self.from)..=end(self.to)).contains(&meets)
    }
}
