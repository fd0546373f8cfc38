//! A job under way.

use super::job::{Mode, Reach};
use super::repeat::Watch;
use super::state::State;
use super::verify::Verifier;
use super::{Distances, Verification, route};
use crate::backend::{Adapter, BackendKind, Kernel, Opened, Plane};
use crate::board::Board;
use crate::board::Schedule;
use crate::error::{Error, Result};
use crate::grid::{Cell, CellSet, View};

/// The count after one move.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct Row {
    /// The number of moves made, from 0.
    #[serde(rename = "move")]
    pub number: u32,
    /// The cells reached.
    pub reached: u64,
    /// Their share of the cells that are not blocked, from 0 to 100.
    pub percent: f64,
}

/// A job's rows, move by move. Between rows, its methods read the cells of the latest one.
///
/// It ends after its last row or its first error.
///
/// ```
/// use hyperreach::{Board, Cell, Reach};
///
/// let mut run = Reach::new("8x8".parse::<Board>()?, "rook".parse()?).moves(1).start()?;
/// while let Some(row) = run.next() {
///     assert_eq!(row?.reached, run.cells()?.count());
/// }
/// assert!(run.cells()?.contains(&Cell::new([3, 7])));
/// # Ok::<(), hyperreach::Error>(())
/// ```
pub struct Run {
    job: Reach,
    schedule: Schedule,
    opened: Opened,
    state: State,
    verifier: Option<Verifier>,
    open_cells: u64,
    last_move: Option<u32>,
    /// Each known row's count. A back end that runs ahead knows more rows than were given out.
    counts: Vec<u64>,
    rows_given: u32,
    /// The move that the planes stand at.
    made: u32,
    period: Option<u32>,
    seen_cells: u64,
    /// The latest move that found a new cell, where the cells seen are kept.
    last_growth: u32,
    arrived: bool,
    ended: bool,
    /// Whether an error left the planes part way through a move.
    broken: bool,
}

impl Run {
    pub(super) fn new(job: Reach) -> Result<Self> {
        let shape = job.board.shape();
        let blocked = job.board.blocked_for(&job.piece);
        job.check_cells(&blocked)?;
        let last_move = job.last_move()?;
        let schedule = job.board.schedule(&job.piece)?;
        let (mut opened, state) = job.engine.open(shape, job.work(&schedule), |backend| {
            State::name(backend, &job, &schedule, &blocked)?.allocated(backend, &job, &schedule)
        })?;
        let backend = opened.backend.as_mut();
        state.load(backend, &job, &blocked)?;
        let open_cells =
            state.terrain.open.map_or(Ok(shape.cells()), |open| backend.count(open))?;
        let starts = backend.count(state.now)?;
        let verifier =
            job.verify.then(|| Verifier::new(&job, &blocked, backend.seams())).transpose()?;
        Ok(Self {
            job,
            schedule,
            opened,
            state,
            verifier,
            open_cells,
            last_move,
            counts: vec![starts],
            rows_given: 0,
            made: 0,
            period: None,
            seen_cells: starts,
            last_growth: 0,
            arrived: false,
            ended: false,
            broken: false,
        })
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.job.board
    }

    /// The number of cells that are not blocked.
    pub fn open_cells(&self) -> u64 {
        self.open_cells
    }

    /// The back end that runs the job: never [`BackendKind::Auto`].
    pub fn backend(&self) -> BackendKind {
        self.opened.kind
    }

    /// The adapter, on the GPU back end.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.opened.adapter.as_ref()
    }

    /// On the GPU back end, the design of the kernel that made the latest move.
    pub fn kernel(&self) -> Option<Kernel> {
        self.opened.backend.design()
    }

    /// Why [`BackendKind::Auto`] passed over a GPU that it would have used.
    pub fn note(&self) -> Option<&str> {
        self.opened.note.as_deref()
    }

    /// What [`Reach::verify`] has checked so far.
    pub fn verification(&self) -> Option<Verification> {
        self.verifier.as_ref().map(Verifier::summary)
    }

    /// The cells of the latest row.
    pub fn cells(&mut self) -> Result<CellSet> {
        self.make_readable()?;
        self.opened.backend.fetch(self.state.shown())
    }

    /// How many of the latest row's cells each pixel of `view` covers, with axis 0 fastest.
    /// They are counted on the back end, so a large board is never read back.
    pub fn project(&mut self, view: &View) -> Result<Vec<u64>> {
        self.make_readable()?;
        self.project_plane(self.state.shown(), view)
    }

    /// As [`project`](Self::project), for the cells that are not blocked.
    pub fn project_open(&mut self, view: &View) -> Result<Vec<u64>> {
        match self.state.terrain.open {
            Some(open) => self.project_plane(open, view),
            None => view.check(self.board().shape()).map(|()| view.cells_per_pixel()),
        }
    }

    /// As [`project`](Self::project), for the enemy cells.
    pub fn project_enemies(&mut self, view: &View) -> Result<Vec<u64>> {
        match self.state.terrain.enemies {
            Some(enemies) => self.project_plane(enemies, view),
            None => Ok(vec![0; view.shape().cells() as usize]),
        }
    }

    /// The distances among the moves made. It needs [`Reach::keep_distances`].
    pub fn distances(&mut self) -> Result<Distances> {
        self.make_readable()?;
        match &self.state.recorder {
            Some(recorder) => Distances::read(
                recorder,
                self.opened.backend.as_mut(),
                self.state.seen(),
                self.last_growth,
            ),
            None => Err(Error::Input("distances need `Reach::keep_distances`".into())),
        }
    }

    /// One shortest route to the cell of [`Reach::to`], from a start cell, if it has been reached.
    /// Its distance is one less than its length.
    pub fn route(&mut self) -> Result<Option<Vec<Cell>>> {
        let Some(target) = self.job.target.clone().filter(|_| self.arrived) else {
            return Ok(None);
        };
        let distances = self.schedule.steady().is_some().then(|| self.distances()).transpose()?;
        let backend = self.opened.backend.as_mut();
        route::trace(
            backend,
            &self.state,
            &self.schedule,
            distances,
            self.job.board.shape(),
            &target,
            self.made,
        )
        .map(Some)
    }

    fn project_plane(&mut self, plane: Plane, view: &View) -> Result<Vec<u64>> {
        view.check(self.board().shape())?;
        self.opened.backend.project(plane, view)
    }

    fn runs_ahead(&self) -> bool {
        self.job.counts_only && self.job.target.is_none() && !self.job.verify
    }

    fn make_readable(&mut self) -> Result<()> {
        if self.runs_ahead() {
            return Err(Error::Input("a run that is `counts_only` has no cells to read".into()));
        }
        if self.broken {
            self.job.engine.cancel().check()?;
            return Err(Error::Input(
                "the run failed part way through a move, so it has no cells to read".into(),
            ));
        }
        self.catch_up(self.rows_given.saturating_sub(1))
    }

    /// Brings the planes to row `number`, after rows that were inferred from a repeat.
    fn catch_up(&mut self, number: u32) -> Result<()> {
        if let Some(period) = self.period {
            self.broken = true;
            for _ in 0..(number - self.made) % period {
                self.state.advance(self.opened.backend.as_mut(), number, 0, false)?;
            }
            (self.made, self.broken) = (number, false);
        }
        Ok(())
    }

    /// Whether a move may still find a new cell. With a fixed mask, none does after one has not.
    fn may_grow(&self) -> bool {
        self.schedule.steady().is_none() || self.last_growth == self.made
    }

    /// Makes one move, or as many as the back end likes to make between round trips.
    fn make_moves(&mut self) -> Result<()> {
        let may_grow = self.may_grow();
        let left = self.last_move.unwrap_or(u32::MAX) - self.made;
        // A batch no longer than a quarter of the run so far wastes little past the end.
        let batch = if self.runs_ahead() {
            self.opened.backend.batch().min(4 + self.made / 4).min(left)
        } else {
            1
        };
        let (backend, state) = (self.opened.backend.as_mut(), &mut self.state);
        self.broken = true;
        for number in self.made + 1..=self.made + batch {
            state.advance(backend, number, self.schedule.rule_of(number), may_grow)?;
            backend.tally(state.shown())?;
            if let (Mode::Exact, Some(union)) = (self.job.mode, state.union) {
                backend.tally(union)?;
            }
        }
        let tallies = backend.tallies()?;
        for row in tallies.chunks(tallies.len() / batch as usize) {
            self.made += 1;
            self.counts.push(row[0]);
            let seen = row[row.len() - 1];
            if seen > self.seen_cells {
                (self.seen_cells, self.last_growth) = (seen, self.made);
            }
        }
        self.period =
            state.watch.period(backend, &self.counts, self.open_cells, [state.now, state.spare])?;
        if self.period.is_some() {
            state.watch = Watch::Never;
        }
        self.broken = false;
        Ok(())
    }

    fn next_row(&mut self) -> Result<Row> {
        self.job.engine.cancel().check()?;
        let number = self.rows_given;
        if number as usize == self.counts.len() {
            match self.period {
                Some(period) => self.counts.push(self.counts[(number - period) as usize]),
                None => self.make_moves()?,
            }
        }
        let reached = self.counts[number as usize];
        if self.verifier.is_some() {
            self.catch_up(number)?;
        }
        if let Some(verifier) = &mut self.verifier {
            let cells = self.opened.backend.fetch(self.state.now)?;
            verifier.check(&self.job, &self.schedule, number, cells, reached)?;
        }
        if let Some(target) = self.job.target.as_ref().filter(|_| number == self.made) {
            self.arrived = self.opened.backend.contains(self.state.now, target)?;
        }
        self.rows_given += 1;
        self.ended =
            self.arrived || self.last_move.map_or(number > self.last_growth, |last| number == last);
        Ok(Row { number, reached, percent: 100.0 * reached as f64 / self.open_cells as f64 })
    }
}

impl Iterator for Run {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Result<Row>> {
        (!self.ended).then(|| self.next_row().inspect_err(|_| self.ended = true))
    }
}

impl std::iter::FusedIterator for Run {}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Run")
            .field("backend", &self.backend())
            .field("rows", &self.rows_given)
            .finish_non_exhaustive()
    }
}
