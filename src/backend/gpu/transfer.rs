//! Planes to and from the device, in pieces.

use std::ops::Range;
use std::sync::Arc;

use super::slabs::{overlap, span};
use super::{Gpu, Plane};
use crate::error::Result;
use crate::grid::CellSet;

impl Gpu {
    pub(super) fn upload_sets(&mut self, plane: Plane, sets: &[Arc<CellSet>]) -> Result<()> {
        for (slab, offset, sheets) in self.pieces(&(0..self.layout.sheets)) {
            let mut words = vec![0; (sheets.end - sheets.start) as usize * self.layout.sheet_words];
            for (index, sheet) in sheets.zip(words.chunks_mut(self.layout.sheet_words)) {
                sets.iter().for_each(|set| self.layout.pack(set, index, sheet));
            }
            self.stream.write(&self.planes[plane.0].buffers[slab], offset, &words)?;
        }
        let plane = &mut self.planes[plane.0];
        (plane.extent, plane.counted) = (Some(self.layout.all_sheets()), None);
        Ok(())
    }

    pub(super) fn download_set(&mut self, plane: Plane, set: &mut CellSet) -> Result<()> {
        for (slab, offset, sheets) in self.pieces(&span(&self.layout, &self.planes[plane.0].extent))
        {
            let bytes = offset..offset + (sheets.end - sheets.start) * self.layout.sheet_bytes();
            let words = self.stream.read(&self.planes[plane.0].buffers[slab], bytes, false)?;
            for (index, sheet) in sheets.zip(words.chunks(self.layout.sheet_words)) {
                self.layout.unpack(sheet, index, set);
            }
        }
        Ok(())
    }

    /// `sheets` in pieces: each one's slab, its first byte there, and its sheets.
    fn pieces(&self, sheets: &Range<u64>) -> Vec<(usize, u64, Range<u64>)> {
        let per_piece = self.tuning.piece_bytes.div_ceil(self.layout.sheet_bytes());
        let pieces = self.cuts.holding(sheets).flat_map(|slab| {
            let held = self.cuts.sheets(slab);
            let part = overlap(sheets, &held);
            let firsts = part.clone().step_by(per_piece as usize);
            firsts.map(move |first| {
                (
                    slab,
                    (first - held.start) * self.layout.sheet_bytes(),
                    first..part.end.min(first + per_piece),
                )
            })
        });
        pieces.collect()
    }
}
