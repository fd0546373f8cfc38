//! Choosing what of the board the pictures show: a view for the back end, and its layout.

use std::cmp::Reverse;

use itertools::Itertools;

use super::heatmap::{Axis, Layout};
use super::words::{coordinate, grouped};
use super::{ImageOptions, ViewKind};
use crate::{Cell, Error, Result, Shape, Span, View};

/// A lone pair of axes is put in bins when one is longer than this.
const LONGEST_UNBINNED: i64 = 1_200;
/// The default axes are nested further only while each direction has at most this many tiles.
const NESTED_TILES: u64 = 128;

pub(super) struct Window {
    pub kind: ViewKind,
    pub view: View,
    pub layout: Layout,
}

impl Window {
    pub fn choose(shape: &Shape, start: &Cell, options: &ImageOptions) -> Result<Self> {
        let every_axis = Axis::all_of(shape);
        let kind = match options {
            ImageOptions { view: Some(kind), .. } => *kind,
            ImageOptions { slice: Some(_), .. } => ViewKind::Slice,
            ImageOptions { axes: None, .. } if Layout::is_readable(&every_axis) => {
                ViewKind::Sections
            }
            _ => ViewKind::Density,
        };
        let ranges = options.slice.as_ref().map(|slice| slice.ranges(shape)).transpose()?;
        let mut axes = match (kind, &options.slice) {
            (ViewKind::Sections, _) => every_axis,
            (_, Some(slice)) => whole(shape, slice.shown()),
            _ => chosen_axes(shape, options)?
                .unwrap_or_else(|| longest_axes(shape, options.view.is_none())),
        };
        let binned = kind != ViewKind::Sections && axes.len() <= 2;
        for axis in &mut axes {
            if let Some(range) = ranges.as_ref().map(|ranges| &ranges[axis.number]) {
                axis.cells = range.start as i64..range.end as i64;
            }
            if binned && axis.length() > LONGEST_UNBINNED {
                axis.bin = (axis.length() - 1) / 1_000 + 1;
            }
        }

        let span = |(number, &side): (usize, &u64)| match (
            axes.iter().find(|axis| axis.number == number),
            &ranges,
        ) {
            (Some(Axis { cells, bin, .. }), _) => {
                Span { start: cells.start as u64, end: cells.end as u64, bin: *bin as u64 }
            }
            (None, Some(ranges)) => Span::fixed(ranges[number].start),
            (None, None) if kind == ViewKind::Slice => Span::fixed(start.coords()[number]),
            (None, None) => Span::summed(side),
        };
        let spans = shape.sides().iter().enumerate().map(span).collect();
        let layout = Layout::new(axes, options.cell_size, options.bare)?;
        Ok(Self { kind, view: View::new(shape, spans)?, layout })
    }

    /// The most cells that one tile stands for.
    pub fn depth(&self) -> u64 {
        self.view.spans().iter().map(|span| span.bin).product()
    }

    /// Sentences on what is fixed, summed or in bins.
    pub fn describe(&self, shape: &Shape) -> Vec<String> {
        let spans = self.view.spans();
        let is_shown = |number| self.layout.axes.iter().any(|axis| axis.number == number);
        let hidden = (0..shape.axes())
            .filter(|&axis| !is_shown(axis) && shape.sides()[axis] > 1)
            .collect_vec();
        let binned = self.layout.axes.iter().filter(|axis| axis.bin > 1);
        let mut gathered = binned
            .map(|axis| {
                format!("{} values of {}", grouped(axis.bin as u64), coordinate(axis.number))
            })
            .collect_vec();
        let mut sentences = Vec::new();
        if !hidden.is_empty() && self.kind == ViewKind::Slice {
            sentences.push(format!(
                "The slice at {}.",
                place(hidden.iter().map(|&axis| (axis, spans[axis].start)))
            ));
        } else if !hidden.is_empty() {
            gathered.push(format!("all of {}", hidden.into_iter().map(coordinate).join(", ")));
        }
        if !gathered.is_empty() {
            sentences.push(format!(
                "Each square stands for {} cells: {}.",
                grouped(self.depth()),
                gathered.join(" and ")
            ));
        }
        sentences
    }
}

/// `x₂ = 3, x₃ = 0`.
pub(super) fn place(fixed: impl Iterator<Item = (usize, u64)>) -> String {
    fixed.map(|(axis, at)| format!("{} = {at}", coordinate(axis))).join(", ")
}

/// The axes that the options name, in order.
pub(super) fn chosen_axes(shape: &Shape, options: &ImageOptions) -> Result<Option<Vec<Axis>>> {
    let Some(numbers) = &options.axes else {
        return Ok(None);
    };
    if numbers.is_empty()
        || !numbers.iter().all_unique()
        || numbers.iter().any(|&axis| axis >= shape.axes())
    {
        return Err(Error::Input(format!(
            "cannot show the axes {numbers:?}: name different axes of {shape}, from 0 to {}",
            shape.axes() - 1
        )));
    }
    Ok(Some(whole(shape, numbers.clone())))
}

/// The two longest axes and, if it `may_nest`, further pairs while the picture stays small.
fn longest_axes(shape: &Shape, may_nest: bool) -> Vec<Axis> {
    let longest =
        Axis::all_of(shape).into_iter().sorted_by_key(|axis| Reverse(axis.length())).collect_vec();
    let is_small = |count: usize| {
        let tiles: i64 = longest[..count].iter().map(Axis::length).product();
        tiles as u64 <= NESTED_TILES * NESTED_TILES
    };
    let count = (4..=longest.len())
        .step_by(2)
        .take_while(|&count| may_nest && is_small(count))
        .last()
        .unwrap_or(2);
    whole(shape, longest.iter().take(count).map(|axis| axis.number).collect())
}

fn whole(shape: &Shape, numbers: Vec<usize>) -> Vec<Axis> {
    numbers.into_iter().sorted().map(|number| Axis::whole(shape, number)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn default_view(shape: &str) -> String {
        let shape: Shape = shape.parse().unwrap();
        let window = Window::choose(&shape, &shape.center(), &ImageOptions::default()).unwrap();
        format!("{} {}", window.kind, window.view.shape())
    }

    #[test]
    fn the_view_is_chosen_by_size() {
        for (shape, view) in [
            ("1", "sections 1"),
            ("8^6", "sections 8^6"),
            ("2^16", "sections 2^16"),
            ("8^7", "density 8^4x1^3"),
            ("48^6", "density 48x48x1^4"),
            ("1x1x32^6", "density 1x1x32x32x1^4"),
            ("2x2x900x900", "density 1x1x900x900"),
            ("40000x40000", "density 1000x1000"),
            ("200000x2", "density 1000x2"),
            ("4611686018427387904", "density 1000"),
        ] {
            assert_eq!(default_view(shape), view, "{shape}");
        }
    }
}
