//! From C order (last axis fastest) to flat order, 64 by 64 bits at a time.
//!
//! The axes are split into a leading and a trailing group. Neighbours in the trailing group are
//! adjacent bits of the source, and neighbours in the leading group adjacent bits of the result, so
//! a tile is read by words, transposed, and written by words.

use crate::grid::{CellSet, add_word, word_at};

/// The set whose bits `source` holds in C order. `result` is an empty one to fill.
pub(super) fn from_c_order(source: CellSet, mut result: CellSet) -> CellSet {
    let shape = source.shape();
    let sides: Vec<u64> = shape.sides().iter().copied().filter(|&side| side > 1).collect();
    let product = |sides: &[u64]| sides.iter().product::<u64>();
    let smaller_group = |&split: &usize| product(&sides[..split]).min(product(&sides[split..]));
    let Some(split) = (1..sides.len()).max_by_key(smaller_group) else {
        return source;
    };
    let (rows, columns) = (product(&sides[..split]), product(&sides[split..]));
    let leading = (0..split).map(|axis| (sides[axis], product(&sides[axis + 1..])));
    let trailing = (split..sides.len()).rev().map(|axis| (sides[axis], product(&sides[..axis])));
    let (mut in_source, mut in_result) = (Odometer::new(leading), Odometer::new(trailing));

    let (from, to) = (source.words(), result.words_mut());
    let mut row_starts = Vec::with_capacity(64);
    for row in (0..rows).step_by(64) {
        row_starts.clear();
        row_starts.extend((row..rows.min(row + 64)).map(|_| in_source.advance()));
        for column in (0..columns).step_by(64) {
            let mut tile = [0; 64];
            for (word, start) in tile.iter_mut().zip(&row_starts) {
                *word = word_at(from, start + column);
            }
            if tile != [0; 64] {
                transpose(&mut tile);
            }
            for &word in &tile[..(columns - column).min(64) as usize] {
                add_word(to, in_result.advance() + row, word);
            }
        }
    }
    result
}

/// Counts through a group of axes, the first fastest, and starts again after the last.
struct Odometer {
    /// For each axis: its side, its stride, and the present coordinate.
    wheels: Vec<(u64, u64, u64)>,
    offset: u64,
}

impl Odometer {
    fn new(sides_and_strides: impl Iterator<Item = (u64, u64)>) -> Self {
        let wheels = sides_and_strides.map(|(side, stride)| (side, stride, 0)).collect();
        Self { wheels, offset: 0 }
    }

    /// The sum of coordinates times strides, before it moves on.
    fn advance(&mut self) -> u64 {
        let offset = self.offset;
        for (side, stride, x) in &mut self.wheels {
            *x += 1;
            self.offset += *stride;
            if x < side {
                break;
            }
            *x = 0;
            self.offset -= *side * *stride;
        }
        offset
    }
}

/// Swaps bit j of word i with bit i of word j, by swapping ever smaller blocks.
fn transpose(tile: &mut [u64; 64]) {
    let mut low = u64::MAX;
    for size in [32, 16, 8, 4, 2, 1] {
        low ^= low << size;
        for block in tile.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (a, b) in upper.iter_mut().zip(lower) {
                let differ = (*a >> size ^ *b) & low;
                *a ^= differ << size;
                *b ^= differ;
            }
        }
    }
}
