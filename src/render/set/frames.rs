//! The picture of each move, drawn while the run goes on, and their animation.

use std::io::Write;
use std::sync::Arc;

use super::ANIMATION;
use super::sample::Sample;
use crate::output::{Draft, PendingFolder};
use crate::render::draw::{frame_png, write_animation};
use crate::render::{Scene, Workers};
use crate::{Result, Row};

pub(super) struct Frames {
    folder: Arc<PendingFolder>,
    drafts: Sample<Draft>,
    /// The latest row and its counts, if it was passed over: it is drawn should it be the last.
    passed_over: Option<(Row, Vec<u64>)>,
    /// The size of every frame, and the corner of its tiles.
    pub geometry: Option<([i64; 2], [i64; 2])>,
}

impl Frames {
    pub fn new(folder: Arc<PendingFolder>, most: usize, last_move: Option<u32>) -> Self {
        Self { folder, drafts: Sample::new(most, last_move), passed_over: None, geometry: None }
    }

    /// The moves from one frame to the next.
    pub fn step(&self) -> u32 {
        self.drafts.step
    }

    pub fn offer(
        &mut self,
        scene: &Scene,
        row: Row,
        counts: Vec<u64>,
        workers: &mut Workers,
    ) -> Result<()> {
        self.passed_over = None;
        if self.drafts.admits(row.number) {
            return self.draw(scene, row, &counts, workers);
        }
        self.passed_over = Some((row, counts));
        Ok(())
    }

    fn draw(
        &mut self,
        scene: &Scene,
        row: Row,
        counts: &[u64],
        workers: &mut Workers,
    ) -> Result<()> {
        let map = scene.frame(&row, counts);
        self.geometry.get_or_insert_with(|| map.frame());
        let (mut file, draft) = self.folder.draft()?;
        self.drafts.keep(row, draft);
        let folder = Arc::clone(&self.folder);
        workers.spawn(move || {
            file.write_all(&frame_png(&map.draw())).map_err(|cause| folder.error(cause))
        })
    }

    /// Names the frames, adds the animation, and returns each frame's row and name.
    pub fn finish(&mut self, scene: &Scene, workers: &mut Workers) -> Result<Vec<(Row, String)>> {
        if let Some((row, counts)) = self.passed_over.take()
            && self.drafts.admits_last()
        {
            self.draw(scene, row, &counts, workers)?;
        }
        workers.wait()?;
        let drafts = std::mem::take(&mut self.drafts.kept);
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
