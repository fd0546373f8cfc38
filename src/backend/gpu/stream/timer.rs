//! The device's own clock on each dispatch.

use std::collections::BTreeMap;

use wgpu::{Buffer, BufferUsages, CommandEncoder, QuerySet};

use super::MAX_COMMANDS;
use crate::backend::gpu::device::{Device, Mapping};
use crate::error::Result;

/// Two for each dispatch of a submission.
const STAMPS: u32 = 2 * (MAX_COMMANDS as u32 + 1);

pub(super) struct Timer {
    queries: QuerySet,
    resolved: Buffer,
    staging: Buffer,
    /// The kernels of the latest submission.
    kernels: Vec<&'static str>,
    seconds: BTreeMap<&'static str, f64>,
}

impl Timer {
    /// Unless the device has no timestamps.
    pub fn new(device: &Device) -> Result<Option<Self>> {
        if !device.has_timestamps() {
            return Ok(None);
        }
        let buffer = |usage| device.buffer("timestamps", 8 * u64::from(STAMPS), usage);
        Ok(Some(Self {
            queries: device.handle.create_query_set(&wgpu::QuerySetDescriptor {
                label: Some("timestamps"),
                ty: wgpu::QueryType::Timestamp,
                count: STAMPS,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC)?,
            staging: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST)?,
            kernels: Vec::new(),
            seconds: BTreeMap::new(),
        }))
    }

    /// The stamps for the next dispatch's compute pass.
    pub fn around(&mut self, kernel: &'static str) -> wgpu::ComputePassTimestampWrites<'_> {
        let first = 2 * self.kernels.len() as u32;
        self.kernels.push(kernel);
        wgpu::ComputePassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(first),
            end_of_pass_write_index: Some(first + 1),
        }
    }

    pub fn resolve(&self, encoder: &mut CommandEncoder) {
        let stamps = 2 * self.kernels.len() as u32;
        encoder.resolve_query_set(&self.queries, 0..stamps, &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.staging, 0, 8 * u64::from(stamps));
    }

    /// Waits for the latest submission, and adds up its times.
    pub fn collect(&mut self, device: &Device, submission: wgpu::SubmissionIndex) -> Result<()> {
        let tick = f64::from(device.queue.get_timestamp_period()) / 1e9;
        let kernels = std::mem::take(&mut self.kernels);
        let mapping = Mapping::new(self.staging.clone(), 16 * kernels.len() as u64, submission);
        let read = mapping.read(device, |stamps| {
            for (kernel, &[begun, ended]) in kernels.into_iter().zip(stamps.as_chunks().0) {
                *self.seconds.entry(kernel).or_default() +=
                    ended.saturating_sub(begun) as f64 * tick;
            }
            Ok(())
        });
        read.map(drop)
    }

    pub fn seconds(self) -> Vec<(&'static str, f64)> {
        self.seconds.into_iter().collect()
    }
}
