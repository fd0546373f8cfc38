//! The report's figures.

use itertools::Itertools;

use crate::output::markdown::{Document, escape, picture};
use crate::study::figures::{Figure, Figures, Heatmaps};
use crate::study::{Findings, Study};

/// Pictures of more dimensions are too fine for a page, and are only linked.
const MOST_SHOWN_DIMS: usize = 4;

/// The page sets these two abreast.
pub(super) fn show<'a>(report: &mut Document, figures: impl IntoIterator<Item = &'a Figure>) {
    let pictures = figures.into_iter().map(|(title, file)| picture(title, file)).join("\n");
    if !pictures.is_empty() {
        report.add(pictures);
    }
}

/// A heatmap of several sections needs the page's whole width.
fn show_heatmaps<'a>(
    report: &mut Document,
    dims: usize,
    figures: impl Iterator<Item = &'a Figure>,
) {
    match dims {
        ..=2 => show(report, figures),
        _ => figures.for_each(|figure| show(report, [figure])),
    }
}

pub(super) fn charts(report: &mut Document, figures: &Figures) {
    report.add(match figures.by_piece.is_empty() {
        true => "Each chart is also there as PNG, under the same name.",
        false => "Each chart is also there as PNG. Those of shares have a twin that counts cells, with `cells` for `share` in its name.",
    });
    if !figures.by_piece.is_empty() {
        report.add("### Each piece across dimensions");
        show(report, &figures.by_piece);
    }
    report.add("### The pieces on each board");
    show(report, &figures.by_board);
}

pub(super) fn heatmaps(
    report: &mut Document,
    study: &Study,
    findings: &Findings,
    figures: &Figures,
) {
    let run = |maps: &Heatmaps| &findings.runs[maps.run];
    if !study.cubes {
        report.add("## Distances");
        for rivals in figures.heatmaps.chunk_by(|a, b| run(a).case.board == run(b).case.board) {
            report.add(format!("### {}", escape(&run(&rivals[0]).board)));
            show_heatmaps(report, run(&rivals[0]).dims, rivals.iter().map(|maps| &maps.distance));
        }
        return;
    }

    let first_side = figures.heatmaps.iter().filter(|maps| run(maps).side == findings.runs[0].side);
    let shown = first_side.filter(|maps| run(maps).dims <= MOST_SHOWN_DIMS).collect_vec();
    if let Some(example) = shown.iter().min_by_key(|maps| run(maps).dims.abs_diff(3)) {
        report.add("## Each piece's move");
        for rivals in shown.chunk_by(|a, b| run(a).dims == run(b).dims) {
            show_heatmaps(
                report,
                run(rivals[0]).dims,
                rivals.iter().filter_map(|maps| maps.single_move.as_ref()),
            );
        }
        report.add(format!(
            "## The {} on {}, move by move",
            escape(&run(example).piece),
            run(example).case.place()
        ));
        show_heatmaps(report, run(example).dims, example.moves.iter().chain([&example.distance]));
    }
    report.add("## Every heatmap");
    let link = |text: &str, (_, file): &Figure| format!("[{text}]({file})");
    let rows = figures.heatmaps.iter().map(|maps| {
        vec![
            run(maps).case.place(),
            escape(&run(maps).piece),
            maps.single_move.iter().map(|figure| link("its move", figure)).collect(),
            link("distance", &maps.distance),
            maps.moves
                .iter()
                .zip(1..)
                .map(|(figure, number)| link(&number.to_string(), figure))
                .join(" "),
        ]
    });
    report.table(&["board", "piece", "", "", "reach at move"], 5, rows);
}
