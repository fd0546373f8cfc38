//! Bit planes written as arrays, in flat order, a chunk at a time.

use std::io::{self, Write};
use std::ops::Range;

use super::{CHUNK_WORDS, header};
use crate::grid::{CellSet, Shape};
use crate::reach::Distances;

/// Writes a set as an array of dtype `bool`.
pub fn write_cells(cells: &CellSet, writer: impl Write) -> io::Result<()> {
    write_array("|b1", 1, cells.shape(), writer, |words, _, bytes| {
        spread(cells.words()[words].iter().copied(), 1, bytes);
    })
}

/// Writes distances as an array of the smallest signed dtype that holds them, with -1 for the cells
/// that were never reached.
pub fn write_distances(distances: &Distances, writer: impl Write) -> io::Result<()> {
    let (descr, size) = match distances.max() {
        ..0x80 => ("|i1", 1),
        0x80..0x8000 => ("<i2", 2),
        _ => ("<i4", 4),
    };
    let (reached, digits) = distances.planes();
    write_array(descr, size, distances.shape(), writer, |words, place, bytes| {
        for (bit, digit) in digits.iter().skip(8 * place).take(8).enumerate() {
            spread(digit.words()[words.clone()].iter().copied(), 1 << bit, bytes);
        }
        spread(reached.words()[words].iter().map(|word| !word), 0xff, bytes);
    })
}

/// Writes counts below 2^31, in flat order, as an array of dtype `int32`.
pub(crate) fn write_counts(
    shape: &Shape,
    counts: &[u32],
    mut writer: impl Write,
) -> io::Result<()> {
    header::write("<i4", shape, &mut writer)?;
    for chunk in counts.chunks(CHUNK_WORDS) {
        writer
            .write_all(&chunk.iter().flat_map(|count| count.to_le_bytes()).collect::<Vec<_>>())?;
    }
    writer.flush()
}

/// Writes entries of `size` bytes. `fill(words, place, bytes)` sets byte `place` of each entry in
/// those words of a plane.
fn write_array(
    descr: &str,
    size: usize,
    shape: &Shape,
    mut writer: impl Write,
    fill: impl Fn(Range<usize>, usize, &mut [u64]),
) -> io::Result<()> {
    const CHUNK: usize = 64 * CHUNK_WORDS;
    header::write(descr, shape, &mut writer)?;
    let (mut one_place, mut entries) = (vec![0; CHUNK / 8], vec![0; CHUNK * size]);
    for start in (0..shape.cells()).step_by(CHUNK) {
        let count = (shape.cells() - start).min(CHUNK as u64) as usize;
        let first_word = (start / 64) as usize;
        for place in 0..size {
            one_place.fill(0);
            fill(first_word..first_word + count.div_ceil(64), place, &mut one_place);
            let bytes: &[u8] = bytemuck::cast_slice(&one_place);
            if size == 1 {
                entries.copy_from_slice(bytes);
            } else {
                entries
                    .chunks_exact_mut(size)
                    .zip(bytes)
                    .for_each(|(entry, &byte)| entry[place] = byte);
            }
        }
        writer.write_all(&entries[..count * size])?;
    }
    writer.flush()
}

/// ORs `value` into the byte of each bit that is set, eight bytes to an element of `bytes`.
fn spread(words: impl Iterator<Item = u64>, value: u8, bytes: &mut [u64]) {
    const LOW_BITS: u64 = 0x0101_0101_0101_0101;
    for (word, eights) in words.zip(bytes.as_chunks_mut::<8>().0) {
        for (eight, bits) in eights.iter_mut().zip(word.to_le_bytes()) {
            // Byte i keeps bit i, and the sum carries that to the byte's top.
            let kept = (u64::from(bits) * LOW_BITS) & 0x8040_2010_0804_0201;
            let ones = (kept + 0x7f * LOW_BITS) >> 7 & LOW_BITS;
            *eight |= (ones * u64::from(value)).to_le();
        }
    }
}
