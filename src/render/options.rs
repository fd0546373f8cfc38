//! What a user may choose about an image set.

use std::ops::RangeInclusive;

use super::{Colormap, Slice};
use crate::grid::text::named;
use crate::{Error, Result};

/// How a board of many axes becomes a flat picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum ViewKind {
    /// Every cell, as nested 2-D sections.
    Sections,
    /// Some axes shown, and the others fixed.
    Slice,
    /// Some axes shown, with the share of the cells behind each place that is reached.
    Density,
}

named!(ViewKind, "view", Sections = "sections", Slice = "slice", Density = "density");

/// The choices for an [`ImageSet`](super::ImageSet). Start from the default and set fields.
///
/// ```
/// use hyperreach::render::{Colormap, ImageOptions};
///
/// let mut options = ImageOptions::default();
/// options.colormap = Colormap::Cividis;
/// options.slice = Some(":,:,3,3".parse()?);
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImageOptions {
    /// By default sections where every cell fits a readable picture, and otherwise density.
    pub view: Option<ViewKind>,
    /// The cells to show. It implies [`ViewKind::Slice`].
    pub slice: Option<Slice>,
    /// The axes that a density view, a slice through the start, or each of
    /// [`every_section`](Self::every_section) shows. By default the longest.
    pub axes: Option<Vec<usize>>,
    /// The colours.
    pub colormap: Colormap,
    /// A cell's side in pixels; by default one that suits the board.
    pub cell_size: Option<u32>,
    /// Only cells and walls, with no text, legend or marks.
    pub bare: bool,
    /// The most moves that get a picture. A longer run is sampled evenly, its last move included.
    pub frames: usize,
    /// The distances at the two ends of the colour map; by default 0 and the greatest.
    pub color_range: Option<RangeInclusive<u32>>,
    /// The shares, above 0 and up to 1, at the two ends of the colour map in a density view; by
    /// default one cell and all.
    pub share_range: Option<RangeInclusive<f64>>,
    /// Also write the distances in every section of the board, each as a numbered file.
    pub every_section: bool,
    /// The most files that [`every_section`](Self::every_section) may write.
    pub max_sections: u64,
}

impl Default for ImageOptions {
    fn default() -> Self {
        Self {
            view: None,
            slice: None,
            axes: None,
            colormap: Colormap::default(),
            cell_size: None,
            bare: false,
            frames: 200,
            color_range: None,
            share_range: None,
            every_section: false,
            max_sections: 100_000,
        }
    }
}

impl ImageOptions {
    /// Refuses choices that contradict each other, whatever the board.
    pub(super) fn check(&self) -> Result<()> {
        let refuse = |why: String| Err(Error::Input(why));
        if let Some(range) = &self.color_range
            && range.start() >= range.end()
        {
            return refuse(format!("the colour range {}:{} must rise", range.start(), range.end()));
        }
        if let Some((low, high)) = self.share_range.clone().map(RangeInclusive::into_inner)
            && !(1e-30 <= low && low < high && high <= 1.0)
        {
            return refuse(format!("the share range {low:?}:{high:?} must rise, within 1e-30:1"));
        }
        match (self.view, &self.slice, &self.axes) {
            (_, Some(_), Some(_)) => {
                refuse("--slice already says which axes are shown; leave out --axes".into())
            }
            (Some(view @ (ViewKind::Sections | ViewKind::Density)), Some(_), _) => refuse(format!(
                "--slice is for the slice view, not {view}; --axes chooses what density shows"
            )),
            (Some(ViewKind::Sections), _, Some(_)) if !self.every_section => {
                refuse("the sections view shows every axis; leave out --axes".into())
            }
            _ => Ok(()),
        }
    }
}
