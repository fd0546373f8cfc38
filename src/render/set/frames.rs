//! Which of a run's moves are drawn, and when.

use std::sync::Arc;

use super::sample::Sample;
use crate::output::Draft;
use crate::render::Scene;
use crate::render::album::Album;
use crate::render::follower::Snapshot;
use crate::render::reel::Reel;
use crate::render::window::Window;
use crate::{Result, Row};

/// The most memory for the frames that wait to be drawn.
const WAITING_BYTES: u64 = 40 << 20;

enum Frame {
    Drawn(Draft),
    /// Once a run has outgrown its frames, most are dropped again. Small ones wait for its end.
    Waiting(Arc<Snapshot>),
}

pub(super) struct Frames {
    pub reel: Reel,
    sample: Sample<Frame>,
    /// The step past which frames wait, if they may.
    patience: Option<u32>,
}

impl Frames {
    pub fn new(most: usize, last_move: Option<u32>, may_wait: bool) -> Self {
        let sample = Sample::new(most, last_move);
        Self { reel: Reel::default(), patience: may_wait.then_some(sample.step), sample }
    }

    /// The memory for `most` frames to wait in, unless that is too much.
    pub fn waiting_bytes(window: &Window, most: usize) -> Option<u64> {
        Snapshot::bytes(&window.view)
            .checked_mul(most as u64)
            .filter(|&bytes| bytes <= WAITING_BYTES)
    }

    /// The moves from one frame to the next.
    pub fn step(&self) -> u32 {
        self.sample.step
    }

    /// Whether this row is to be [added](Self::add).
    pub fn wants(&mut self, row: &Row) -> bool {
        self.sample.admits(row.number)
    }

    pub fn add(
        &mut self,
        scene: &Scene,
        row: Row,
        snapshot: Arc<Snapshot>,
        album: &mut Album,
    ) -> Result<()> {
        let frame = match scene.defers(&row) || self.patience.is_some_and(|step| self.step() > step)
        {
            true => Frame::Waiting(snapshot),
            false => Frame::Drawn(self.reel.draw(scene.frame(&row, &snapshot), album)?),
        };
        self.sample.keep(row, frame);
        Ok(())
    }

    /// Ends the frames with `last`, adds the animations, and returns each frame's row and name.
    pub fn finish(
        &mut self,
        scene: &Scene,
        (last, snapshot): (Row, Arc<Snapshot>),
        album: &mut Album,
    ) -> Result<Vec<(Row, String)>> {
        self.sample.kept.retain(|(row, _)| row.number <= last.number);
        let lacks_last = self.sample.kept.last().is_none_or(|(row, _)| row.number != last.number);
        if lacks_last && self.sample.admits_last() {
            self.sample.keep(last, Frame::Waiting(snapshot));
        }
        let (mut rows, mut drafts) = (Vec::new(), Vec::new());
        for (row, frame) in std::mem::take(&mut self.sample.kept) {
            let draft = match frame {
                Frame::Drawn(draft) => draft,
                Frame::Waiting(snapshot) => self.reel.draw(scene.frame(&row, &snapshot), album)?,
            };
            rows.push(row);
            drafts.push((row.number, draft));
        }
        Ok(rows.into_iter().zip(self.reel.finish(drafts, album, scene.options())?).collect())
    }
}
