//! The report's tables of numbers.

use itertools::Itertools;

use crate::output::markdown::{Document, escape};
use crate::render::words::{grouped, percent};
use crate::study::claims::ranking;
use crate::study::{Findings, Measure, Study};

/// The table of shares stops here; the CSV has every move.
const MOST_MOVES: usize = 8;

fn from_first_start<'a>(study: &Study, findings: &'a Findings) -> Vec<&'a Measure> {
    findings.runs.iter().filter(|run| run.case.start == study.starts[0]).collect()
}

fn names(run: &Measure) -> Vec<String> {
    vec![escape(&run.case.place()), escape(&run.piece)]
}

fn decimal(number: Option<f64>) -> String {
    number.map_or("–".into(), |number| format!("{number:.2}"))
}

/// A row for each board and a column for each piece.
pub(super) fn values(report: &mut Document, study: &Study, findings: &Findings) {
    let runs = from_first_start(study, findings);
    let pieces = runs.iter().map(|run| &run.piece).unique().collect_vec();
    let rows = runs.chunk_by(|a, b| a.case.board == b.case.board).map(|rivals| {
        let value = |piece: &&String| {
            decimal(rivals.iter().find(|run| run.piece == **piece).and_then(|run| run.value))
        };
        [escape(&rivals[0].case.place())].into_iter().chain(pieces.iter().map(value)).collect()
    });
    let head = ["value on".into()]
        .into_iter()
        .chain(pieces.iter().map(|piece| escape(piece)))
        .collect_vec();
    report.table(&head, 1, rows);
}

pub(super) fn measures(report: &mut Document, study: &Study, findings: &Findings) {
    let rows = from_first_start(study, findings).into_iter().map(|run| {
        let figures = vec![
            grouped(run.steps[1].reached),
            decimal(run.mean_mobility),
            percent(100.0 * run.covered as f64 / run.cells as f64),
            run.moves_to_cover.to_string(),
            decimal(Some(run.closeness)),
        ];
        [names(run), figures].concat()
    });
    report.table(
        &["board", "piece", "first move", "mobility", "cover", "moves to cover", "closeness"],
        2,
        rows,
    );
}

pub(super) fn rankings(report: &mut Document, study: &Study, findings: &Findings) {
    let runs = findings.runs.iter().collect_vec();
    let mut rows = Vec::new();
    let mut changed = [Vec::new(), Vec::new()];
    for on_board in runs.chunk_by(|a, b| a.case.board == b.case.board) {
        let place = escape(&on_board[0].case.place());
        let mut orders = Vec::new();
        for rivals in on_board.chunk_by(|a, b| a.start == b.start) {
            let order =
                |score: fn(&Measure) -> f64| ranking(rivals, score, |run| escape(&run.piece));
            let both = [order(|run| run.steps[1].reached as f64), order(|run| run.closeness)];
            let covers = rivals.iter().map(|run| run.moves_to_cover).join(", ");
            rows.push(
                [&[place.clone(), rivals[0].case.start.phrase()][..], &both, &[covers]].concat(),
            );
            orders.push(both);
        }
        for (kind, places) in changed.iter_mut().enumerate() {
            places.extend(
                (!orders.iter().map(|both| &both[kind]).all_equal()).then(|| place.clone()),
            );
        }
    }
    let [first, close] = changed.map(|places| match places.len() {
        0 => "no board".to_owned(),
        all if all == study.boards.len() && all > 1 => "every board".to_owned(),
        _ => places.join(", "),
    });
    report.add(format!("The start changes the order of the first moves on {first}, and the order by closeness on {close}."));
    let pieces = runs.iter().map(|run| escape(&run.piece)).unique().join(", ");
    report.table(
        &["board", "from", "by first move", "by closeness", &format!("moves to cover ({pieces})")],
        5,
        rows,
    );
}

pub(super) fn shares(report: &mut Document, study: &Study, findings: &Findings) {
    let runs = from_first_start(study, findings);
    let moves = runs.iter().map(|run| run.steps.len() - 1).fold(MOST_MOVES, usize::min);
    let rows = runs.iter().map(|run| {
        names(run)
            .into_iter()
            .chain(run.steps[1..=moves].iter().map(|step| percent(step.percent)))
            .collect()
    });
    let head = ["board", "piece"]
        .map(String::from)
        .into_iter()
        .chain((1..=moves).map(|number| format!("move {number}")));
    report.table(&head.collect_vec(), 2, rows);
}
