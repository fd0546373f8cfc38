//! Lame leapers: the piece is moved along its path, and dropped at an occupied cell.
//!
//! Leaps with one path share its passes, so the horse takes two for each way along each axis.

use std::collections::BTreeMap;

use crate::piece::Step;
use crate::plan::program::{Sum, Writer};
use crate::plan::{Logic, Operand};

fn between(from: &[i64], to: &[i64]) -> Vec<i64> {
    to.iter().zip(from).map(|(to, from)| to - from).collect()
}

impl Writer<'_> {
    /// Adds lame steps. Rides go on only from cells of `passable`.
    pub(super) fn lame_steps(
        &mut self,
        sum: &mut Sum,
        from: Operand,
        passable: Option<Operand>,
        steps: &[&Step],
    ) {
        let mut by_path: BTreeMap<Vec<Vec<i64>>, Vec<&Step>> = BTreeMap::new();
        for &step in steps {
            match step.range {
                1 => by_path.entry(step.path().collect()).or_default().push(step),
                _ => self.scope(|writer| writer.lame_ride(sum, from, passable, step)),
            }
        }
        for (path, steps) in by_path {
            self.scope(|writer| {
                let planes: Vec<_> = path.iter().take(2).map(|_| writer.temporary()).collect();
                let (mut pieces, mut at) = (from, vec![0; path[0].len()]);
                for (passed, &next) in path.into_iter().zip(planes.iter().cycle()) {
                    writer.shift(next, pieces, &between(&at, &passed), 1);
                    writer.restrict(next, Some(Operand::Vacant));
                    (pieces, at) = (next, passed);
                }
                let rests: Vec<_> = steps.iter().map(|step| between(&at, &step.offset)).collect();
                writer.leaps(sum, pieces, &rests);
            });
        }
    }

    /// A plain ride whose steps leave only the cells with a clear path.
    fn lame_ride(&mut self, sum: &mut Sum, from: Operand, passable: Option<Operand>, step: &Step) {
        let (mut clear, mut spare) = (self.temporary(), self.temporary());
        for (number, passed) in step.path().enumerate() {
            let back: Vec<_> = passed.iter().map(|d| -d).collect();
            self.shift(spare, Operand::Vacant, &back, 1);
            self.restrict(spare, (number > 0).then_some(clear));
            std::mem::swap(&mut clear, &mut spare);
        }
        let sources = spare;
        self.combine(sources, Logic::Copy, from);
        self.combine(sources, Logic::And, clear);
        self.restrict(clear, passable);
        self.rides(sum, sources, Some(clear), &[(&step.offset, step.range)]);
    }
}
