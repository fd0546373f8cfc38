//! Logic and counts over whole planes. The twin of `shaders/combine.wgsl` and `shaders/count.wgsl`.

use fearless_simd::{Simd, dispatch};

use super::sheets::{SheetMut, Sheets, UNCOUNTED};
use super::vector::{CHUNK_BYTES, Chunk, Ones, Words};
use super::workers::Workers;
use crate::error::Result;
use crate::plan::Logic;

/// Long enough for the system's fastest way of copying.
const MAX_RUN_BYTES: usize = 4 << 20;

/// Runs `work` on runs of sheets: the first one's index, their chunks and their counts.
fn for_each_run(
    workers: &Workers,
    plane: &mut Sheets,
    work: impl Fn(usize, &mut [Words], &mut [u32]) + Sync,
) -> Result<()> {
    let (chunks, ones) = plane.parts();
    let length = chunks.len() / ones.len();
    let sheets = MAX_RUN_BYTES
        .div_ceil(length * CHUNK_BYTES)
        .min(ones.len().div_ceil(4 * workers.threads()));
    let runs = chunks.chunks_mut(sheets * length).zip(ones.chunks_mut(sheets)).enumerate();
    workers.share(runs, |(run, (chunks, ones)), _| work(run * sheets, chunks, ones))
}

pub(super) fn for_each_sheet(
    workers: &Workers,
    plane: &mut Sheets,
    work: impl Fn(usize, SheetMut) + Sync,
) -> Result<()> {
    for_each_run(workers, plane, |first, chunks, ones| {
        for (n, (chunks, ones)) in
            chunks.chunks_exact_mut(chunks.len() / ones.len()).zip(ones).enumerate()
        {
            work(first + n, SheetMut { chunks, ones });
        }
    })
}

pub(super) fn combine(
    workers: &Workers,
    to: &mut Sheets,
    logic: Logic,
    from: &Sheets,
) -> Result<()> {
    if logic == Logic::Copy {
        return for_each_run(workers, to, |first, chunks, ones| {
            let counts = &from.ones[first..][..ones.len()];
            if ones.iter().chain(counts).any(|&ones| ones != 0) {
                chunks.copy_from_slice(from.run(first, ones.len()));
                ones.copy_from_slice(counts);
            }
        });
    }
    for_each_sheet(workers, to, |index, mut out| match (logic, *out.ones, from.ones[index]) {
        (Logic::And, _, 0) => out.clear(),
        (_, _, 0) | (Logic::And | Logic::AndNot, 0, _) => {}
        _ => combine_sheet(workers, out, logic, from.sheet(index)),
    })
}

pub(super) fn combine_sheet(workers: &Workers, out: SheetMut, logic: Logic, from: &[Words]) {
    *out.ones = dispatch!(workers.level, simd => combine_chunks(simd, out.chunks, logic, from));
}

#[inline(always)]
fn combine_chunks<S: Simd>(simd: S, to: &mut [Words], logic: Logic, from: &[Words]) -> u32 {
    let mut ones = Ones::new(simd);
    for (to, from) in to.iter_mut().zip(from) {
        let (old, new) = (Chunk::load(simd, to), Chunk::load(simd, from));
        let cells = match logic {
            Logic::Copy => new,
            Logic::Or => old | new,
            Logic::And => old & new,
            Logic::AndNot => old.and_not(new),
            Logic::Xor => old.xor(new),
        };
        cells.store(to);
        ones.add(cells);
    }
    ones.total()
}

pub(super) fn count(workers: &Workers, plane: &mut Sheets) -> Result<u64> {
    if plane.ones.contains(&UNCOUNTED) {
        for_each_sheet(workers, plane, |_, sheet| {
            if *sheet.ones == UNCOUNTED {
                *sheet.ones = count_sheet(workers, sheet.chunks);
            }
        })?;
    }
    Ok(plane.ones.iter().copied().map(u64::from).sum())
}

pub(super) fn count_sheet(workers: &Workers, chunks: &[Words]) -> u32 {
    dispatch!(workers.level, simd => {
        let mut ones = Ones::new(simd);
        for chunk in chunks {
            ones.add(Chunk::load(simd, chunk));
        }
        ones.total()
    })
}
