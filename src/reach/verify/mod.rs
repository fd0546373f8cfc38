//! Holding each move to the reference. The start is checked, and then each state against the one
//! before it, so a run that passes is right by induction.

mod sample;

use super::job::{Mode, Reach};
use crate::backend::reference::Walker;
use crate::board::Schedule;
use crate::error::{Error, Result};
use crate::grid::{Area, Cell, CellSet};

/// How many steps the reference may take in a run: about a minute's worth.
const STEP_BUDGET: f64 = 2.5e9;

/// What [`Reach::verify`] has checked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Verification {
    /// The moves of which every cell was compared with the reference.
    pub full_moves: u32,
    /// The moves too large for that, of which frontier, edge and seam cells were sampled.
    pub sampled_moves: u32,
    /// The cells sampled, over all of those moves.
    pub sampled_cells: u64,
}

pub(super) struct Verifier {
    open: Option<CellSet>,
    enemies: Option<CellSet>,
    seams: Vec<Cell>,
    before: CellSet,
    /// A joker's cells so far, in `within` mode.
    union: Option<CellSet>,
    steps_left: f64,
    summary: Verification,
}

impl Verifier {
    /// How many host-side sets it holds at once.
    pub fn sets(job: &Reach, blocked: &Area) -> u64 {
        let extras = [!blocked.is_empty(), !job.board.enemies().is_empty(), Self::keeps_union(job)];
        3 + extras.map(u64::from).iter().sum::<u64>()
    }

    fn keeps_union(job: &Reach) -> bool {
        job.mode == Mode::Within && job.piece.imitated().is_some()
    }

    /// Builds its own obstacles from the board, trusting nothing on the back end.
    pub fn new(job: &Reach, blocked: &Area, seams: Vec<Cell>) -> Result<Self> {
        let shape = job.board.shape();
        let set_of = |area: &Area| (!area.is_empty()).then(|| area.to_set(shape)).transpose();
        let mut open = None;
        if let Some(blocked) = set_of(blocked)? {
            let whole = Area::whole(shape);
            let words = open.insert(whole.to_set(shape)?).words_mut();
            words.iter_mut().zip(blocked.words()).for_each(|(word, blocked)| *word &= !blocked);
        }
        Ok(Self {
            open,
            enemies: set_of(job.board.enemies())?,
            seams,
            before: job.start_area().to_set(shape)?,
            union: Self::keeps_union(job).then(|| CellSet::empty(shape)).transpose()?,
            steps_left: STEP_BUDGET,
            summary: Verification::default(),
        })
    }

    pub fn summary(&self) -> Verification {
        self.summary
    }

    /// Checks the back end's `cells` after move `number`, and the count `reached` of that row.
    pub fn check(
        &mut self,
        job: &Reach,
        schedule: &Schedule,
        number: u32,
        cells: CellSet,
        reached: u64,
    ) -> Result<()> {
        let wrong = match number {
            0 => first_difference(&cells, &self.before),
            _ => self.check_move(job, schedule, number, &cells)?,
        };
        if let Some(index) = wrong {
            let cell = cells.shape().cell_at(index);
            let (has, lacks) = if cells.get(index) {
                ("back end", "reference")
            } else {
                ("reference", "back end")
            };
            return Err(Error::Mismatch(format!(
                "move {number} differs at cell {cell}: the {has} reaches it, and the {lacks} does not"
            )));
        }
        if let Some(union) = &mut self.union {
            union.words_mut().iter_mut().zip(cells.words()).for_each(|(word, now)| *word |= now);
        }
        let counted = self.union.as_ref().unwrap_or(&cells).count();
        if counted != reached {
            return Err(Error::Mismatch(format!(
                "move {number} has {counted} cells, but the back end counted {reached}"
            )));
        }
        self.before = cells;
        Ok(())
    }

    fn check_move(
        &mut self,
        job: &Reach,
        schedule: &Schedule,
        number: u32,
        cells: &CellSet,
    ) -> Result<Option<u64>> {
        let walker = Walker {
            shape: job.board.shape(),
            rule: &schedule.rules[schedule.rule_of(number)],
            open: self.open.as_ref(),
            enemies: self.enemies.as_ref(),
        };
        let stays = job.mode == Mode::Within && schedule.steady().is_some();
        let mut random = fastrand::Rng::with_seed(number.into());
        let steps_per_cell = sample::steps_per_cell(&walker, &self.before, &mut random);
        let steps = steps_per_cell * self.before.count() as f64;
        if steps <= self.steps_left {
            self.steps_left -= steps;
            self.summary.full_moves += 1;
            return Ok(first_difference(
                cells,
                &walker.dilate(&self.before, stays, job.engine.cancel())?,
            ));
        }
        let sample = sample::choose(
            &walker,
            [&self.before, cells],
            &self.seams,
            steps_per_cell,
            &mut random,
        );
        self.summary.sampled_moves += 1;
        self.summary.sampled_cells += sample.len() as u64;
        let expected = |cell| {
            (stays && self.before.get(cell))
                || walker.find_origin(cell, |origin| self.before.get(origin)).is_some()
        };
        Ok(sample.into_iter().find(|&cell| cells.get(cell) != expected(cell)))
    }
}

fn first_difference(a: &CellSet, b: &CellSet) -> Option<u64> {
    let mut words = a.words().iter().zip(b.words()).zip(0u64..);
    words
        .find(|((a, b), _)| a != b)
        .map(|((a, b), word)| 64 * word + u64::from((a ^ b).trailing_zeros()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    /// Verifies a knight's first move from 3,3 on 8x8, after `spoil` has been at it.
    fn verdict(
        steps_left: f64,
        reached: u64,
        spoil: impl Fn(&mut CellSet),
    ) -> Result<Verification> {
        let job = Reach::new("8x8".parse::<Board>()?, "knight".parse()?);
        let mut run = job.clone().start()?;
        run.nth(1).unwrap()?;
        let mut cells = run.cells()?;
        spoil(&mut cells);
        let mut verifier =
            Verifier { steps_left, ..Verifier::new(&job, &Area::default(), Vec::new())? };
        verifier.check(&job, &job.board.schedule(&job.piece)?, 1, cells, reached)?;
        Ok(verifier.summary())
    }

    #[test]
    fn a_right_move_passes_in_full_or_sampled() {
        assert_eq!(verdict(STEP_BUDGET, 8, |_| ()).unwrap().full_moves, 1);
        let sampled = verdict(0.0, 8, |_| ()).unwrap();
        assert_eq!((sampled.full_moves, sampled.sampled_moves), (0, 1));
    }

    #[test]
    fn an_extra_or_a_missing_cell_is_named_in_full_or_sampled() {
        for steps_left in [STEP_BUDGET, 0.0] {
            let extra = verdict(steps_left, 9, |cells| cells.set(63)).unwrap_err();
            assert!(
                extra
                    .to_string()
                    .starts_with("move 1 differs at cell 7,7: the back end reaches it"),
                "{extra}"
            );
            let missing =
                verdict(steps_left, 7, |cells| cells.words_mut()[0] &= !(1 << 44)).unwrap_err();
            assert!(
                missing
                    .to_string()
                    .starts_with("move 1 differs at cell 4,5: the reference reaches it"),
                "{missing}"
            );
        }
    }

    #[test]
    fn a_wrong_count_of_right_cells_is_caught() {
        let error = verdict(STEP_BUDGET, 9, |_| ()).unwrap_err();
        assert_eq!(error.to_string(), "move 1 has 8 cells, but the back end counted 9");
    }
}
