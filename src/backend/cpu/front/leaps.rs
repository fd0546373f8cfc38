//! Leaps from single words: a gather turned round, so that it starts from the cells that move.

use std::collections::HashMap;
use std::sync::Arc;

use super::words::Word;
use crate::control::Lease;
use crate::error::Result;
use crate::grid::Shape;
use crate::plan::{Layout, Tap};

/// Taps that land in the same three words.
struct Row {
    sheets: i32,
    words: i32,
    /// Each one's shift from the first of those words, below 128, and the cells that it may leave.
    shifts: Vec<(u32, Arc<[u64]>)>,
}

/// The taps that stay on the board from some sheets.
struct Fan {
    rows: Vec<Row>,
    /// The cells that all of them may leave.
    clear_of_edges: Vec<u64>,
}

/// Taps, with what they need made on first use.
pub(super) struct Leaps {
    taps: Vec<Tap>,
    fans: Vec<Fan>,
    /// For each sheet, one more than the number of its fan; 0 until it is first left.
    fan_of: Vec<u32>,
    by_taps: HashMap<Vec<bool>, u32>,
    leaving: HashMap<Vec<i64>, (i64, Arc<[u64]>)>,
}

impl Leaps {
    pub fn new(taps: Vec<Tap>) -> Self {
        let (fans, fan_of, by_taps, leaving) = Default::default();
        Self { taps, fans, fan_of, by_taps, leaving }
    }

    /// Calls `land` with the cells one leap from `words`.
    #[inline(always)]
    pub fn leap(
        &mut self,
        layout: &Layout,
        lease: &mut Lease,
        words: &[Word],
        mut land: impl FnMut(Word),
    ) -> Result<()> {
        for word in words {
            let fan = match self.fan_of.get(word.sheet as usize) {
                Some(&known) if known > 0 => known,
                _ => self.find_fan(layout, lease, word.sheet)?,
            };
            let Fan { rows, clear_of_edges } = &self.fans[fan as usize - 1];
            let near_edge = word.bits & !clear_of_edges[word.at as usize] != 0;
            for row in rows {
                let (mut low, mut high) = (0, 0);
                for (shift, leaving) in &row.shifts {
                    let bits =
                        if near_edge { word.bits & leaving[word.at as usize] } else { word.bits };
                    let moved = u128::from(bits) << (shift % 64);
                    if *shift < 64 { low |= moved } else { high |= moved }
                }
                let sheet = word.sheet.wrapping_add_signed(row.sheets);
                let three = [low as u64, (low >> 64) as u64 | high as u64, (high >> 64) as u64];
                for (n, bits) in (0..).zip(three) {
                    if bits != 0 {
                        land(Word { sheet, at: word.at.wrapping_add_signed(row.words + n), bits });
                    }
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn find_fan(&mut self, layout: &Layout, lease: &mut Lease, sheet: u32) -> Result<u32> {
        if self.fan_of.is_empty() {
            lease.grow(4 * layout.sheets)?;
            self.fan_of = vec![0; layout.sheets as usize];
        }
        let mut coords = [0; Shape::MAX_AXES];
        layout.locate(sheet.into(), &mut coords);
        let stays_on_board = |tap: &Tap| {
            let mut axes = layout.outer.iter().zip(coords).zip(&tap.outer);
            axes.all(|((axis, x), &d)| x.wrapping_add_signed(d) < axis.side)
        };
        let fitting: Vec<_> = self.taps.iter().map(stays_on_board).collect();
        if !self.by_taps.contains_key(&fitting) {
            let fan = self.new_fan(layout, lease, &fitting)?;
            self.fans.push(fan);
            self.by_taps.insert(fitting.clone(), self.fans.len() as u32);
        }
        self.fan_of[sheet as usize] = self.by_taps[&fitting];
        Ok(self.fan_of[sheet as usize])
    }

    fn new_fan(&mut self, layout: &Layout, lease: &mut Lease, fitting: &[bool]) -> Result<Fan> {
        lease.grow(layout.sheet_bytes() + 128 * fitting.len() as u64)?;
        let mut moves = Vec::new();
        for (tap, _) in self.taps.iter().zip(fitting).filter(|&(_, &fits)| fits) {
            if !self.leaving.contains_key(&tap.inner) {
                lease.grow(layout.sheet_bytes())?;
                // A leap may leave the cells that the leap back may fill.
                let (back, cells) = layout.shift(&tap.inner.iter().map(|d| -d).collect::<Vec<_>>());
                self.leaving.insert(tap.inner.clone(), (-back, cells.into()));
            }
            let (bits, leaving) = self.leaving[&tap.inner].clone();
            moves.push((layout.sheet_distance(&tap.outer) as i32, bits, leaving));
        }
        moves.sort_by_key(|&(sheets, bits, _)| (sheets, bits));
        let mut fan = Fan { rows: Vec::new(), clear_of_edges: vec![u64::MAX; layout.sheet_words] };
        for (sheets, bits, leaving) in moves {
            fan.clear_of_edges.iter_mut().zip(&*leaving).for_each(|(all, one)| *all &= one);
            let words = (bits >> 6) as i32;
            if !fan.rows.last().is_some_and(|row| row.sheets == sheets && words <= row.words + 1) {
                fan.rows.push(Row { sheets, words, shifts: Vec::new() });
            }
            let row = fan.rows.last_mut().expect("one at least");
            row.shifts.push(((bits - 64 * i64::from(row.words)) as u32, leaving));
        }
        Ok(fan)
    }
}
