//! A set's cells in bulk, as one byte each.

use fearless_simd::{Level, Simd, SimdBase, SimdMask, dispatch, u8x64};

use super::CellSet;
use crate::error::{Error, Result};

/// Each byte's bits, as eight bytes of 0 or 1.
const SPREAD: [[u8; 8]; 256] = {
    let (mut table, mut at) = ([[0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = ((at / 8) >> (at % 8) & 1) as u8;
        at += 1;
    }
    table
};

impl CellSet {
    /// Adds the cells whose `flags` are not 0. The flags begin at cell number `first`, counted with
    /// axis 0 fastest.
    ///
    /// ```
    /// let mut set = hyperreach::CellSet::empty(&"3x2".parse()?)?;
    /// set.insert_flags(2, &[1, 0, 255])?;
    /// let mut flags = [9; 6];
    /// set.copy_flags(0, &mut flags)?;
    /// assert_eq!(flags, [0, 0, 1, 0, 1, 0]);
    /// # Ok::<(), hyperreach::Error>(())
    /// ```
    pub fn insert_flags(&mut self, first: u64, flags: &[u8]) -> Result<()> {
        let (head, rest) = flags.split_at(self.before_a_word(first, flags.len())?);
        let (whole, tail) = rest.as_chunks();
        let words = &mut self.words_mut()[first.div_ceil(64) as usize..];
        dispatch!(Level::new(), simd => pack(simd, whole, words));
        let last = first + (flags.len() - tail.len()) as u64;
        let ends = head.iter().zip(first..).chain(tail.iter().zip(last..));
        ends.filter(|&(&flag, _)| flag != 0).for_each(|(_, index)| self.set(index));
        Ok(())
    }

    /// Writes 1 for each cell in the set and 0 for the others, from cell number `first` on.
    pub fn copy_flags(&self, first: u64, flags: &mut [u8]) -> Result<()> {
        let (end, head) =
            (first.saturating_add(flags.len() as u64), self.before_a_word(first, flags.len())?);
        let (head, rest) = flags.split_at_mut(head);
        let (whole, tail) = rest.as_chunks_mut::<64>();
        for (flags, word) in whole.iter_mut().zip(&self.words()[first.div_ceil(64) as usize..]) {
            *flags = bytemuck::cast(word.to_le_bytes().map(|byte| SPREAD[usize::from(byte)]));
        }
        let last = end - tail.len() as u64;
        let ends = head.iter_mut().zip(first..).chain(tail.iter_mut().zip(last..));
        ends.for_each(|(flag, index)| *flag = self.get(index).into());
        Ok(())
    }

    /// How many of a run's cells lie before its first whole word. It refuses a run past the end.
    fn before_a_word(&self, first: u64, length: usize) -> Result<usize> {
        let shape = self.shape();
        match first.saturating_add(length as u64) <= shape.cells() {
            true => Ok(length.min(first.wrapping_neg() as usize % 64)),
            false => Err(Error::Input(format!(
                "{length} cells from number {first} on are past the end of {shape}"
            ))),
        }
    }
}

#[inline(always)]
fn pack<S: Simd>(simd: S, flags: &[[u8; 64]], words: &mut [u64]) {
    for (word, &flags) in words.iter_mut().zip(flags) {
        *word |= !u8x64::load_array(simd, flags).simd_eq(u8x64::splat(simd, 0)).to_bitmask();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_of_flags_go_in_and_out_at_any_place() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..200 {
            let mut set = CellSet::empty(&"31x17".parse().unwrap()).unwrap();
            let first = random.usize(0..=527);
            let flags: Vec<u8> =
                (0..random.usize(0..=527 - first)).map(|_| random.u8(0..3) * 127).collect();
            set.insert_flags(first as u64, &flags).unwrap();
            let is_set =
                |index: usize| flags.get(index.wrapping_sub(first)).is_some_and(|&flag| flag != 0);
            assert!((0..527).all(|index| set.get(index as u64) == is_set(index)));
            let from = random.usize(0..=527);
            let mut copied = vec![7; 527 - from];
            set.copy_flags(from as u64, &mut copied).unwrap();
            assert!(
                copied.iter().zip(from..).all(|(&flag, index)| flag == u8::from(is_set(index)))
            );
            assert!(set.copy_flags(from as u64 + 1, &mut copied).is_err());
        }
    }
}
