//! The options of `reach` that ask for pictures.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

use hyperreach::Reach;
use hyperreach::render::{Colormap, ImageOptions, ImageSet, Slice, ViewKind, Written};

use super::failure::{Outcome, tell};
use super::options::one_of;

const VIEWS: &[&str] = &["sections", "slice", "density"];
const COLORMAPS: &[&str] = &["viridis", "cividis", "plasma", "magma", "inferno"];

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures")]
pub struct ImageArgs {
    /// Write heatmaps, an animation, a chart and index.html to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Every cell, one slice, or the share of the hidden cells reached [default: by size]
    #[arg(long, requires = "out", ignore_case = true, value_parser = one_of::<ViewKind>(VIEWS))]
    view: Option<ViewKind>,

    /// Show axes (`:`) or parts of them (`10:20`) and fix the others, like :,:,3,3
    #[arg(long, requires = "out")]
    slice: Option<Slice>,

    /// The axes shown by density, by a slice through the start, or by each of --every-section
    #[arg(long, requires = "out", value_delimiter = ',')]
    axes: Option<Vec<usize>>,

    /// The colours
    #[arg(long, requires = "out", value_name = "NAME", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of::<Colormap>(COLORMAPS))]
    colormap: Colormap,

    /// Fix the distances at the ends of the colour map, to compare runs
    #[arg(long, requires = "out", value_name = "MIN:MAX", value_parser = range::<u32>)]
    color_range: Option<RangeInclusive<u32>>,

    /// The same for the shares of a density view, like 1e-6:1
    #[arg(long, requires = "out", value_name = "MIN:MAX", value_parser = range::<f64>)]
    share_range: Option<RangeInclusive<f64>>,

    /// A cell's side in pixels [default: to suit the board]
    #[arg(long, requires = "out", value_name = "PIXELS")]
    cell_size: Option<u32>,

    /// Draw only the cells, with no text, legend or marks
    #[arg(long, requires = "out")]
    bare: bool,

    /// The most moves that get a picture; a longer run is sampled evenly
    #[arg(long, requires = "out", value_name = "N", default_value_t = ImageOptions::default().frames)]
    frames: usize,

    /// Also write the distances in every 2-D section, each as a numbered PNG
    #[arg(long, requires = "out")]
    every_section: bool,

    /// The most files that --every-section may write
    #[arg(long, requires = "every_section", value_name = "N", default_value_t = ImageOptions::default().max_sections)]
    max_sections: u64,
}

impl ImageArgs {
    /// Opens the folder, if one was asked for. Call it before the work starts.
    pub fn prepare(&self, reach: Reach) -> Outcome<(Reach, Option<ImageSet>)> {
        let Some(folder) = &self.out else {
            return Ok((reach, None));
        };
        let mut options = ImageOptions::default();
        options.view = self.view;
        options.slice.clone_from(&self.slice);
        options.axes.clone_from(&self.axes);
        options.colormap = self.colormap;
        options.color_range.clone_from(&self.color_range);
        options.share_range.clone_from(&self.share_range);
        options.cell_size = self.cell_size;
        options.bare = self.bare;
        options.frames = self.frames;
        options.every_section = self.every_section;
        options.max_sections = self.max_sections;
        let (reach, images) = ImageSet::prepare(folder, reach, &options)?;
        Ok((reach, Some(images)))
    }
}

/// Says what was left out of the set, and where it is.
pub fn announce(written: &Written) {
    for note in &written.notes {
        tell("note", note);
    }
    tell("wrote", format_args!("{} files; open {}", written.files, written.index.display()));
}

fn range<T: FromStr>(text: &str) -> Result<RangeInclusive<T>, &'static str> {
    let ends = text.split_once(':').or_else(|| text.split_once(".."));
    let range =
        ends.and_then(|(low, high)| Some(low.trim().parse().ok()?..=high.trim().parse().ok()?));
    range.ok_or("write two numbers with a colon between them")
}
