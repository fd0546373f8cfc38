//! Memory for sheets: planes, and the scratch that a thread works in.

use std::sync::Mutex;

use memmap2::MmapMut;

use super::shift::{MARGIN, Padded};
use super::vector::{CHUNK, CHUNK_BYTES, Words};
use crate::error::{Error, Result};
use crate::plan::Layout;

/// A sheet whose cells have not been counted since it was written.
pub(super) const UNCOUNTED: u32 = u32::MAX;

/// A plane. Its pages cost nothing until they are written.
pub(super) struct Sheets {
    memory: MmapMut,
    chunks: usize,
    /// The cells in each sheet, or [`UNCOUNTED`]. This is what lets work be skipped.
    pub ones: Vec<u32>,
    /// What `ones` was before the latest gather into this plane.
    pub earlier: Vec<u32>,
}

/// One sheet of a plane, to be written.
pub(super) struct SheetMut<'a> {
    pub chunks: &'a mut [Words],
    pub ones: &'a mut u32,
}

impl SheetMut<'_> {
    pub fn clear(&mut self) {
        if std::mem::take(self.ones) != 0 {
            self.chunks.fill([0; CHUNK]);
        }
    }
}

impl Sheets {
    pub fn bytes(layout: &Layout) -> u64 {
        layout.sheets.saturating_mul(layout.sheet_bytes() + 8)
    }

    pub fn new(layout: &Layout) -> Result<Self> {
        let refused = |cause: String| {
            Error::Limit(format!("the system refused the memory for a plane: {cause}"))
        };
        let bytes =
            usize::try_from(layout.plane_bytes()).map_err(|error| refused(error.to_string()))?;
        let memory = MmapMut::map_anon(bytes.saturating_add(2 * MARGIN * CHUNK_BYTES))
            .map_err(|error| refused(error.to_string()))?;
        // A gather reads from dozens of pages at once. Without huge ones it is merely slower.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        let counts = || vec![0; layout.sheets as usize];
        Ok(Self { memory, chunks: layout.sheet_words / CHUNK, ones: counts(), earlier: counts() })
    }

    #[inline(always)]
    fn with_margins(&self) -> &[Words] {
        bytemuck::cast_slice(&self.memory)
    }

    #[inline(always)]
    pub fn run(&self, first: usize, sheets: usize) -> &[Words] {
        &self.with_margins()[MARGIN + first * self.chunks..][..sheets * self.chunks]
    }

    #[inline(always)]
    pub fn sheet(&self, index: usize) -> &[Words] {
        self.run(index, 1)
    }

    /// Finds sheets with their margins.
    #[inline(always)]
    pub fn padded<'a>(&'a self) -> impl Fn(usize) -> Padded<'a> + Copy {
        let (all, chunks) = (self.with_margins(), self.chunks);
        move |index| Padded::new(&all[index * chunks..][..chunks + 2 * MARGIN])
    }

    /// All the sheets, and their counts.
    pub fn parts(&mut self) -> (&mut [Words], &mut [u32]) {
        let chunks = &mut bytemuck::cast_slice_mut(&mut self.memory)[MARGIN..]
            [..self.ones.len() * self.chunks];
        (chunks, &mut self.ones)
    }

    pub fn sheet_mut(&mut self, index: usize) -> SheetMut<'_> {
        let length = self.chunks;
        let (chunks, ones) = self.parts();
        SheetMut { chunks: &mut chunks[index * length..][..length], ones: &mut ones[index] }
    }

    /// The sheets, for threads that each write a scattered few. No two ever want the same lock.
    pub fn shared(&mut self) -> Shared<'_> {
        let length = self.chunks;
        let (chunks, ones) = self.parts();
        let address = chunks.as_ptr().addr();
        let sheets = chunks.chunks_exact_mut(length).zip(ones);
        Shared {
            sheets: sheets.map(|(chunks, ones)| Mutex::new(SheetMut { chunks, ones })).collect(),
            address,
            chunks: length,
        }
    }
}

pub(super) struct Shared<'a> {
    sheets: Vec<Mutex<SheetMut<'a>>>,
    address: usize,
    chunks: usize,
}

impl<'a> Shared<'a> {
    /// Where a sheet is, for prefetching only.
    #[inline(always)]
    pub fn address(&self, index: usize) -> *const Words {
        std::ptr::without_provenance::<Words>(self.address).wrapping_add(index * self.chunks)
    }

    #[inline(always)]
    pub fn lock(&self, index: usize) -> std::sync::MutexGuard<'_, SheetMut<'a>> {
        self.sheets[index].lock().unwrap_or_else(std::sync::PoisonError::into_inner)
    }
}

/// Sheet-sized buffers, each with margins. They hold whatever was last left in them.
#[derive(Default)]
pub(super) struct Scratch(Vec<u64>);

impl Scratch {
    /// `count` buffers for sheets of `chunks`, end to end, each `chunks + 2 * MARGIN` long.
    pub fn buffers(&mut self, count: usize, chunks: usize) -> &mut [Words] {
        const LINE: usize = 64;
        let words = count * (chunks + 2 * MARGIN) * CHUNK;
        if self.0.len() < words + LINE / 8 {
            self.0.resize(words + LINE / 8, 0);
        }
        let aligned = self.0.as_ptr().addr().wrapping_neg() % LINE / 8;
        self.0[aligned..][..words].as_chunks_mut().0
    }
}
