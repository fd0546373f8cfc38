//! Long rides of a limited range, in two sweeps whatever the range: van Herk's way.
//!
//! *Posts* stand a range apart along each line, counted from its end, and stop rays. So a ride
//! passes one post. It is a ray forward to that post, and a ray back from just past its last cell.
//!
//! ```text
//!     . . o > > | < < < x . | . . . . . |      a range of 6 from o
//! ```
//!
//! A ride that the end of its line cuts short has no post before it, and needs no ray back.

use crate::grid::Region;
use crate::piece::Step;
use crate::plan::program::{Sum, Writer};
use crate::plan::{Logic, Operand};

/// The most posts on a line. On a slanting line, each is a pass to stamp.
const MAX_POSTS: u64 = 1024;
const MAX_SLANTING_POSTS: u64 = 6;
/// Doubling is cheaper for a shorter range.
const MIN_RANGE: u64 = 9;

impl Writer<'_> {
    /// Whether posts are the best way to a ride that can be swept.
    pub(super) fn suits_posts(&self, offset: &[i64], range: u64) -> bool {
        let slants = offset.iter().filter(|&&d| d != 0).count() > 1;
        let posts = Step::longest(offset, &self.layout.shape, self.wrap) / range;
        let back: Vec<_> = offset.iter().map(|d| -d).collect();
        range >= MIN_RANGE
            && posts <= if slants { MAX_SLANTING_POSTS } else { MAX_POSTS }
            && crate::plan::Sweep::serves(self.layout, self.wrap, &back)
    }

    /// Adds rides of 1 to `range` steps, fewer than fit the board.
    pub(super) fn ride_by_posts(
        &mut self,
        sum: &mut Sum,
        from: Operand,
        vacant: Option<Operand>,
        offset: &[i64],
        range: u64,
    ) {
        self.scope(|writer| {
            if vacant.is_some() {
                // If any source's ray gets to a cell, the nearest one's does. So the cell is
                // reached if a ray gets there, and some source is in range.
                let mut in_range = Sum::new(writer.temporary());
                writer.ride_by_posts(&mut in_range, from, None, offset, range);
                let mut rays = Sum::new(writer.temporary());
                writer.sweeps(&mut rays, from, vacant, &[offset]);
                writer.combine(rays.slot, Logic::And, in_range.slot);
                return writer.add(sum, rays.slot);
            }
            let (between_posts, past_ends) = (writer.temporary(), writer.temporary());
            writer.fill(between_posts);
            writer.stamp(between_posts, Logic::AndNot, &writer.posts(offset, range));
            writer.sweeps(sum, from, Some(between_posts), &[offset]);
            writer.shift(past_ends, from, offset, range + 1);
            let back: Vec<_> = offset.iter().map(|d| -d).collect();
            writer.sweeps(sum, past_ends, Some(between_posts), &[&back]);
        });
    }

    /// The cells from which the number of steps that fit the board is a multiple of `range`.
    fn posts(&self, offset: &[i64], range: u64) -> Vec<Region> {
        let shape = &self.layout.shape;
        let mut posts = Vec::new();
        for steps in (range..=Step::longest(offset, shape, self.wrap)).step_by(range as usize) {
            let mut room = Region::whole(shape);
            for (cells, &d) in room.ranges.iter_mut().zip(offset) {
                let length = d.unsigned_abs() * steps;
                *cells = if d > 0 { 0..cells.end - length } else { length..cells.end };
            }
            // Of the cells with room for so many steps, those where one axis has room for no more.
            for (axis, &d) in offset.iter().enumerate().filter(|&(_, &d)| d != 0) {
                let mut post = room.clone();
                let cells = &mut post.ranges[axis];
                match d > 0 {
                    true => cells.start = cells.end.saturating_sub(d.unsigned_abs()),
                    false => cells.end = cells.end.min(cells.start + d.unsigned_abs()),
                }
                posts.push(post);
            }
        }
        posts
    }
}
