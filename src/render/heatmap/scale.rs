//! From a tile's value to its colour.

use super::{Layout, Tile};
use crate::render::color::{Color, Colormap};
use crate::render::draw::Font;

/// The steps of a scale that looks continuous.
const SMOOTH_LEVELS: usize = 200;

#[derive(Clone, Debug)]
pub(crate) enum Scale {
    /// The values 0, 1, … stand for these named kinds.
    Kinds(Vec<String>),
    /// Whole numbers; those beyond an end take that end's colour. The label may have several lines.
    Whole { label: String, low: u64, high: u64 },
    /// Shares between 0 and 1, by their logarithm; likewise.
    Share { label: String, low: f64, high: f64 },
}

impl Scale {
    pub(in crate::render) fn palette(&self, colormap: Colormap) -> Vec<Color> {
        let levels = self.levels();
        // Kinds keep off the pale end, where a lone tile is lost among empty ones.
        let (from, to) = match self {
            Self::Kinds(_) if levels <= 2 => (0.15, 0.7),
            _ => (0.0, 1.0),
        };
        let last = (levels - 1).max(1) as f32;
        (0..levels).map(|level| colormap.at(from + (to - from) * level as f32 / last)).collect()
    }

    pub(super) fn levels(&self) -> usize {
        match self {
            Self::Kinds(names) => names.len().max(1),
            Self::Whole { low, high, .. } => {
                high.saturating_sub(*low).min(SMOOTH_LEVELS as u64 - 1) as usize + 1
            }
            Self::Share { .. } => SMOOTH_LEVELS,
        }
    }

    /// The value's place in the palette.
    pub(super) fn level(&self, value: f32) -> usize {
        (self.position(value.into()).clamp(0.0, 1.0) * (self.levels() - 1) as f64).round() as usize
    }

    /// 0 at the low end and 1 at the high end.
    pub(super) fn position(&self, value: f64) -> f64 {
        match *self {
            Self::Kinds(_) => value / (self.levels() - 1).max(1) as f64,
            Self::Whole { low, high, .. } => {
                (value - low as f64) / high.saturating_sub(low).max(1) as f64
            }
            Self::Share { low, high, .. } => (value / low).ln() / (high / low).ln(),
        }
    }

    /// The font in which each tile's number is written on it, if tiles have room for that.
    pub(super) fn numerals(&self, tiles: &[Tile], layout: &Layout) -> Option<Font> {
        let side = layout.cell[0].min(layout.cell[1]) as f32;
        if !matches!(self, Self::Whole { .. }) || layout.bare || side < 22.0 {
            return None;
        }
        let (_, most) = extremes(tiles);
        let size = (0.42 * side).min(0.7 * side / Font::regular(1.0).width(&most.to_string()));
        (size >= 9.0).then(|| Font::regular(size.min(24.0 * layout.unit)))
    }
}

/// The least and the greatest value.
pub(super) fn extremes(tiles: &[Tile]) -> (f32, f32) {
    tiles.iter().fold((f32::MAX, 0.0), |(least, most), tile| match *tile {
        Tile::Value(value) => (least.min(value), most.max(value)),
        _ => (least, most),
    })
}
