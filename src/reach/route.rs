//! Tracing one shortest route back from a cell that was reached.

use super::iteration::Iteration;
use crate::backend::reference::Walker;
use crate::backend::{Snapshot, from_gray, gray};
use crate::error::{Error, Result};
use crate::grid::Cell;

/// The board's cells from a start to `target`, which the latest move reached. With no steady rule,
/// each earlier cell is looked up in the state's history, and otherwise by its distance.
pub(super) fn trace(iteration: &mut Iteration, target: &Cell) -> Result<Vec<Cell>> {
    let Iteration { scope, opened, state, made, .. } = iteration;
    let (backend, shape) = (opened.backend.as_mut(), &scope.shape);
    let open = state.terrain.open.map(|plane| backend.fetch(plane)).transpose()?;
    let enemies = state.terrain.enemies.map(|plane| backend.fetch(plane)).transpose()?;
    let counter = state.counter.as_ref().filter(|_| scope.schedule.endless);
    let (ticks, digits) = counter.map_or((0, &[][..]), |counter| (counter.ticks(), counter.bits()));
    let digits: Vec<_> =
        digits.iter().map(|&plane| backend.snapshot(plane)).collect::<Result<_>>()?;
    // A cell that no move but the latest has reached comes out at that move's number.
    let distance = |cell| {
        let flipped =
            |(bit, digit): (usize, &Snapshot)| digit.get(cell) ^ (gray(ticks) >> bit & 1 == 1);
        from_gray(digits.iter().enumerate().map(flipped))
    };
    let mut at = shape.index_of(target.coords());
    let mut route = vec![scope.on_board(target.clone())];
    for before in (0..*made).rev() {
        let rule = &scope.schedule.rules[scope.schedule.rule_of(before + 1)];
        let walker = Walker { shape, rule, open: open.as_ref(), enemies: enemies.as_ref() };
        let origin = match counter {
            Some(_) => walker.find_origin(at, |cell| distance(cell) == before),
            None => {
                let cells = backend.snapshot(state.history[before as usize])?;
                walker.find_origin(at, |cell| cells.get(cell))
            }
        };
        at = origin.ok_or_else(|| {
            let (number, cell) = (before + 1, &route[route.len() - 1]);
            Error::Mismatch(format!(
                "move {number} reached {cell}, but the reference finds no move to it"
            ))
        })?;
        route.push(scope.on_board(shape.cell_at(at)));
    }
    route.reverse();
    Ok(route)
}
