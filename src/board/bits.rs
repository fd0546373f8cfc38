//! Words of a bit set that start at any bit.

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
