//! A job's planes on its back end, and one move on them.

use super::job::{Mode, Reach};
use super::repeat::Watch;
use super::verify::Verifier;
use crate::backend::{Backend, Counter, Logic, MoveId, Plane, Terrain};
use crate::board::Schedule;
use crate::error::{Error, Result};
use crate::grid::Area;

/// Shorter runs are not worth a plane for finding a repeat.
const MOVES_WORTH_A_SNAPSHOT: u32 = 100;

pub(super) struct State {
    /// Where the piece is; in `within` mode with a fixed mask, also where it has been.
    pub now: Plane,
    pub spare: Plane,
    /// Where it has been, if that is wanted and `now` does not say.
    pub union: Option<Plane>,
    pub terrain: Terrain,
    pub recorder: Option<Counter>,
    /// Every earlier state, for a joker's route: it may have to pass through cells that it has seen.
    pub history: Vec<Plane>,
    pub watch: Watch,
    pub moves: Vec<MoveId>,
    mode: Mode,
    host_sets: u64,
    set_bytes: u64,
}

impl State {
    /// Names the fewest planes that answer `job`.
    pub fn name(
        backend: &mut dyn Backend,
        job: &Reach,
        schedule: &Schedule,
        blocked: &Area,
    ) -> Result<Self> {
        let shape = job.board.shape();
        let last_move = job.last_move()?;
        let fixed = schedule.steady();
        let stays = job.mode == Mode::Within && fixed.is_some();
        let distances = job.distances || (job.target.is_some() && fixed.is_some());
        let wants_union = job.mode == Mode::Within || last_move.is_none() || distances;

        let terrain = Terrain::name(backend, blocked, job.board.enemies());
        let likely_moves =
            fixed.map_or(last_move.unwrap_or(0).into(), |rule| job.likely_moves(rule));
        let recorder = distances.then(|| Counter::new(backend, likely_moves));
        let states_kept = if job.target.is_some() && fixed.is_none() { likely_moves } else { 0 };
        let history: Vec<_> = (0..states_kept).map(|_| backend.plane()).collect();
        let host_sets = u64::from(job.cells)
            + u64::from(job.verify) * Verifier::sets(job, blocked)
            + u64::from(job.target.is_some())
                * (terrain.open.iter().chain(&terrain.enemies).count() as u64 + 1);
        Ok(Self {
            now: backend.plane(),
            spare: backend.plane(),
            union: (wants_union && !stays).then(|| backend.plane()),
            moves: schedule
                .rules
                .iter()
                .map(|rule| backend.prepare(rule, terrain, stays))
                .collect::<Result<_>>()?,
            watch: Watch::Never,
            mode: job.mode,
            set_bytes: shape.cells().div_ceil(8),
            terrain,
            recorder,
            history,
            host_sets,
        })
    }

    pub fn allocated(
        mut self,
        backend: &mut dyn Backend,
        job: &Reach,
        schedule: &Schedule,
    ) -> Result<Self> {
        let (state, shape, last_move) = (&mut self, job.board.shape(), job.last_move()?);
        backend.allocate(state.host_bytes())?;
        state.watch = match schedule.steady() {
            Some(_) if job.mode == Mode::Within => Watch::Growing,
            Some(rule) if rule.is_reversible(shape.sides()) => {
                Watch::Reversible { from: 3 + schedule.opening.len() }
            }
            Some(_) if last_move > Some(MOVES_WORTH_A_SNAPSHOT) => {
                state.snapshot_if_room(backend)?
            }
            _ => Watch::Never,
        };
        Ok(self)
    }

    fn snapshot_if_room(&self, backend: &mut dyn Backend) -> Result<Watch> {
        let plane = backend.plane();
        match backend.allocate(self.host_bytes()) {
            Ok(()) => Ok(Watch::Snapshot { plane, taken_at: None }),
            Err(Error::Memory { .. } | Error::DeviceMemory(_)) => Ok(Watch::Never),
            Err(error) => Err(error),
        }
    }

    pub fn host_bytes(&self) -> u64 {
        let sets = self.host_sets + self.recorder.as_ref().map_or(0, |counter| counter.width() + 1);
        self.set_bytes.saturating_mul(sets)
    }

    /// Lays out the obstacles and the start cells, and refuses a start that is blocked.
    pub fn load(&self, backend: &mut dyn Backend, job: &Reach, blocked: &Area) -> Result<()> {
        self.terrain.load(backend, job.board.shape(), blocked, job.board.enemies(), self.spare)?;
        backend.load(self.now, &job.start_area())?;
        if let (Some(open), false) = (self.terrain.open, job.start_sets.is_empty()) {
            backend.combine(self.spare, Logic::Copy, self.now)?;
            backend.combine(self.spare, Logic::AndNot, open)?;
            if backend.count(self.spare)? > 0
                && let Some(cell) = backend.fetch(self.spare)?.iter().next()
            {
                return Err(Error::Input(format!("the start {cell} is blocked")));
            }
        }
        self.union.map_or(Ok(()), |union| backend.combine(union, Logic::Copy, self.now))
    }

    /// The cells that a row counts.
    pub fn shown(&self) -> Plane {
        match self.mode {
            Mode::Exact => self.now,
            Mode::Within => self.seen(),
        }
    }

    /// The cells reached so far, where those are kept.
    pub fn seen(&self) -> Plane {
        self.union.unwrap_or(self.now)
    }

    /// Makes move `number` by rule `rule`. Only with `may_grow` can it find a new cell.
    pub fn advance(
        &mut self,
        backend: &mut dyn Backend,
        number: u32,
        rule: usize,
        may_grow: bool,
    ) -> Result<()> {
        let seen = self.seen();
        if let Some(counter) = self.recorder.as_mut().filter(|_| may_grow) {
            counter.tick(backend, seen, |width| {
                self.set_bytes.saturating_mul(self.host_sets + width + 1)
            })?;
        }
        if let Some(&kept) = self.history.get(number as usize - 1) {
            backend.combine(kept, Logic::Copy, self.now)?;
        }
        backend.dilate(self.moves[rule], self.now, self.spare)?;
        std::mem::swap(&mut self.now, &mut self.spare);
        match self.union {
            Some(union) if may_grow => backend.combine(union, Logic::Or, self.now),
            _ => Ok(()),
        }
    }
}
