//! Rides of an exact length, by doubling: for limited ranges, and for lines that no sweep serves.
//!
//! A ride round a wrapped board is one of these, a step shorter than its cycle, so it never comes
//! back to where it began. A ride of n steps takes about 4 log2(n) passes.

use super::program::{Sum, Writer};
use super::{Logic, Operand};

impl Writer<'_> {
    /// Adds rides of 1 to `range` steps by `offset`, which go on only from cells of `vacant`.
    pub(super) fn doubled_ride(
        &mut self,
        sum: &mut Sum,
        from: Operand,
        vacant: Option<Operand>,
        offset: &[i64],
        range: u64,
    ) {
        self.scope(|writer| {
            // After k steps, `arrived` is where rays of at most k steps end, and `clear` is where
            // a ray gets to that arrived k steps earlier.
            let (arrived, moved) = (writer.temporary(), writer.temporary());
            let clear = vacant.map(|_| writer.temporary());
            writer.shift(arrived, from, offset, 1);
            if let Some((clear, vacant)) = clear.zip(vacant) {
                writer.shift(clear, vacant, offset, 1);
            }
            let mut steps = 1;
            for bit in (0..range.ilog2()).rev() {
                writer.shift(moved, arrived, offset, steps);
                writer.restrict(moved, clear);
                writer.combine(arrived, Logic::Or, moved);
                if let Some(clear) = clear.filter(|_| bit > 0) {
                    writer.shift(moved, clear, offset, steps);
                    writer.combine(clear, Logic::And, moved);
                }
                steps *= 2;
                if range >> bit & 1 == 1 {
                    writer.copy_within(moved, arrived, vacant);
                    writer.combine(moved, Logic::Or, from);
                    writer.shift(arrived, moved, offset, 1);
                    if let Some(clear) = clear.filter(|_| bit > 0) {
                        writer.copy_within(moved, clear, vacant);
                        writer.shift(clear, moved, offset, 1);
                    }
                    steps += 1;
                }
            }
            writer.add(sum, arrived);
        });
    }

    /// `steps` steps by `offset` as one leap.
    pub(super) fn multiple(&self, offset: &[i64], steps: u64) -> Vec<i64> {
        // Only a wrapped axis can be passed: the steps fit the others.
        let axes = offset.iter().zip(self.layout.shape.sides());
        axes.map(|(&d, &side)| (i128::from(d) * i128::from(steps) % i128::from(side)) as i64)
            .collect()
    }

    fn shift(&mut self, to: Operand, from: Operand, offset: &[i64], steps: u64) {
        self.leaps(&mut Sum::new(to), from, &[self.multiple(offset, steps)]);
    }

    fn copy_within(&mut self, to: Operand, from: Operand, mask: Option<Operand>) {
        self.combine(to, Logic::Copy, from);
        self.restrict(to, mask);
    }
}
