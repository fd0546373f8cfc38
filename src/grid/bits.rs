//! Runs of bits in words, lowest first.

use std::ops::Range;

/// ORs `length` bits of `from` into `to`.
pub(crate) fn or_bits(
    to: &mut [u64],
    mut to_bit: u64,
    from: &[u64],
    mut from_bit: u64,
    mut length: u64,
) {
    while length > 0 {
        if length >= 64 && (to_bit | from_bit).is_multiple_of(64) {
            let (to, from) = (&mut to[(to_bit / 64) as usize..], &from[(from_bit / 64) as usize..]);
            to.iter_mut().zip(&from[..(length / 64) as usize]).for_each(|(to, from)| *to |= from);
            (to_bit, from_bit, length) =
                (to_bit + length / 64 * 64, from_bit + length / 64 * 64, length % 64);
            continue;
        }
        let taken = (64 - to_bit % 64).min(length);
        let (word, offset) = ((from_bit / 64) as usize, from_bit % 64);
        let mut bits = from[word] >> offset;
        if offset + taken > 64 {
            bits |= from[word + 1] << (64 - offset);
        }
        to[(to_bit / 64) as usize] |= (bits & (u64::MAX >> (64 - taken))) << (to_bit % 64);
        (to_bit, from_bit, length) = (to_bit + taken, from_bit + taken, length - taken);
    }
}

/// Sets a run of bits.
pub(crate) fn fill(words: &mut [u64], bits: Range<u64>) {
    let mut at = bits.start;
    while at < bits.end {
        let length = (64 - at % 64).min(bits.end - at);
        words[(at / 64) as usize] |= u64::MAX >> (64 - length) << (at % 64);
        at += length;
    }
}

/// The 64 bits from bit `at` on.
pub(crate) fn word_at(words: &[u64], at: u64) -> u64 {
    let word = (at / 64) as usize;
    let next = words.get(word + 1).copied().unwrap_or(0);
    ((u128::from(next) << 64 | u128::from(words[word])) >> (at % 64)) as u64
}

/// Sets `bits` from bit `at` on. Words that gain nothing are not touched.
pub(crate) fn add_word(words: &mut [u64], at: u64, bits: u64) {
    let wide = u128::from(bits) << (at % 64);
    for (word, part) in [(at / 64, wide as u64), (at / 64 + 1, (wide >> 64) as u64)] {
        if part != 0 {
            words[word as usize] |= part;
        }
    }
}
