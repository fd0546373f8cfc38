//! A move within a sheet: a shift of its bits, and a mask of the cells that it may fill.

use std::collections::HashMap;
use std::sync::Arc;

use fearless_simd::{Simd, SimdBase, u64x8};

use super::vector::{CHUNK, CHUNK_BYTES, Chunk, VECTOR, Words};
use crate::plan::Layout;

/// Chunks of room on each side of a sheet. A shift reads that far past it, and masks what it finds.
pub(super) const MARGIN: usize = 2;

/// A sheet with its margins, as bytes.
#[derive(Clone, Copy)]
pub(super) struct Padded<'a>(&'a [u8]);

impl<'a> Padded<'a> {
    #[inline(always)]
    pub fn new(chunks: &'a [Words]) -> Self {
        Self(bytemuck::cast_slice(chunks))
    }

    /// Chunk `index` of the sheet, had it been moved up by whole `bytes`.
    #[inline(always)]
    fn moved<S: Simd>(self, simd: S, index: usize, bytes: isize) -> Chunk<S> {
        Chunk::load_bytes(simd, self.0, ((MARGIN + index) * CHUNK_BYTES).wrapping_sub_signed(bytes))
    }

    #[inline(always)]
    pub fn chunk<S: Simd>(self, simd: S, index: usize) -> Chunk<S> {
        self.moved(simd, index, 0)
    }

    /// Chunk `index` of the sheet, had it been moved up by `bits`.
    #[inline(always)]
    fn shifted<S: Simd>(self, simd: S, index: usize, bits: i64) -> Chunk<S> {
        let (bytes, rest) = ((bits >> 3) as isize, (bits & 7) as u32);
        let moved = self.moved(simd, index, bytes);
        // The two loads overlap by seven bytes, in which they agree.
        if rest == 0 {
            moved
        } else {
            moved.up(rest) | self.moved(simd, index, bytes + 1).down(8 - rest)
        }
    }
}

/// As [`Padded::shifted`], for the one vector at word `at`.
#[inline(always)]
pub(super) fn shifted_vector<S: Simd>(simd: S, words: &[u64], at: usize, bits: i64) -> u64x8<S> {
    let first = (8 * at).wrapping_sub_signed((bits >> 3) as isize) - 1;
    let (bytes, rest) =
        (&bytemuck::cast_slice::<_, u8>(words)[first..][..8 * VECTOR + 1], (bits & 7) as u32);
    let moved = u64x8::load_array(simd, bytemuck::pod_read_unaligned(&bytes[1..]));
    if rest == 0 {
        return moved;
    }
    (moved << rest)
        | (u64x8::load_array(simd, bytemuck::pod_read_unaligned(&bytes[..8 * VECTOR]))
            >> (8 - rest))
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Pattern(Words);

const NOTHING: u16 = u16::MAX;
const EVERYTHING: u16 = u16::MAX - 1;

pub(super) struct Shift {
    pub bits: i64,
    /// Whether no cell moves from one word to another, so that one aligned load serves.
    pub within_words: bool,
    /// For each chunk, its mask in `patterns`. Most sheets repeat a few, which then stay in cache.
    masks: Vec<u16>,
    patterns: Vec<Pattern>,
}

impl Shift {
    fn new(layout: &Layout, offset: &[i64]) -> Self {
        let (bits, mask) = layout.shift(offset);
        let crossing = match bits {
            1..=63 => !(u64::MAX << bits),
            -63..=-1 => !(u64::MAX >> -bits),
            _ => u64::MAX,
        };
        let mut patterns: Vec<Pattern> = Vec::new();
        let masks = mask.as_chunks::<CHUNK>().0.iter().map(|chunk| {
            if *chunk == [0; CHUNK] {
                return NOTHING;
            }
            if *chunk == [u64::MAX; CHUNK] {
                return EVERYTHING;
            }
            patterns.iter().position(|known| known.0 == *chunk).unwrap_or_else(|| {
                patterns.push(Pattern(*chunk));
                patterns.len() - 1
            }) as u16
        });
        let within_words =
            bits != 0 && mask.iter().all(|word| word & crossing == 0) && crossing != u64::MAX;
        Self { bits, within_words, masks: masks.collect(), patterns }
    }

    /// Chunk `index` of `sheet` after the move.
    #[inline(always)]
    pub fn of<S: Simd>(&self, simd: S, sheet: Padded, index: usize) -> Chunk<S> {
        let mask = self.masks[index];
        if mask == NOTHING {
            return Chunk::zero(simd);
        }
        let moved = self.unmasked(simd, sheet, index);
        match self.patterns.get(usize::from(mask)) {
            Some(pattern) => moved & Chunk::load(simd, &pattern.0),
            None => moved,
        }
    }

    /// As `of`, with rubbish in the cells that the move cannot fill.
    #[inline(always)]
    pub fn unmasked<S: Simd>(&self, simd: S, sheet: Padded, index: usize) -> Chunk<S> {
        match self.within_words {
            true => sheet.chunk(simd, index).shifted(self.bits),
            false => sheet.shifted(simd, index, self.bits),
        }
    }

    #[inline(always)]
    pub fn fills(&self, index: usize) -> bool {
        self.masks[index] != NOTHING
    }

    /// The cells of chunk `index` that the move may fill.
    #[inline(always)]
    pub fn mask(&self, index: usize) -> &Words {
        match self.masks[index] {
            NOTHING => &[0; CHUNK],
            EVERYTHING => &[u64::MAX; CHUNK],
            pattern => &self.patterns[usize::from(pattern)].0,
        }
    }
}

/// A layout's shifts, each made once.
#[derive(Default)]
pub(super) struct Shifts(HashMap<Vec<i64>, Arc<Shift>>);

impl Shifts {
    pub fn by(&mut self, layout: &Layout, offset: &[i64]) -> Arc<Shift> {
        self.0
            .entry(offset.to_vec())
            .or_insert_with(|| Arc::new(Shift::new(layout, offset)))
            .clone()
    }

    pub fn bytes(&self) -> u64 {
        self.0.values().map(|shift| (shift.patterns.len() * CHUNK_BYTES) as u64).sum()
    }
}
