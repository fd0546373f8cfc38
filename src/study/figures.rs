//! A study's charts and heatmaps, all from its first start.

use std::sync::Arc;

use itertools::Itertools;

use super::measure::Case;
use super::{Findings, Measure, Study};
use crate::Result;
use crate::output::PendingFolder;
use crate::render::words::{self, brief};
use crate::render::{Chart, ChartAxis, Heatmap, ImageOptions, Scene, Series, Workers, single_move};

/// Later moves of a long run get no heatmap.
const MOST_MOVES: u32 = 12;
/// A generous guess at the memory for drawing a picture, and at the size of its file.
const PICTURE_BYTES: u64 = 16 << 20;
const FILE_BYTES: u64 = 40 << 10;

/// A title and a file's name.
pub(super) type Figure = (String, String);

/// What was drawn, for the report to show.
#[derive(Default)]
pub(super) struct Figures {
    pub by_piece: Vec<Figure>,
    pub by_board: Vec<Figure>,
    pub by_dimension: Vec<Figure>,
    pub heatmaps: Vec<Heatmaps>,
}

/// The heatmaps of one run.
pub(super) struct Heatmaps {
    /// Its place in [`Findings::runs`].
    pub run: usize,
    pub single_move: Option<Figure>,
    /// From move 1.
    pub moves: Vec<Figure>,
    pub distance: Figure,
}

/// Checks the folder's room and the figures' places before the work starts.
pub(super) fn reserve(study: &Study, cases: &[Case], folder: &PendingFolder) -> Result<()> {
    let drawn = cases.iter().filter(|case| case.start == study.starts[0]).collect_vec();
    for case in &drawn {
        folder.claim(&heatmap_name(study, case, "distance"))?;
        folder.claim(&format!("charts/{}-share.svg", board_slug(study, case)))?;
    }
    let files = drawn.len() as u64 * if study.cubes { 10 } else { 2 };
    folder.reserve(files, files * FILE_BYTES)
}

pub(super) fn draw(
    study: &Study,
    findings: &Findings,
    folder: &Arc<PendingFolder>,
    progress: &mut dyn FnMut(&str),
) -> Result<Figures> {
    let mut artist = Artist { study, folder, workers: Workers::new(&study.engine, PICTURE_BYTES)? };
    let is_drawn = |run: &Measure| run.case.start == study.starts[0];
    let mut figures = Figures::default();
    for (number, run) in findings.runs.iter().enumerate().filter(|(_, run)| is_drawn(run)) {
        progress(&format!("drawing {} on {}", run.piece, run.board));
        figures.heatmaps.push(artist.heatmaps(number, run)?);
    }

    progress("drawing the charts");
    let runs = findings.runs.iter().filter(|run| is_drawn(run)).collect_vec();
    for rivals in runs.chunk_by(|a, b| a.case.board == b.case.board) {
        let case = &rivals[0].case;
        let title = format!("The pieces on {}", brief(&case.place()));
        figures.by_board.extend(artist.reach_charts(
            &board_slug(study, case),
            &title,
            rivals,
            |run| run.piece.clone(),
        )?);
    }
    for family in runs.chunk_by(|a, b| a.case.family == b.case.family).filter(|_| study.cubes) {
        let side = family[0].case.family;
        let pieces = family.iter().map(|run| &run.piece).unique();
        let lines = pieces
            .map(|piece| family.iter().copied().filter(|run| run.piece == *piece).collect_vec())
            .collect_vec();
        for line in &lines {
            let name = format!("side{side}-{}", piece_slug(study, &line[0].case));
            let title = format!("The {} on side {side}", brief(&line[0].piece));
            figures
                .by_piece
                .extend(artist.reach_charts(&name, &title, line, |run| format!("{}-D", run.dims))?);
        }
        figures.by_dimension.extend(artist.dimension_charts(side, &lines)?);
    }
    artist.workers.wait()?;
    Ok(figures)
}

struct Artist<'a> {
    study: &'a Study,
    folder: &'a Arc<PendingFolder>,
    workers: Workers,
}

impl Artist<'_> {
    /// The article's heatmaps for a cube; for another board only the distances.
    fn heatmaps(&mut self, number: usize, measure: &Measure) -> Result<Heatmaps> {
        let case = &measure.case;
        let drawn = 1..=measure.moves_to_cover.clamp(1, MOST_MOVES);
        let (reach, options) = (&case.reach, ImageOptions::default());
        let mask = self.study.cubes.then(|| {
            self.heatmap(case, "piece", single_move(&reach.board, &reach.piece, &options)?)
        });
        let mut scene = Scene::new(reach, &options)?;
        let (mut moves, mut last_move) = (Vec::new(), 0);
        let mut run = reach.clone().start()?;
        while let Some(row) = run.next().transpose()? {
            let counts = scene.observe(&mut run, &row)?;
            last_move = row.number;
            if self.study.cubes && drawn.contains(&row.number) {
                moves.push(self.heatmap(
                    case,
                    &format!("move-{:02}", row.number),
                    scene.frame(&row, &counts),
                )?);
            }
        }
        let distance = self.heatmap(case, "distance", scene.distances(last_move))?;
        Ok(Heatmaps { run: number, single_move: mask.transpose()?, moves, distance })
    }

    fn heatmap(&mut self, case: &Case, what: &str, map: Heatmap) -> Result<Figure> {
        let name = heatmap_name(self.study, case, what);
        let (figure, folder) = ((map.title.clone(), name.clone()), Arc::clone(self.folder));
        self.workers.spawn(move || folder.add(&name, map.png()))?;
        Ok(figure)
    }

    /// The share and, as in the article, the number of cells, with a line for each run.
    fn reach_charts(
        &mut self,
        name: &str,
        title: &str,
        runs: &[&Measure],
        label: impl Fn(&Measure) -> String,
    ) -> Result<Vec<Figure>> {
        let moves = runs.iter().map(|run| run.moves_to_cover as usize + 1).fold(5, usize::max);
        let by_count = if runs.iter().map(|run| run.dims).all_equal() {
            ChartAxis::whole("cells")
        } else {
            ChartAxis::log("cells (log scale)")
        };
        let share = ("share", "share of the cells", ChartAxis::percent("share of the cells"));
        let kinds = [share, ("cells", "number of cells", by_count)];
        let charts =
            kinds.into_iter().take(if self.study.cubes { 2 } else { 1 }).map(|(kind, what, y)| {
                let series = runs.iter().map(|run| {
                    let steps = run.steps.iter().take(moves + 1);
                    let points = steps.map(|step| {
                        [
                            step.number.into(),
                            if kind == "share" { step.percent } else { step.reached as f64 },
                        ]
                    });
                    Series { name: label(run), points: points.collect() }
                });
                let case = &runs[0].case;
                let note = case.reach.board.note().unwrap_or_default();
                let chart = Chart {
                    title: format!("{title}: {what}"),
                    subtitle: format!(
                        "Reached after exactly k moves from {}. {note}",
                        case.start.phrase()
                    ),
                    x: ChartAxis::whole("moves, k"),
                    y,
                    series: series.collect(),
                };
                self.chart(format!("{name}-{kind}"), chart)
            });
        charts.collect()
    }

    /// Mobility and value against the dimension, with a line for each piece.
    fn dimension_charts(&mut self, side: u64, lines: &[Vec<&Measure>]) -> Result<[Figure; 2]> {
        let chart =
            |what: &str, subtitle: String, y: &str, figure: fn(&Measure) -> Option<f64>| Chart {
                title: format!("{what} on side {}", words::grouped(side)),
                subtitle,
                x: ChartAxis::whole("dimensions"),
                y: ChartAxis::linear(y),
                series: lines
                    .iter()
                    .map(|line| Series {
                        name: line[0].piece.clone(),
                        points: line
                            .iter()
                            .filter_map(|run| Some([run.dims as f64, figure(run)?]))
                            .collect(),
                    })
                    .collect(),
            };
        let from = format!("From {}.", self.study.starts[0].phrase());
        let mobility = chart("Mean mobility", "Over all start cells.".into(), "moves", |run| {
            run.mean_mobility
        });
        let value = chart("Value", from, "value (rook = 5)", |run| run.value);
        Ok([
            self.chart(format!("side{side}-mobility"), mobility)?,
            self.chart(format!("side{side}-value"), value)?,
        ])
    }

    fn chart(&mut self, name: String, chart: Chart) -> Result<Figure> {
        let (svg, png) = (format!("charts/{name}.svg"), format!("charts/{name}.png"));
        self.folder.add(&svg, chart.svg())?;
        let (figure, folder) = ((chart.title.clone(), svg), Arc::clone(self.folder));
        self.workers.spawn(move || folder.add(&png, chart.png()))?;
        Ok(figure)
    }
}

fn heatmap_name(study: &Study, case: &Case, what: &str) -> String {
    format!("heatmaps/{}/{}-{what}.png", board_slug(study, case), piece_slug(study, case))
}

fn board_slug(study: &Study, case: &Case) -> String {
    let board = &case.reach.board;
    let is_unique =
        |name: &&str| study.boards.iter().filter(|other| other.name() == Some(name)).count() == 1;
    match board.name().filter(is_unique) {
        _ if study.cubes => format!("side{}-{}d", case.family, board.shape().axes()),
        Some(name) if is_plain(name) => name.into(),
        _ => format!("board_{}", case.board + 1),
    }
}

fn piece_slug(study: &Study, case: &Case) -> String {
    let (board, piece) = (&case.reach.board, &case.reach.piece);
    match piece.to_string() {
        name if is_plain(&name) => name,
        _ => {
            let is_it = |typed: &String| board.piece(typed).is_ok_and(|other| other == *piece);
            format!("piece_{}", study.pieces.iter().position(is_it).unwrap_or(0) + 1)
        }
    }
}

/// Whether a name is safe in a path and a link, and differs from others on every file system.
fn is_plain(name: &str) -> bool {
    (1..=40).contains(&name.len())
        && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
