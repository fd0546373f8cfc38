//! Counting a plane's cells by pixel. The twin of `shaders/project.wgsl`.
//!
//! Sheets that share their pixels are first added bit by bit, with one sheet for each binary digit
//! of the sums. Only those few digits are then taken apart.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use fearless_simd::{Simd, SimdBase, dispatch, u64x8};

use super::sheets::Sheets;
use super::vector::{CHUNK, VECTOR};
use super::workers::Workers;
use crate::backend::planned::Projection;
use crate::error::Result;
use crate::plan::Layout;

pub(super) fn project(
    workers: &Workers,
    layout: &Layout,
    plane: &Sheets,
    projection: &Projection,
) -> Result<Vec<u64>> {
    let mut sheets = Vec::new();
    projection.for_each_sheet(layout, |index, place, copies| {
        if plane.ones[index as usize] != 0 {
            sheets.push(((place, copies), index as usize));
        }
    });
    sheets.sort_unstable();
    let share = sheets.len().div_ceil(2 * workers.threads()).max(64);
    let batches: Vec<_> =
        sheets.chunk_by(|a, b| a.0 == b.0).flat_map(|group| group.chunks(share)).collect();
    let counts: Vec<_> = (0..projection.pixels).map(|_| AtomicU64::new(0)).collect();
    let words = layout.sheet_words;
    workers.share(batches.into_iter(), |batch, scratch| {
        let partial =
            batch.iter().filter(|&&(_, index)| u64::from(plane.ones[index]) != layout.sheet_cells);
        let partial: Vec<_> = partial.map(|&(_, index)| plane.words(index)).collect();
        let full = (batch.len() - partial.len()) as u64;
        let width = (usize::BITS - partial.len().leading_zeros()) as usize;
        let digits =
            &mut scratch.buffers(width, words.div_ceil(CHUNK)).as_flattened_mut()[..width * words];
        let (place, copies) = batch[0].0;
        dispatch!(workers.level, simd => {
            add_up(simd, &partial, digits, words / VECTOR);
            for run in &projection.runs {
                let Some(pixel) = projection.pixel(run, place) else { continue };
                let mut sum = 0;
                for digit in digits.chunks_exact(words).rev() {
                    sum = 2 * sum + ones_in(digit, &run.bits);
                }
                sum += full * (run.bits.end - run.bits.start);
                if sum > 0 {
                    counts[pixel].fetch_add(sum * copies, Ordering::Relaxed);
                }
            }
        });
    })?;
    Ok(counts.into_iter().map(AtomicU64::into_inner).collect())
}

/// Makes `digits` the bit-by-bit sum of `sheets`, lowest digit first.
#[inline(always)]
fn add_up<S: Simd>(simd: S, sheets: &[&[u64]], digits: &mut [u64], vectors: usize) {
    digits.fill(0);
    let (zero, digits) = (u64x8::splat(simd, 0), digits.as_chunks_mut::<VECTOR>().0);
    // Eight sheets at a time make one carry to ripple through the high digits, not eight.
    for group in sheets.chunks(8) {
        for vector in 0..vectors {
            let mut carries = [zero; 8];
            for (carry, sheet) in carries.iter_mut().zip(group) {
                *carry = u64x8::load_array(simd, sheet.as_chunks().0[vector]);
            }
            let mut count = 8;
            for digit in digits[vector..].iter_mut().step_by(vectors) {
                let mut sum = u64x8::load_array(simd, *digit);
                if count == 1 {
                    (sum, carries[0]) = (sum ^ carries[0], sum & carries[0]);
                } else {
                    count /= 2;
                    for pair in 0..count {
                        let (a, b) = (carries[2 * pair], carries[2 * pair + 1]);
                        (sum, carries[pair]) = (sum ^ a ^ b, (a & b) | (sum & (a ^ b)));
                    }
                }
                *digit = sum.to_array();
            }
        }
    }
}

#[inline(always)]
fn ones_in(words: &[u64], bits: &Range<u64>) -> u64 {
    let (first, last) = ((bits.start / 64) as usize, ((bits.end - 1) / 64) as usize);
    let (head, tail) = (u64::MAX << (bits.start % 64), u64::MAX >> (63 - (bits.end - 1) % 64));
    if first == last {
        return (words[first] & head & tail).count_ones().into();
    }
    let middle: u32 = words[first + 1..last].iter().map(|word| word.count_ones()).sum();
    ((words[first] & head).count_ones() + middle + (words[last] & tail).count_ones()).into()
}
