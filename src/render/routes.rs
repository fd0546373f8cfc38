//! The heatmaps of a run that counts routes. A tile shows the sum over its cells.

use std::sync::Arc;

use itertools::Itertools;

use super::follower::Snapshot;
use super::heatmap::{Heatmap, Scale, Tile};
use super::words::{counted, number};
use super::{ColorScale, ImageOptions, Scene, Show};
use crate::{Amount, Count, Result, Row, Run};

/// The name of the last row's picture.
pub(super) const ROUTES: &str = "routes";

/// The latest row. No earlier one is kept, so its frame has to be drawn before the next.
pub(super) struct Counted {
    pub row: Row,
    pub snapshot: Arc<Snapshot>,
    sums: Vec<f64>,
    total: String,
}

impl Scene {
    /// As [`observe`](Self::observe).
    pub(super) fn observe_routes(&mut self, run: &mut Run, row: &Row) -> Result<Arc<Snapshot>> {
        let sums = run.project_routes(&self.window.view)?;
        let snapshot = self.observe_cells(run, row, true)?.expect("it is wanted");
        let total = run.routes().map(|routes| in_words(&routes.total)).unwrap_or_default();
        self.counted = Some(Counted { row: *row, snapshot: Arc::clone(&snapshot), sums, total });
        Ok(snapshot)
    }

    /// The picture of the latest row, if the run counts.
    pub(super) fn routes(&self) -> Option<Heatmap> {
        let (count, Counted { row, sums, total, .. }) =
            self.reach.count.zip(self.counted.as_ref())?;
        let moves = counted(row.number.into(), "move");
        let (what, mut detail) = match count {
            Count::Walks => (format!("routes of exactly {moves}"), format!("{total} in all")),
            Count::Shortest => (
                format!("shortest routes, up to {moves}"),
                "The number of ways to each cell in the fewest moves".into(),
            ),
            Count::Probability => {
                (format!("chances after {moves}"), "Each move is picked at random".into())
            }
        };
        if self.window.depth() > 1 {
            detail += "; each square is the sum over its cells";
        }
        let tiles = sums.iter().zip(&self.open).map(|(&sum, &open)| match sum {
            _ if open == 0 => Tile::Blocked,
            0.0 => Tile::Empty,
            sum => Tile::Value(sum),
        });
        Some(Heatmap {
            empty_label: "none".into(),
            roomy_legend: true,
            ..self.heatmap(
                self.setting.heading(&what, &detail),
                self.routes_scale()?,
                tiles.collect(),
            )
        })
    }

    /// Counts grow too fast for one scale, so each row has its own unless the options fix it.
    pub(super) fn routes_scale(&self) -> Option<Scale> {
        let (count, counted) = self.reach.count.zip(self.counted.as_ref())?;
        let is_chance = count == Count::Probability;
        let scale = match self.options().scale {
            ColorScale::Auto if is_chance => ColorScale::Linear,
            ColorScale::Auto => ColorScale::Log,
            chosen => chosen,
        };
        let numbers = counted.sums.iter().copied().filter(|&sum| sum > 0.0);
        let numbers = numbers.chain((scale == ColorScale::Linear).then_some(0.0));
        let options = ImageOptions { scale, color_range: None, ..self.options().clone() };
        Some(Scale::of_numbers(
            if is_chance { "chance" } else { "routes" },
            numbers,
            false,
            &options,
        ))
    }

    /// As [`unused_options`](Self::unused_options), if the run counts.
    pub(super) fn unused_by_routes(&self) -> Option<Vec<String>> {
        let options = self.reach.count.map(|_| self.options())?;
        let unused = [
            ("share_range", options.share_range.is_some()),
            ("show", options.show != Show::Reached),
            ("gif", options.gif && options.frames == 0),
        ];
        let unused = unused.into_iter().filter(|&(_, is_unused)| is_unused);
        Some(
            unused
                .map(|(name, _)| format!("These pictures of counts have no use for `{name}`."))
                .collect_vec(),
        )
    }
}

fn in_words(total: &Amount) -> String {
    let digits = total.to_string().len();
    match total.to_f64() {
        f64::INFINITY => format!("A number of {digits} digits"),
        total @ ..1e15 => counted(total as u64, "route"),
        total => format!("{} routes", number(total)),
    }
}
