//! Heatmaps and charts of a run.
//!
//! [`ImageSet`] writes a folder of them while the run goes on. Every picture is made from a
//! [`View`](crate::View) that the back end reduces, so a large board is never read back.

mod chart;
mod color;
mod draw;
mod heatmap;
mod mask;
mod options;
pub(crate) mod page;
mod scene;
mod set;
mod slice;
mod window;
pub(crate) mod words;
mod workers;

pub(crate) use chart::{Chart, ChartAxis, Series};
pub use color::Colormap;
pub(crate) use heatmap::{Heatmap, Scale, Tile};
pub(crate) use mask::single_move;
pub use options::{ImageOptions, ViewKind};
pub(crate) use scene::Scene;
pub use set::{ImageSet, Written};
pub use slice::Slice;
pub(crate) use workers::Workers;
