//! The folder of pictures for one run.

mod about;
mod counts;
mod frames;
mod index;
mod sample;
mod sections;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::words::{counted, grouped};
use super::{Heatmap, ImageOptions, Scene, Workers, single_move};
use crate::output::PendingFolder;
use crate::{Error, Reach, Result, Row, Run};
use about::{About, Drawn};
use counts::Counts;
use frames::Frames;
use sections::Sections;

const INDEX: &str = "index.html";
const PIECE: &str = "piece.png";
const DISTANCE: &str = "distance.png";
const ANIMATION: &str = "animation.png";
const CHART_PNG: &str = "reach.png";
const CHART_SVG: &str = "reach.svg";
const COUNTS: &str = "counts.csv";

/// What the scene keeps of each tile, and a row of the CSV takes.
const TILE_BYTES: u64 = 44;
const ROW_BYTES: u64 = 24;

/// A run's pictures: the piece's move, a heatmap of each move and of the distances, an animation,
/// a chart, the counts, and a page that shows them all.
///
/// The pictures are drawn on other threads while the run goes on. The folder changes only in
/// [`finish`](Self::finish), which replaces an earlier set there and touches no other file.
///
/// ```
/// use hyperreach::render::{ImageOptions, ImageSet};
/// use hyperreach::{Board, Reach};
///
/// # let folder = tempfile::tempdir()?;
/// let reach = Reach::new("8^3".parse::<Board>()?, "knight".parse()?).moves(2);
/// let (reach, mut images) = ImageSet::prepare(&folder, reach, &ImageOptions::default())?;
/// let mut run = reach.start()?;
/// while let Some(row) = run.next() {
///     images.record(&mut run, &row?)?;
/// }
/// assert_eq!(images.finish(&mut run)?.frames, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ImageSet {
    workers: Workers,
    scene: Scene,
    piece: Heatmap,
    frames: Frames,
    counts: Counts,
    sections: Option<Sections>,
    latest: Option<Row>,
    /// Whether a write has failed, so that the set would have a hole.
    spoilt: bool,
    folder: Arc<PendingFolder>,
}

/// What [`ImageSet::finish`] wrote.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Written {
    /// The page to open.
    pub index: PathBuf,
    /// The number of files.
    pub files: usize,
    /// The number of moves that have a picture.
    pub frames: usize,
    /// What was left out, in sentences for the user.
    pub notes: Vec<String>,
}

impl ImageSet {
    /// Checks the options, the folder, and the memory and disk space. Start the job that it
    /// returns, which keeps whatever the pictures need.
    ///
    /// # Errors
    /// [`Error::Input`] if the options do not fit the board, or the folder cannot be written or has
    /// somebody else's file in the way; [`Error::Limit`] or [`Error::Memory`] if the set is too large.
    pub fn prepare(
        folder: impl AsRef<Path>,
        reach: Reach,
        options: &ImageOptions,
    ) -> Result<(Reach, Self)> {
        // With a target the run may end at any move.
        let last_move = reach.last_move()?.filter(|_| reach.target.is_none());
        let scene = Scene::new(&reach, options)?;
        let piece = single_move(&reach.board, &reach.piece, options)?;
        let sections = options
            .every_section
            .then(|| Sections::plan(reach.board.shape(), options))
            .transpose()?;

        let layout = &scene.window.layout;
        let picture_bytes =
            layout.memory().max(sections.as_ref().map_or(0, |sections| sections.layout.memory()));
        let workers = Workers::new(&reach.engine, picture_bytes)?;

        let kept_bytes = layout.tiles() as u64 * TILE_BYTES;
        reach
            .engine
            .budget()
            .check("pictures", kept_bytes + workers.count() as u64 * picture_bytes)?;

        let folder = Arc::new(PendingFolder::create(folder.as_ref(), "image set")?);
        folder.claim_all(|name| {
            [INDEX, PIECE, DISTANCE, CHART_PNG, CHART_SVG, COUNTS].contains(&name)
                || (options.frames > 0
                    && (name == ANIMATION || frames::may_be_named(name, last_move)))
        })?;
        // A run of unknown length is taken to be a short one.
        let rows = last_move.map_or(20, |last| u64::from(last) + 1);
        let frames = rows.min(options.frames as u64);
        let (mut files, mut bytes) =
            (frames + 8, (2 * frames + 3) * layout.file_bytes() + rows * ROW_BYTES);
        if let Some(sections) = &sections {
            files = files.saturating_add(sections.count());
            bytes =
                bytes.saturating_add(sections.count().saturating_mul(sections.layout.file_bytes()));
        }
        folder.reserve(files, bytes)?;
        if let Some(sections) = &sections {
            (0..sections.count()).try_for_each(|section| folder.claim(&sections.name(section)))?;
        }

        let set = Self {
            workers,
            scene,
            piece,
            frames: Frames::new(Arc::clone(&folder), options.frames, last_move),
            counts: Counts::new(Arc::clone(&folder))?,
            sections,
            latest: None,
            spoilt: false,
            folder,
        };
        Ok((if options.every_section { reach.keep_distances() } else { reach }, set))
    }

    /// Takes in the row that `run` has just given. Call it for every row, from the first.
    ///
    /// # Errors
    /// Those of [`Run::project`], after which the set can still be finished without this row, and
    /// [`Error::Write`], after which it cannot.
    pub fn record(&mut self, run: &mut Run, row: &Row) -> Result<()> {
        let expected = self.latest.map_or(0, |latest| latest.number + 1);
        if row.number != expected {
            return Err(Error::Input(format!(
                "an image set needs every row: row {expected} is next, not {}",
                row.number
            )));
        }
        let counts = self.scene.observe(run, row)?;
        self.latest = Some(*row);
        let written = self
            .frames
            .offer(&self.scene, *row, counts, &mut self.workers)
            .and(self.counts.add(*row));
        written.inspect_err(|_| self.spoilt = true)
    }

    /// Completes the set with the rows recorded, also of a run that was cancelled, and puts it in
    /// the folder.
    ///
    /// # Errors
    /// [`Error::Write`], or [`Error::Cancelled`] if that happened before the first row. An earlier
    /// set is then left as it was.
    pub fn finish(self, run: &mut Run) -> Result<Written> {
        // Declared last, the workers are dropped first on an error.
        let Self {
            folder,
            scene,
            piece,
            mut frames,
            counts,
            mut sections,
            latest,
            spoilt,
            mut workers,
        } = self;
        let cancel = scene.reach.engine.cancel();
        let Some(last) = latest.filter(|_| !spoilt) else {
            cancel.check()?;
            return Err(Error::Input(
                "the image set has no rows, or one could not be written".into(),
            ));
        };
        let mut interrupted = cancel.check().is_err();
        let distance = Arc::new(scene.distances(last.number));
        for (name, map) in [(DISTANCE, Arc::clone(&distance)), (PIECE, Arc::new(piece))] {
            let folder = Arc::clone(&folder);
            workers.spawn(move || folder.add(name, map.png()))?;
        }
        counts.finish(&scene, last)?;
        let named = frames.finish(&scene, &mut workers)?;

        let mut notes = Vec::new();
        if (1..=last.number as usize).contains(&named.len()) {
            notes.push(left_out(named.len(), frames.step(), last));
        }
        let outcome =
            sections.as_ref().map(|sections| sections.write(&scene, run, &folder, &mut workers));
        workers.wait()?;
        if let Some(Err(Error::Cancelled)) = outcome {
            folder.withdraw("sections/");
            (sections, interrupted) = (None, true);
            notes.push("The numbered sections are left out.".into());
        } else {
            outcome.transpose()?;
        }
        if interrupted {
            notes.insert(
                0,
                format!(
                    "The run was interrupted; the pictures go up to move {}.",
                    grouped(last.number.into())
                ),
            );
        }

        let ends =
            sections.as_ref().map(|all| (all.name(0), all.name(all.count() - 1), all.count()));
        folder.add(
            INDEX,
            index::html(&scene.subject(), &[scene.notes(), notes.clone()].concat(), &named, ends),
        )?;
        let drawn = Drawn {
            last,
            interrupted,
            distance: &distance,
            frames: &named,
            frame_step: frames.step(),
            frame_geometry: frames.geometry,
            sections: sections.as_ref(),
        };
        let files = folder.commit(&About::new(&scene, run, &drawn))?;
        Ok(Written { index: folder.path().join(INDEX), files, frames: named.len(), notes })
    }
}

impl std::fmt::Debug for ImageSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("ImageSet").field("folder", &self.folder.path()).finish_non_exhaustive()
    }
}

fn left_out(frames: usize, step: u32, last: Row) -> String {
    let which = match frames {
        1 => "the last".to_owned(),
        _ => format!("one in {}, and the last", grouped(step.into())),
    };
    format!(
        "Moves 0 to {} have only {}: {which}. --frames allows more.",
        grouped(last.number.into()),
        counted(frames as u64, "picture")
    )
}
