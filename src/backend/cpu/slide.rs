//! Rides that stay within a sheet, by doubling. The twin of `shaders/slide.wgsl`.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch};

use super::sheets::{Scratch, Sheets, UNCOUNTED};
use super::shift::{MARGIN, Padded, Shift, Shifts};
use super::vector::{CHUNK, CHUNK_BYTES, Chunk, Words};
use super::workers::Workers;
use crate::error::Result;
use crate::plan::Layout;

/// A step within the sheet, and how many of them fit.
pub(in crate::backend) struct Slide {
    shift: Arc<Shift>,
    steps: u64,
}

impl Slide {
    pub(super) fn new(layout: &Layout, shifts: &mut Shifts, offset: &[i64]) -> Self {
        Self { shift: shifts.by(layout, offset), steps: layout.steps_within_sheet(offset) }
    }

    /// Spreads `rays` by any number of steps, each of which ends on a cell of `clear`. Both have
    /// margins, and `clear` is spoilt.
    #[inline(always)]
    pub(super) fn spread<S: Simd>(&self, simd: S, rays: &mut [Words], clear: &mut [Words]) {
        let chunks = rays.len() - 2 * MARGIN;
        let (mut bits, mut covered) = (self.shift.bits, 0);
        while covered < self.steps {
            // Chunks nearer the start than one shift have nothing to receive.
            let skipped = (bits.unsigned_abs() as usize / (8 * CHUNK_BYTES)).min(chunks);
            let nth = |n: usize| if bits > 0 { skipped + n } else { chunks - skipped - 1 - n };
            covered = 2 * covered + 1;
            if skipped > 0 || covered >= self.steps {
                // Once a shift spans a chunk, one walk along the rays finishes them.
                for chunk in (0..chunks - skipped).map(nth) {
                    extend(simd, rays, Chunk::load(simd, &clear[MARGIN + chunk]), chunk, bits);
                }
                return;
            }
            for chunk in (0..chunks).rev().map(nth) {
                let here = Chunk::load(simd, &clear[MARGIN + chunk]);
                extend(simd, rays, here, chunk, bits);
                (here & Padded::new(clear).shifted(simd, chunk, bits))
                    .store(&mut clear[MARGIN + chunk]);
            }
            bits *= 2;
        }
    }
}

#[inline(always)]
fn extend<S: Simd>(simd: S, rays: &mut [Words], clear: Chunk<S>, chunk: usize, bits: i64) {
    let sheet = Padded::new(rays);
    (sheet.chunk(simd, chunk) | (sheet.shifted(simd, chunk, bits) & clear))
        .store(&mut rays[MARGIN + chunk]);
}

pub(super) fn run(
    workers: &Workers,
    slides: &[Slide],
    to: &mut Sheets,
    from: &Sheets,
    vacant: Option<&Sheets>,
) -> Result<()> {
    let to = to.shared();
    workers.share((0..from.ones.len()).filter(|&index| from.ones[index] != 0), |index, scratch| {
        let mut out = to.lock(index);
        *out.ones = UNCOUNTED;
        let vacant = vacant.map(|vacant| vacant.sheet(index));
        dispatch!(workers.level, simd => slide_sheet(simd, slides, out.chunks, from.sheet(index), vacant, scratch));
    })
}

#[inline(always)]
fn slide_sheet<S: Simd>(
    simd: S,
    slides: &[Slide],
    out: &mut [Words],
    here: &[Words],
    vacant: Option<&[Words]>,
    scratch: &mut Scratch,
) {
    let (rays, clear) = scratch.buffers(2, out.len()).split_at_mut(out.len() + 2 * MARGIN);
    for slide in slides {
        for chunk in 0..out.len() {
            let vacant = vacant.map_or(&[u64::MAX; CHUNK], |vacant| &vacant[chunk]);
            (Chunk::load(simd, slide.shift.mask(chunk)) & Chunk::load(simd, vacant))
                .store(&mut clear[MARGIN + chunk]);
            Chunk::load(simd, &here[chunk]).store(&mut rays[MARGIN + chunk]);
        }
        slide.spread(simd, rays, clear);
        for (chunk, out) in out.iter_mut().enumerate() {
            (Chunk::load(simd, out) | slide.shift.of(simd, Padded::new(rays), chunk)).store(out);
        }
    }
}
