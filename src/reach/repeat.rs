//! Noticing that the state has begun to repeat, so that the remaining moves need not be made.

use crate::backend::{Backend, Logic, Plane, Trend};
use crate::board::Rule;
use crate::error::Result;
use crate::piece::{Landing, Step};

/// How a repeat can be recognised.
pub(super) enum Watch {
    /// The mask changes, or the run is too short to repay a search.
    Never,
    /// Each state holds the one before, so equal counts mean equal states.
    Growing,
    /// Every move can be undone, so from move 3 on each state holds the one two before.
    Reversible,
    /// Brent's search: compare with a snapshot, taken afresh each time the moves have doubled.
    Snapshot { plane: Plane, taken_at: Option<u32> },
}

/// Whether every move by `rule` can be undone by another. Walls and obstacles bind both ways.
pub(super) fn is_reversible(rule: &Rule, sides: &[u64]) -> bool {
    let undo = |step: &Step| {
        let axes = step.offset.iter().zip(sides).zip(&rule.wrap);
        // Half way round a wrapped axis is the same place in both directions.
        let offset =
            axes.map(|((&d, &side), &wraps)| if wraps && 2 * d == side as i64 { d } else { -d });
        Step { offset: offset.collect(), ..step.clone() }
    };
    let undoable =
        |step: &Step| step.landing == Landing::Any && rule.steps.binary_search(&undo(step)).is_ok();
    rule.forced.is_empty() && rule.steps.iter().all(undoable)
}

impl Watch {
    /// What the back end may assume of move `number`.
    pub fn trend(&self, number: u32) -> Trend {
        match self {
            Self::Growing | Self::Reversible if number >= 5 => Trend::Growing,
            _ => Trend::Unknown,
        }
    }

    /// A period with which the states repeat from here on. `counts` has an entry for each state up
    /// to the present one, `[state, scratch]`; `open` counts the cells that are not blocked.
    pub fn period(
        &mut self,
        backend: &mut dyn Backend,
        counts: &[u64],
        open: u64,
        [state, scratch]: [Plane; 2],
    ) -> Result<Option<u32>> {
        let now = counts.len() - 1;
        let same_as = |back: usize| counts[now] == counts[now - back];
        Ok(match self {
            Self::Never => None,
            _ if counts[now] == 0 => Some(1),
            Self::Growing | Self::Reversible if counts[now] == open => Some(1),
            Self::Growing => same_as(1).then_some(1),
            Self::Reversible => (now >= 3 && same_as(2)).then_some(2),
            Self::Snapshot { plane, taken_at } => {
                let now = now as u32;
                if let Some(then) = taken_at.filter(|&then| same_as((now - then) as usize)) {
                    backend.combine(scratch, Logic::Copy, state)?;
                    backend.combine(scratch, Logic::Xor, *plane)?;
                    if backend.count(scratch)? == 0 {
                        return Ok(Some(now - then));
                    }
                }
                if taken_at.is_none_or(|then| now >= 2 * then) {
                    backend.combine(*plane, Logic::Copy, state)?;
                    *taken_at = Some(now);
                }
                None
            }
        })
    }
}
