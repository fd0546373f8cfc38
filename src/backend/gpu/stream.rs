//! A job's dispatches: batched so that there are few round trips, and cut so that none runs long.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, mpsc};

use wgpu::{BindGroup, Buffer, BufferUsages, ComputePipeline};

use super::Tuning;
use super::device::{Device, WRITTEN};
use super::params::Params;
use super::shaders::{GROUP, VECTOR_BYTES};
use crate::control::Cancel;
use crate::error::{Error, Result};

/// Room for the parameters of one submission's dispatches.
const RING_BYTES: usize = 1 << 20;
/// The most that one dispatch's parameters take: a stamp's, with a whole sheet in them.
const PARAMS_BYTES: usize = size_of::<Params>() + ((GROUP + 1) * VECTOR_BYTES) as usize;
/// WebGPU's alignment for a uniform binding.
const ALIGNMENT: usize = 256;

/// The buffers of a dispatch, named as in `shaders/common.wgsl`.
#[derive(Clone, Copy, Default)]
pub(super) struct Bound<'a> {
    pub dst: Option<&'a Buffer>,
    pub src: Option<&'a Buffer>,
    pub mask: Option<&'a Buffer>,
    pub table: Option<&'a Buffer>,
    pub sums: Option<&'a Buffer>,
    pub carries: Option<&'a Buffer>,
}

/// One kernel over a range of items.
pub(super) struct Launch<'a> {
    pub kernel: &'a ComputePipeline,
    pub bound: Bound<'a>,
    pub params: Params,
    /// The kernel's `struct Own`.
    pub own: &'a [u32],
    pub items: Range<u64>,
    pub items_per_group: u64,
    /// About how many loads and stores each thread makes.
    pub cost: u64,
}

struct Dispatch {
    kernel: ComputePipeline,
    bind_group: BindGroup,
    offset: u32,
    groups: u32,
}

pub(super) struct Stream {
    pub device: Arc<Device>,
    tuning: Tuning,
    cancel: Cancel,
    ring: Buffer,
    /// Stand-ins for the bindings that a kernel does not use.
    unused: Vec<Buffer>,
    bind_groups: HashMap<[Buffer; 6], BindGroup>,
    params: Vec<u8>,
    recorded: Vec<Dispatch>,
    recorded_cost: u64,
    running: Option<wgpu::SubmissionIndex>,
}

impl Stream {
    pub fn new(device: Arc<Device>, tuning: Tuning, cancel: Cancel) -> Result<Self> {
        Ok(Self {
            ring: device.buffer(
                (RING_BYTES + PARAMS_BYTES) as u64,
                BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            )?,
            unused: WRITTEN.iter().map(|_| device.storage(VECTOR_BYTES)).collect::<Result<_>>()?,
            bind_groups: HashMap::new(),
            params: Vec::new(),
            recorded: Vec::new(),
            recorded_cost: 0,
            running: None,
            device,
            tuning,
            cancel,
        })
    }

    pub fn launch(
        &mut self,
        Launch { kernel, bound, mut params, own, items, items_per_group, cost }: Launch,
    ) -> Result<()> {
        let group_cost = GROUP * cost;
        let most_groups =
            (self.tuning.submission_cost / group_cost).clamp(1, self.tuning.max_groups);
        for first in items.clone().step_by((most_groups * items_per_group) as usize) {
            let end = items.end.min(first + most_groups * items_per_group);
            let groups = (end - first).div_ceil(items_per_group);
            if self.recorded_cost + groups * group_cost > self.tuning.submission_cost
                || self.params.len() >= RING_BYTES
            {
                self.submit()?;
            }
            (params.first_item, params.end_item) = (first as u32, end as u32);
            let (bind_group, offset) = (self.bind_group(bound), self.params.len() as u32);
            self.params.extend(bytemuck::bytes_of(&params));
            self.params.extend(bytemuck::cast_slice::<_, u8>(own));
            self.params.resize(self.params.len().next_multiple_of(ALIGNMENT), 0);
            self.recorded.push(Dispatch {
                kernel: kernel.clone(),
                bind_group,
                offset,
                groups: groups as u32,
            });
            self.recorded_cost += groups * group_cost;
        }
        Ok(())
    }

    fn bind_group(&mut self, Bound { dst, src, mask, table, sums, carries }: Bound) -> BindGroup {
        let given = [dst, src, mask, table, sums, carries];
        let buffers =
            std::array::from_fn(|binding| given[binding].unwrap_or(&self.unused[binding]).clone());
        let group = self.bind_groups.entry(buffers).or_insert_with_key(|buffers| {
            let params = wgpu::BufferBinding {
                buffer: &self.ring,
                offset: 0,
                size: wgpu::BufferSize::new(PARAMS_BYTES as u64),
            };
            let resources = [wgpu::BindingResource::Buffer(params)]
                .into_iter()
                .chain(buffers.iter().map(Buffer::as_entire_binding));
            let entries: Vec<_> = (0..)
                .zip(resources)
                .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
                .collect();
            self.device.handle.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &self.device.bindings,
                entries: &entries,
            })
        });
        group.clone()
    }

    /// Lets go of a buffer that will not be bound again.
    pub fn forget(&mut self, buffer: &Buffer) {
        self.bind_groups.retain(|buffers, _| !buffers.contains(buffer));
    }

    fn submit(&mut self) -> Result<()> {
        self.cancel.check()?;
        self.submit_then(|_| ())
    }

    /// Submits what is recorded and whatever `more` adds. One submission is left running while the
    /// next is recorded, so the device is never idle and a cancelled job ends soon.
    fn submit_then(&mut self, more: impl FnOnce(&mut wgpu::CommandEncoder)) -> Result<()> {
        self.device.check()?;
        let mut encoder = self.device.handle.create_command_encoder(&Default::default());
        if !self.recorded.is_empty() {
            self.device.queue.write_buffer(&self.ring, 0, &self.params);
            let mut pass = encoder.begin_compute_pass(&Default::default());
            for Dispatch { kernel, bind_group, offset, groups } in self.recorded.drain(..) {
                pass.set_pipeline(&kernel);
                pass.set_bind_group(0, &bind_group, &[offset]);
                pass.dispatch_workgroups(groups, 1, 1);
            }
        }
        self.params.clear();
        self.recorded_cost = 0;
        more(&mut encoder);
        let submission = self.device.queue.submit([encoder.finish()]);
        match self.running.replace(submission.ok_or_else(|| self.device.lost())?) {
            Some(earlier) => self.device.wait(Some(earlier)),
            None => self.device.check(),
        }
    }

    /// Waits for everything so far.
    pub fn finish(&mut self) -> Result<()> {
        self.submit_then(|_| ())?;
        self.device.wait(self.running.take())
    }

    pub fn write(&mut self, buffer: &Buffer, offset: u64, words: &[u64]) -> Result<()> {
        // A write goes ahead of the next submission, so what is recorded has to go first.
        self.submit()?;
        self.device.queue.write_buffer(buffer, offset, bytemuck::cast_slice(words));
        Ok(())
    }

    /// Waits for everything so far and reads `bytes` of a buffer; with `reset`, they are then zeros.
    pub fn read(&mut self, buffer: &Buffer, bytes: Range<u64>, reset: bool) -> Result<Vec<u64>> {
        let length = bytes.end - bytes.start;
        let staging =
            self.device.buffer(length, BufferUsages::MAP_READ | BufferUsages::COPY_DST)?;
        self.submit_then(|encoder| {
            encoder.copy_buffer_to_buffer(buffer, bytes.start, &staging, 0, length);
            if reset {
                encoder.clear_buffer(buffer, bytes.start, Some(length));
            }
        })?;
        let (sender, mapped) = mpsc::channel();
        staging.map_async(wgpu::MapMode::Read, .., move |outcome| drop(sender.send(outcome)));
        self.device.wait(self.running.take())?;
        let unreadable = |cause: &dyn std::fmt::Display| {
            Error::Device(format!("a result cannot be read: {cause}"))
        };
        // Another job's wait on this device may be the one that runs the callback.
        mapped.recv().map_err(|error| unreadable(&error))?.map_err(|error| unreadable(&error))?;
        let words = bytemuck::pod_collect_to_vec(
            &staging.get_mapped_range(..).map_err(|error| unreadable(&error))?,
        );
        self.device.check().map(|()| words)
    }
}
