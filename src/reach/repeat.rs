//! Noticing that the state has begun to repeat, so that the remaining moves need not be made.

use crate::backend::{Backend, Logic, Plane};
use crate::error::Result;

/// How a repeat can be recognised.
pub(super) enum Watch {
    /// The mask changes, or the run is too short to repay a search.
    Never,
    /// Each state holds the one before, so equal counts mean equal states.
    Growing,
    /// Every move can be undone, so from this move on each state holds the one two before.
    Reversible { from: usize },
    /// Brent's search: compare with a snapshot, taken afresh each time the moves have doubled.
    Snapshot { plane: Plane, taken_at: Option<u32> },
}

impl Watch {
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
            Self::Growing | Self::Reversible { .. } if counts[now] == open => Some(1),
            Self::Growing => same_as(1).then_some(1),
            Self::Reversible { from } => (now >= *from && same_as(2)).then_some(2),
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
