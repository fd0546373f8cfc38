//! Opening a back end for a job, and choosing it under `Auto`.

use std::sync::Arc;

pub(crate) use super::auto::Work;
use super::auto::{Checkup, Design};
use super::cpu::Cpu;
use super::gpu::{Device, Gpu};
use super::planned::Planned;
use super::reference::Reference;
use super::{Adapter, Backend, BackendKind, Engine, Kernel};
use crate::error::{Error, Result};
use crate::grid::Shape;
use crate::plan::{Layout, Space};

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
        let threads = self.thread_count()?;
        if self.kind == BackendKind::Reference {
            let (budget, cancel) = (self.budget().clone(), self.cancel().clone());
            let reference = Reference::new(space.shape, budget, cancel);
            return opened(Box::new(reference), self.kind, None, &mut set_up);
        }
        if self.kind == BackendKind::Gpu {
            let layout = Gpu::layout_for(space, self.tuning.gpu)?;
            return self.on_gpu(self.device()?, layout, work, &mut set_up);
        }
        let (layout, mut note) = (Cpu::layout_for(space, self.tuning.cpu)?, None);
        if self.kind == BackendKind::Auto && !work.is_quick_on_cpu(&layout, threads) {
            match self.on_gpu_if_sooner(space, &layout, work, &mut set_up) {
                Ok(Some(opened)) => return Ok(opened),
                Ok(None) | Err(Error::NoAdapter(_)) => {}
                Err(error @ (Error::Memory { .. } | Error::Limit(_))) => {
                    note = Some(format!(
                        "the board is too large for the GPU ({error}), so it runs on the CPU"
                    ));
                }
                Err(error @ (Error::DeviceMemory(_) | Error::Device(_))) => {
                    note = Some(format!("{error}; the job runs on the CPU"));
                }
                Err(error) => return Err(error),
            }
        }
        let (budget, cancel) = (self.budget().clone(), self.cancel().clone());
        let cpu = Cpu::on(layout, self.tuning.cpu, threads, budget, cancel)?;
        let cpu = Box::new(Planned::new(cpu, self.bounds()));
        let (opened, made) = opened(cpu, BackendKind::Cpu, None, &mut set_up)?;
        Ok((Opened { note, ..opened }, made))
    }

    /// An adapter is opened only to be used, or to be measured for the first time.
    fn on_gpu_if_sooner<T>(
        &self,
        space: Space,
        on_cpu: &Layout,
        work: Work,
        set_up: SetUp<T>,
    ) -> Result<Option<(Opened, T)>> {
        let (layout, threads) = (|| Gpu::layout_for(space, self.tuning.gpu), self.thread_count()?);
        let is_sooner = |adapter: &Adapter, checkup: &Checkup, opening: f64| {
            checkup.passed(adapter)?;
            Ok(opening + checkup.on_gpu(work, &layout()?).1 < checkup.on_cpu(work, on_cpu, threads))
        };
        let device = self.device_if(|adapter, is_open| match self.checkup_of(adapter) {
            Some(known) => {
                is_sooner(adapter, &known, if is_open { 0.0 } else { known.open_seconds })
            }
            None => Ok(self.weighs(adapter)),
        })?;
        let Some(device) = device else { return Ok(None) };
        let checkup = self.checkup_of(&device.about).map_or_else(|| self.measure(&device), Ok)?;
        match is_sooner(&device.about, &checkup, 0.0)? {
            true => self.on_gpu(device, layout()?, work, set_up).map(Some),
            false => Ok(None),
        }
    }

    /// A software adapter's times say nothing that a choice could use.
    fn weighs(&self, adapter: &Adapter) -> bool {
        !adapter.software || self.tuning.weighs_software
    }

    fn checkup_of(&self, adapter: &Adapter) -> Option<Checkup> {
        self.weighs(adapter).then(|| self.cache.find(adapter)).flatten()
    }

    fn on_gpu<T>(
        &self,
        device: Arc<Device>,
        layout: Layout,
        work: Work,
        set_up: SetUp<T>,
    ) -> Result<(Opened, T)> {
        let adapter = device.about.clone();
        let checkup = self.checkup_of(&adapter);
        checkup.iter().try_for_each(|checkup| checkup.passed(&adapter))?;
        let design = match (self.kernel, checkup) {
            (Kernel::Auto, Some(checkup)) => checkup.on_gpu(work, &layout).0,
            (Kernel::Auto, None) => Design::guessed(&adapter, work, &layout),
            (kernel, _) => Design { kernel, threads: self.tuning.gpu.leap_threads },
        };
        opened(self.gpu(device, layout, design)?, BackendKind::Gpu, Some(adapter), set_up)
    }

    pub(super) fn gpu(
        &self,
        device: Arc<Device>,
        layout: Layout,
        design: Design,
    ) -> Result<Box<dyn Backend>> {
        let mut tuning = self.tuning.gpu;
        tuning.leap_threads = design.threads;
        let (budget, cancel) = (self.budget().clone(), self.cancel().clone());
        let gpu = Gpu::new(device, layout, tuning, design.kernel, budget, cancel)?;
        Ok(Box::new(Planned::new(gpu, self.bounds())))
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
