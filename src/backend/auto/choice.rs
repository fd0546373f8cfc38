//! How long a job should take on each processor, and with which design.

use super::{Checkup, Trial};
use crate::backend::gpu::Tuning;
use crate::backend::{Adapter, Kernel};
use crate::board::Rule;
use crate::plan::Layout;

/// Bytes of work that one core does in a second: it copies 6 GB, and a job skips about half of its
/// work. It only decides whether to look for a GPU at all.
const WORK_RATE: f64 = 12e9;
/// More cores share the memory's bandwidth, so speed grows as this power of their number.
const SCALING: f64 = 0.75;
/// Opening a GPU and compiling for it takes up to this long.
const GPU_START_SECONDS: f64 = 1.0;
/// Bytes of work from which a generated kernel is taken to repay its compiling, on an adapter that
/// has not been timed: hardware, and software.
const WORTH_GENERATING: [f64; 2] = [1e11, 5e7];
/// The trials' pieces, with the leaps and the rides that each has on six axes.
pub(super) const PIECES: [(&str, f64, f64); 2] = [("knight", 120.0, 0.0), ("queen", 0.0, 72.0)];

/// A job's rough size: how many copies of its plane it costs on the CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Work(pub f64);

impl Work {
    /// `moves` dense moves by `rule`.
    pub fn of(rule: &Rule, moves: u64) -> Self {
        let leaps = rule.steps.iter().filter(|step| step.range == 1).count();
        Self(Self::of_move(leaps as f64, (rule.steps.len() - leaps) as f64).0 * moves as f64)
    }

    /// The weights are fitted to the knight and queen on 32^6.
    fn of_move(leaps: f64, rides: f64) -> Self {
        Self(3.0 + 0.03 * leaps + 0.5 * rides)
    }

    fn bytes(self, layout: &Layout) -> f64 {
        self.0 * layout.plane_bytes() as f64
    }

    /// Whether the CPU would be done before a GPU had begun.
    pub(in crate::backend) fn is_quick_on_cpu(self, layout: &Layout, threads: usize) -> bool {
        self.bytes(layout) / (WORK_RATE * (threads as f64).powf(SCALING)) < GPU_START_SECONDS
    }
}

/// What the GPU back end is told to run. Here `Auto` is generated, and marching where that fills
/// the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::backend) struct Design {
    pub kernel: Kernel,
    /// In a workgroup of the kernel for leaps.
    pub threads: u64,
}

impl Design {
    pub(super) fn of(kernel: Kernel) -> Self {
        Self { kernel, threads: Tuning::default().leap_threads }
    }

    /// For an adapter that has not been timed.
    pub fn guessed(adapter: &Adapter, work: Work, layout: &Layout) -> Self {
        let is_long = work.bytes(layout) >= WORTH_GENERATING[usize::from(adapter.software)];
        Self::of(if is_long { Kernel::Auto } else { Kernel::Table })
    }
}

impl Checkup {
    /// Whether it has all that a choice needs.
    pub(super) fn is_whole(&self) -> bool {
        let sound = |figure: f64| figure.is_finite() && figure >= 0.0;
        let usable = |trial: &Trial| match trial.design {
            Some(design) => design != Kernel::Auto && [64, 128, 256].contains(&trial.threads),
            None => trial.threads > 0,
        };
        let rates = [None, Some(Kernel::Table), Some(Kernel::Generated)].map(|it| self.rate(it));
        self.failure.is_some()
            || (rates.into_iter().all(|rate| sound(rate) && rate > 0.0)
                && self.trials.iter().all(|trial| usable(trial) && sound(trial.cells_per_second))
                && sound(self.open_seconds)
                && sound(self.compile_seconds))
    }

    /// The quickest trial of a piece on the CPU, by the table, or (for any other) generated.
    fn best(&self, piece: &str, design: Option<Kernel>) -> Option<&Trial> {
        let family = |design: Option<Kernel>| design.map(|kernel| kernel == Kernel::Table);
        let trials = self.trials.iter().filter(|trial| trial.piece == piece);
        let trials = trials.filter(|trial| family(trial.design) == family(design));
        trials.max_by(|a, b| a.cells_per_second.total_cmp(&b.cells_per_second))
    }

    /// Bytes of work in a second: the geometric mean of the two pieces'.
    fn rate(&self, design: Option<Kernel>) -> f64 {
        let rates = PIECES.map(|(piece, leaps, rides)| {
            let cells = self.best(piece, design).map_or(0.0, |trial| trial.cells_per_second);
            Work::of_move(leaps, rides).0 * cells / 8.0
        });
        (rates[0] * rates[1]).sqrt()
    }

    fn best_of(&self, kernel: Kernel) -> Design {
        let trial = self.best(PIECES[0].0, Some(kernel));
        trial.map_or(Design::of(kernel), |trial| Design {
            kernel: trial.design.unwrap_or(kernel),
            threads: trial.threads,
        })
    }

    /// The design that made the knight's move soonest.
    pub(super) fn fastest(&self) -> Design {
        let designs = [Kernel::Table, Kernel::Generated];
        let speed = |&kernel: &Kernel| {
            self.best(PIECES[0].0, Some(kernel)).map_or(0.0, |trial| trial.cells_per_second)
        };
        self.best_of(designs[usize::from(speed(&designs[1]) > speed(&designs[0]))])
    }

    /// The design that would finish first on the adapter, and its seconds.
    pub(in crate::backend) fn on_gpu(&self, work: Work, layout: &Layout) -> (Design, f64) {
        let seconds = |kernel| work.bytes(layout) / self.rate(Some(kernel));
        let (table, generated) =
            (seconds(Kernel::Table), seconds(Kernel::Generated) + self.compile_seconds);
        if table <= generated || layout.map.is_symmetric() {
            return (self.best_of(Kernel::Table), table);
        }
        let mut design = self.best_of(Kernel::Generated);
        if design.kernel == Kernel::Marching {
            design.kernel = Kernel::Auto;
        }
        (design, generated)
    }

    pub(in crate::backend) fn on_cpu(&self, work: Work, layout: &Layout, threads: usize) -> f64 {
        let timed_with = self.best(PIECES[0].0, None).map_or(1, |trial| trial.threads);
        work.bytes(layout) / (self.rate(None) * (threads as f64 / timed_with as f64).powf(SCALING))
    }
}
