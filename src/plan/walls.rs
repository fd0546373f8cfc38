//! The cells that walls keep a step from leaving.

use crate::board::Wall;
use crate::grid::{Region, Shape};

/// The cells from which `step`, on axes 0 and 1, crosses or touches a wall.
pub(super) fn barred(shape: &Shape, walls: &[Wall], step: [i64; 2]) -> Vec<Region> {
    let mut regions = Vec::new();
    for wall in walls {
        let (along, across) = if wall.from[1] == wall.to[1] { (0, 1) } else { (1, 0) };
        let (run, rise) = (i128::from(step[along]), i128::from(step[across]));
        let line = i128::from(wall.from[across]);
        let side = |axis: usize| i128::from(shape.sides()[axis]);
        // The rows whose centres are on one side of the wall's line, and the step's end on the other.
        for row in (line - rise.max(0)).max(0)..(line - rise.min(0)).min(side(across)) {
            // From cell x of this row, the step meets the line at x + lead / scale.
            let scale = 2 * rise.abs();
            let lead = rise.abs() + run * (2 * (line - row) - 1).abs();
            let first = -(lead - scale * i128::from(wall.from[along])).div_euclid(scale);
            let last = (scale * i128::from(wall.to[along]) - lead).div_euclid(scale);
            let (start, end) = (first.max(0), (last + 1).min(side(along)));
            if start < end {
                let mut region = Region::whole(shape);
                region.ranges[along] = start as u64..end as u64;
                region.ranges[across] = row as u64..row as u64 + 1;
                regions.push(region);
            }
        }
    }
    regions
}
