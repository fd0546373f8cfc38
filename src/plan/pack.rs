//! Moving cells between a [`CellSet`]'s flat order and sheets.

use super::Layout;
use crate::grid::CellSet;

impl Layout {
    /// ORs the cells of `set` that belong to sheet `index` into `sheet`.
    pub fn pack(&self, set: &CellSet, index: u64, sheet: &mut [u64]) {
        self.for_each_run(index, |flat, bit, length| {
            or_bits(sheet, bit, set.words(), flat, length)
        });
    }

    /// ORs sheet `index` into `set`.
    pub fn unpack(&self, sheet: &[u64], index: u64, set: &mut CellSet) {
        if sheet.iter().any(|&word| word != 0) {
            self.for_each_run(index, |flat, bit, length| {
                or_bits(set.words_mut(), flat, sheet, bit, length)
            });
        }
    }

    /// Calls `visit(flat index, bit, length)` for each run of cells that lie in order in both.
    fn for_each_run(&self, sheet: u64, mut visit: impl FnMut(u64, u64, u64)) {
        let Some(cell) = self.first_cell(sheet) else { return };
        let flat = self.shape.index_of(cell.coords());
        let Some((lanes, depth)) = self.fold() else {
            return visit(flat, 0, self.sheet_cells);
        };
        let beyond = self.shape.sides()[lanes.number] - cell.coords()[lanes.number];
        for lane in 0..beyond.div_ceil(depth.side) {
            visit(flat + lane * depth.side * lanes.stride, lane * lanes.stride, lanes.stride);
        }
    }
}

fn or_bits(to: &mut [u64], mut to_bit: u64, from: &[u64], mut from_bit: u64, mut length: u64) {
    while length > 0 {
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
