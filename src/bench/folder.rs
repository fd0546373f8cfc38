//! A report as files: its figures, and charts of them.

use std::path::Path;

use itertools::Itertools;

use super::{Measurement, Report};
use crate::Result;
use crate::output::PendingFolder;
use crate::render::{Chart, ChartAxis, Series};

/// A chart's file name, its title, its axis and its figure.
type Figure = (&'static str, &'static str, &'static str, fn(&Measurement) -> f64);

const FIGURES: [Figure; 2] = [
    ("step", "One dense move", "cells per second", |row| row.cells_per_second),
    ("job", "The whole job, set-up included", "seconds", |row| row.job_seconds),
];

/// A folder for `bench.json`, `bench.csv` and the charts `step` and `job`, as PNG and SVG.
///
/// Create it before the benchmark runs. It replaces an earlier report, and no other file.
#[derive(Debug)]
pub struct ReportFolder(PendingFolder);

impl ReportFolder {
    /// Opens or makes the folder, and checks that the files can be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self> {
        let folder = PendingFolder::create(path.as_ref(), "benchmark")?;
        for name in ["bench.json", "bench.csv", "step.png", "step.svg", "job.png", "job.svg"] {
            folder.claim(name)?;
        }
        folder.reserve(7, 1 << 20)?;
        Ok(Self(folder))
    }

    /// Writes all the files, or none.
    pub fn write(self, report: &Report) -> Result<()> {
        let Self(folder) = self;
        folder.add_with("bench.json", |out| report.write_json(out))?;
        folder.add_with("bench.csv", |out| report.write_csv(out))?;
        for figure @ (name, ..) in FIGURES {
            let chart = chart(report, figure);
            folder.add(&format!("{name}.png"), chart.png())?;
            folder.add(&format!("{name}.svg"), chart.svg())?;
        }
        folder.commit(&serde_json::json!({ "machine": report.machine })).map(drop)
    }
}

fn chart(report: &Report, (_, title, axis, value): Figure) -> Chart {
    let name = |row: &Measurement| {
        format!("{}{}, {}", row.piece, if row.blocked { ", blocked" } else { "" }, row.runner())
    };
    let series = report.rows.iter().map(name).unique().map(|wanted| {
        let rows = report.rows.iter().filter(|row| name(row) == wanted);
        let points = rows.sorted_by_key(|row| row.cells).map(|row| [row.cells as f64, value(row)]);
        Series { points: points.collect(), name: wanted }
    });
    Chart {
        title: title.into(),
        subtitle: report.machine.to_string(),
        x: ChartAxis::log("cells"),
        y: ChartAxis::log(axis),
        series: series.collect(),
    }
}
