//! Opening a back end for a job, and choosing it under `Auto`.

use std::sync::Arc;

use super::cpu::Cpu;
use super::gpu::{Device, Gpu};
use super::planned::Planned;
use super::reference::Reference;
use super::{Adapter, Backend, BackendKind, Engine, Kernel};
use crate::board::Rule;
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::plan::{Layout, Space};

/// Bytes of work that one core does in a second: it copies 6 GB, and a job skips about half of its
/// work. More cores share the memory's bandwidth.
const WORK_RATE: f64 = 12e9;
/// Opening a GPU and compiling for it takes up to this long.
const GPU_START_SECONDS: f64 = 1.0;
/// Bytes of work from which a generated kernel saves more than its 0.2 s of compiling, on a GPU
/// that copies 400 GB/s.
const WORTH_GENERATING: f64 = 1e11;
/// An integrated GPU has the CPU's memory, and beats only a CPU too small to fill it.
const CORES_THAT_FILL_MEMORY: usize = 8;

/// A job's rough size: how many copies of its plane it costs on the CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Work(pub f64);

impl Work {
    /// `moves` dense moves by `rule`. The weights are fitted to the knight and queen on 32^6.
    pub fn of(rule: &Rule, moves: u64) -> Self {
        let cost = |range| if range == 1 { 0.03 } else { 0.5 };
        let copies = 3.0 + rule.steps.iter().map(|step| cost(step.range)).sum::<f64>();
        Self(copies * moves as f64)
    }

    fn bytes(self, shape: &Shape) -> f64 {
        self.0 * shape.cells() as f64 / 8.0
    }

    /// Whether the CPU would be done before a GPU had begun.
    fn is_quick_on_cpu(self, layout: &Layout, threads: usize) -> bool {
        self.0 * layout.plane_bytes() as f64 / (WORK_RATE * (threads as f64).powf(0.75))
            < GPU_START_SECONDS
    }
}

/// A back end, and what there is to say of it.
pub(crate) struct Opened {
    pub backend: Box<dyn Backend>,
    /// Never `Auto`.
    pub kind: BackendKind,
    pub adapter: Option<Adapter>,
    /// Why `Auto` passed over a GPU that it wanted.
    pub note: Option<String>,
}

type SetUp<'a, T> = &'a mut dyn FnMut(&mut dyn Backend) -> Result<T>;

impl Engine {
    /// Opens a back end and has `set_up` name, prepare and allocate on it. Under `Auto`, if the
    /// GPU has no room or fails, `set_up` runs again on the CPU.
    pub(crate) fn open<T>(
        &self,
        shape: &Shape,
        work: Work,
        set_up: impl FnMut(&mut dyn Backend) -> Result<T>,
    ) -> Result<(Opened, T)> {
        self.open_in(Space::dense(shape), work, set_up)
    }

    /// As `open`, for planes that may be stored by their symmetry.
    pub(crate) fn open_in<T>(
        &self,
        space: Space,
        work: Work,
        mut set_up: impl FnMut(&mut dyn Backend) -> Result<T>,
    ) -> Result<(Opened, T)> {
        let (threads, shape) = (self.thread_count()?, space.shape);
        match self.kind {
            BackendKind::Reference => {
                let reference = Reference::new(shape, self.budget().clone(), self.cancel().clone());
                opened(Box::new(reference), self.kind, None, &mut set_up)
            }
            BackendKind::Gpu => self.on_gpu(self.device()?, shape, work, &mut set_up),
            BackendKind::Auto
                if !work.is_quick_on_cpu(&Cpu::layout_for(space, self.tuning.cpu)?, threads) =>
            {
                let device =
                    self.device_if(|adapter| beats_cpu(adapter, threads, self.adapter.is_some()));
                self.on_gpu_or_cpu(device, space, work, &mut set_up)
            }
            BackendKind::Auto | BackendKind::Cpu => self.on_cpu(space, &mut set_up),
        }
    }

    fn on_gpu_or_cpu<T>(
        &self,
        device: Result<Option<Arc<Device>>>,
        space: Space,
        work: Work,
        set_up: SetUp<T>,
    ) -> Result<(Opened, T)> {
        let tried = device.and_then(|device| {
            device.map(|device| self.on_gpu(device, space.shape, work, set_up)).transpose()
        });
        let note = match tried {
            Ok(Some(opened)) => return Ok(opened),
            Ok(None) | Err(Error::NoAdapter(_)) => None,
            Err(error @ Error::Memory { .. }) => {
                Some(format!("the board is too large for the GPU ({error}), so it runs on the CPU"))
            }
            Err(error @ (Error::DeviceMemory(_) | Error::Device(_))) => {
                Some(format!("{error}; the job runs on the CPU"))
            }
            Err(error) => return Err(error),
        };
        let (opened, made) = self.on_cpu(space, set_up)?;
        Ok((Opened { note, ..opened }, made))
    }

    fn on_cpu<T>(&self, space: Space, set_up: SetUp<T>) -> Result<(Opened, T)> {
        let cpu = Cpu::on(
            Cpu::layout_for(space, self.tuning.cpu)?,
            self.tuning.cpu,
            self.thread_count()?,
            self.budget().clone(),
            self.cancel().clone(),
        )?;
        opened(
            Box::new(Planned::new(cpu, self.tuning.max_wrapped_taps)),
            BackendKind::Cpu,
            None,
            set_up,
        )
    }

    fn on_gpu<T>(
        &self,
        device: Arc<Device>,
        shape: &Shape,
        work: Work,
        set_up: SetUp<T>,
    ) -> Result<(Opened, T)> {
        let adapter = device.about.clone();
        let design = match self.kernel {
            Kernel::Auto if work.bytes(shape) < WORTH_GENERATING => Kernel::Table,
            kernel => kernel,
        };
        let gpu = Gpu::new(
            device,
            shape,
            self.tuning.gpu,
            design,
            self.budget().clone(),
            self.cancel().clone(),
        )?;
        opened(
            Box::new(Planned::new(gpu, self.tuning.max_wrapped_taps)),
            BackendKind::Gpu,
            Some(adapter),
            set_up,
        )
    }
}

fn opened<T>(
    mut backend: Box<dyn Backend>,
    kind: BackendKind,
    adapter: Option<Adapter>,
    set_up: SetUp<T>,
) -> Result<(Opened, T)> {
    let made = set_up(backend.as_mut())?;
    Ok((Opened { backend, kind, adapter, note: None }, made))
}

/// Whether a long job should go to this adapter. One that the user `named` is trusted to be quick.
fn beats_cpu(adapter: &Adapter, threads: usize, named: bool) -> bool {
    !adapter.software && (named || adapter.is_discrete() || threads < CORES_THAT_FILL_MEMORY)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Board;

    fn knight_job(board: &str, moves: u64) -> (Shape, Work) {
        let board: Board = board.parse().unwrap();
        (board.shape().clone(), Work::of(&board.rule(&"knight".parse().unwrap()).unwrap(), moves))
    }

    fn two_planes(backend: &mut dyn Backend) -> Result<()> {
        let _ = [backend.plane(), backend.plane()];
        backend.allocate(0)
    }

    #[test]
    fn auto_looks_for_a_gpu_only_when_the_job_is_long() {
        // Looking for this adapter is an error, so success shows that nothing looked.
        let engine = Engine::default().adapter("no such adapter").threads(2);
        let (shape, work) = knight_job("16^6", 20);
        assert_eq!(engine.open(&shape, work, two_planes).unwrap().0.kind, BackendKind::Cpu);
        let (shape, work) = knight_job("32^6", 34);
        assert!(matches!(engine.open(&shape, work, two_planes), Err(Error::Input(_))));
    }

    #[test]
    fn auto_never_takes_a_software_adapter() {
        let of_kind = |kind: &str| Adapter {
            kind: kind.into(),
            software: kind == "software",
            ..Engine::adapters().remove(0)
        };
        assert!(!beats_cpu(&of_kind("software"), 1, true));
        assert!(beats_cpu(&of_kind("discrete"), 64, false));
        assert!(
            beats_cpu(&of_kind("integrated"), 4, false)
                && !beats_cpu(&of_kind("integrated"), 16, false)
        );
    }

    #[test]
    fn a_board_too_large_for_the_gpu_is_refused_there_and_falls_to_the_cpu_with_a_note() {
        let mut engine = Engine::default().backend(BackendKind::Gpu);
        engine.tuning.gpu.memory_bytes = Some(1 << 20);
        let (shape, work) = knight_job("16^6", 20);
        let refusal = engine.open(&shape, work, two_planes).err().unwrap();
        assert_eq!(
            refusal.to_string(),
            "this needs 4.0 MiB of memory, and 1.0 MiB is available; most of it is for planes"
        );
        let (opened, ()) = engine
            .on_gpu_or_cpu(engine.device().map(Some), Space::dense(&shape), work, &mut two_planes)
            .unwrap();
        assert_eq!(opened.kind, BackendKind::Cpu);
        assert!(opened.note.unwrap().starts_with("the board is too large for the GPU"));
    }
}
