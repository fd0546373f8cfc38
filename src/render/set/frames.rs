//! The picture of each move, drawn while the run goes on, and their animation.

use std::io::Write;
use std::sync::Arc;

use super::ANIMATION;
use super::sample::Sample;
use crate::output::{Draft, PendingFolder};
use crate::render::draw::{frame_png, write_animation};
use crate::render::{Heatmap, Scene, Workers};
use crate::{Result, Row};

/// The most tiles, over all frames, that may wait to be drawn.
const WAITING_TILES: usize = 1 << 21;

enum Frame {
    Drawn(Draft),
    /// Once a run has outgrown its frames, most are dropped again. Small ones wait for its end.
    Waiting(Box<Heatmap>),
}

pub(super) struct Frames {
    folder: Arc<PendingFolder>,
    sample: Sample<Frame>,
    /// The step past which frames wait.
    first_step: u32,
    most: usize,
    /// The latest row and its counts, if it was passed over: it is drawn should it be the last.
    passed_over: Option<(Row, Vec<u64>)>,
    /// The size of every frame, and the corner of its tiles.
    pub geometry: Option<([i64; 2], [i64; 2])>,
}

impl Frames {
    pub fn new(folder: Arc<PendingFolder>, most: usize, last_move: Option<u32>) -> Self {
        let sample = Sample::new(most, last_move);
        Self { folder, first_step: sample.step, sample, most, passed_over: None, geometry: None }
    }

    /// The moves from one frame to the next.
    pub fn step(&self) -> u32 {
        self.sample.step
    }

    pub fn offer(
        &mut self,
        scene: &Scene,
        row: Row,
        counts: Vec<u64>,
        workers: &mut Workers,
    ) -> Result<()> {
        self.passed_over = None;
        if !self.sample.admits(row.number) {
            self.passed_over = Some((row, counts));
            return Ok(());
        }
        let map = Box::new(scene.frame(&row, &counts));
        let waits = self.step() > self.first_step && counts.len() <= WAITING_TILES / self.most;
        let frame =
            if waits { Frame::Waiting(map) } else { Frame::Drawn(self.draw(map, workers)?) };
        self.sample.keep(row, frame);
        Ok(())
    }

    fn draw(&mut self, map: Box<Heatmap>, workers: &mut Workers) -> Result<Draft> {
        self.geometry.get_or_insert_with(|| map.frame());
        let (mut file, draft) = self.folder.draft()?;
        let folder = Arc::clone(&self.folder);
        workers.spawn(move || {
            file.write_all(&frame_png(&map.draw())).map_err(|cause| folder.error(cause))
        })?;
        Ok(draft)
    }

    /// Names the frames, adds the animation, and returns each frame's row and name.
    pub fn finish(&mut self, scene: &Scene, workers: &mut Workers) -> Result<Vec<(Row, String)>> {
        if let Some((row, counts)) = self.passed_over.take()
            && self.sample.admits_last()
        {
            self.sample.keep(row, Frame::Waiting(Box::new(scene.frame(&row, &counts))));
        }
        let drafts =
            std::mem::take(&mut self.sample.kept).into_iter().map(|(row, frame)| match frame {
                Frame::Drawn(draft) => Ok((row, draft)),
                Frame::Waiting(map) => Ok((row, self.draw(map, workers)?)),
            });
        let drafts = drafts.collect::<Result<Vec<_>>>()?;
        workers.wait()?;
        let (Some((last, _)), Some((size, _))) = (drafts.last(), self.geometry) else {
            return Ok(Vec::new());
        };
        let last_move = last.number;
        let paths: Vec<_> = drafts.iter().map(|(_, draft)| &**draft).collect();
        self.folder.add_with(ANIMATION, |out| write_animation(&paths, size, out))?;
        let named = drafts.into_iter().map(|(row, draft)| {
            let name = name(row.number, last_move);
            self.folder.name(draft, &name).map(|()| (row, name))
        });
        named.collect()
    }
}

/// All of a set's names are equally long, so that they sort.
fn name(number: u32, last_move: u32) -> String {
    let digits = last_move.to_string().len().max(3);
    format!("move-{number:0digits$}.png")
}

/// Whether a run that ends at `last_move`, or anywhere, could give a frame this name.
pub(super) fn may_be_named(file: &str, last_move: Option<u32>) -> bool {
    let digits = file.strip_prefix("move-").and_then(|rest| rest.strip_suffix(".png"));
    digits.and_then(|digits| digits.parse().ok()).is_some_and(|number| match last_move {
        Some(last) => number <= last && name(number, last) == file,
        None => file.len() >= name(0, 0).len(),
    })
}
