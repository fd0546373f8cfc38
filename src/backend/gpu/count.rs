//! Counts, reduced on the device in 64 bits and read back many at a time.

use wgpu::Buffer;

use super::device::Device;
use super::params::{COUNTED, Params};
use super::shaders::{self, GROUP};
use super::slabs::span;
use super::stream::{Bound, Launch};
use super::{Gpu, Plane};
use crate::error::Result;

const VECTORS_PER_THREAD: u64 = 16;

pub(super) struct Counts {
    /// A 64-bit sum for each slot. Those not in use are zero.
    pub sums: Buffer,
    slots: u32,
    used: u32,
    /// The tallies that have been read, and the slots of those that follow.
    read: Vec<u64>,
    unread: Vec<u32>,
}

impl Counts {
    pub fn new(device: &Device, slots: u32) -> Result<Self> {
        Ok(Self {
            sums: device.storage(8 * u64::from(slots))?,
            slots,
            used: 0,
            read: Vec::new(),
            unread: Vec::new(),
        })
    }
}

impl Gpu {
    /// A sum that is zero, for a kernel to count into.
    pub(super) fn new_slot(&mut self) -> Result<u32> {
        if self.counts.used == self.counts.slots {
            self.read_slots()?;
        }
        self.counts.used += 1;
        Ok(self.counts.used - 1)
    }

    pub(super) fn run_tally(&mut self, plane: Plane) -> Result<()> {
        let slot = match self.planes[plane.0].counted {
            Some(slot) => slot,
            None => self.count_into_new_slot(plane)?,
        };
        self.counts.unread.push(slot);
        Ok(())
    }

    pub(super) fn read_tallies(&mut self) -> Result<Vec<u64>> {
        self.read_slots()?;
        Ok(std::mem::take(&mut self.counts.read))
    }

    fn read_slots(&mut self) -> Result<()> {
        let counts = &mut self.counts;
        if counts.used == 0 {
            return self.stream.finish();
        }
        let sums = self.stream.read(
            &counts.sums,
            0..8 * u64::from(std::mem::take(&mut counts.used)),
            true,
        )?;
        counts.read.extend(counts.unread.drain(..).map(|slot| sums[slot as usize]));
        self.planes.iter_mut().for_each(|plane| plane.counted = None);
        Ok(())
    }

    fn count_into_new_slot(&mut self, plane: Plane) -> Result<u32> {
        let mut params = Params::new(&self.layout, &(0..0), &(0..0)).with(COUNTED, true);
        params.slot = self.new_slot()?;
        let sheets = span(&self.layout, &self.planes[plane.0].extent);
        for slab in self.cuts.holding(&sheets) {
            let launch = Launch {
                kernel: &self.kernel(shaders::COUNT)?,
                bound: Bound {
                    src: Some(&self.planes[plane.0].buffers[slab]),
                    sums: Some(&self.counts.sums),
                    ..Bound::default()
                },
                params,
                own: &[VECTORS_PER_THREAD as u32],
                items: self.vectors_of(&sheets, slab),
                items_per_group: GROUP * VECTORS_PER_THREAD,
                cost: 8 * VECTORS_PER_THREAD,
            };
            self.stream.launch(launch)?;
        }
        Ok(params.slot)
    }
}
