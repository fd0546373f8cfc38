//! Tracing one shortest route back from a cell that was reached.

use super::Distances;
use super::state::State;
use crate::backend::Backend;
use crate::backend::reference::Walker;
use crate::board::Schedule;
use crate::error::{Error, Result};
use crate::grid::{Cell, Shape};

/// The cells from a start to `target`, which move `arrival` reached. Without `distances`, each
/// earlier cell is looked up in the state's history.
pub(super) fn trace(
    backend: &mut dyn Backend,
    state: &State,
    schedule: &Schedule,
    distances: Option<Distances>,
    shape: &Shape,
    target: &Cell,
    arrival: u32,
) -> Result<Vec<Cell>> {
    let open = state.terrain.open.map(|plane| backend.fetch(plane)).transpose()?;
    let enemies = state.terrain.enemies.map(|plane| backend.fetch(plane)).transpose()?;
    let mut at = shape.index_of(target.coords());
    let mut route = vec![target.clone()];
    for before in (0..arrival).rev() {
        let rule = &schedule.rules[schedule.rule_of(before + 1)];
        let walker = Walker { shape, rule, open: open.as_ref(), enemies: enemies.as_ref() };
        let origin = match &distances {
            Some(distances) => walker.find_origin(at, |cell| distances.at(cell) == Some(before)),
            None => {
                let cells = backend.fetch(state.history[before as usize])?;
                walker.find_origin(at, |cell| cells.get(cell))
            }
        };
        at = origin.ok_or_else(|| {
            let cell = shape.cell_at(at);
            Error::Mismatch(format!(
                "move {} reached {cell}, but the reference finds no move to it",
                before + 1
            ))
        })?;
        route.push(shape.cell_at(at));
    }
    route.reverse();
    Ok(route)
}
