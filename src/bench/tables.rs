//! A report as tables, for the terminal and the page alike.

use std::fmt;

use super::{Measurement, Report};
use crate::output::{Column, Table, scaled};

const NAMES: [Column<Measurement>; 3] = [
    ("piece", |row| row.piece.clone()),
    ("board", |row| board(&row.shape, row.blocked)),
    ("back end", Measurement::runner),
];
const STEP: [Column<Measurement>; 12] = [
    ("threads", threads),
    ("ran", |row| row.kernel_run.map(|kernel| kernel.to_string()).unwrap_or_default()),
    ("move", |row| time(row.step_seconds)),
    ("spread", |row| format!("{:.0}%", 100.0 * row.step_spread)),
    ("cells/s", |row| scaled(row.cells_per_second, 1e3, &["", " k", " M", " G"])),
    ("GB/s", |row| figure(row.step_gb_per_second)),
    ("copy", |row| time(row.copy_seconds)),
    ("copy GB/s", |row| figure(row.copy_gb_per_second)),
    ("copies", |row| format!("{:.1}", row.copies)),
    ("of open", |row| times(row.blocked_cost)),
    ("scaling", |row| times(row.thread_speedup)),
    ("speed-up", |row| times(row.step_speedup)),
];
const JOB: [Column<Measurement>; 5] = [
    ("threads", threads),
    ("job", |row| time(row.job_seconds)),
    ("moves made", |row| row.job_moves.to_string()),
    ("of dense", |row| format!("{:.0}%", 100.0 * row.job_share)),
    ("speed-up", |row| times(row.job_speedup)),
];
const SET_UP: [Column<Measurement>; 5] = [
    ("threads", threads),
    ("open", |row| time(row.open_seconds)),
    ("compile", |row| time(row.compile_seconds)),
    ("upload", |row| time(row.upload_seconds)),
    ("read back", |row| time(row.readback_seconds)),
];

impl Report {
    /// Each table, after what it shows.
    pub(super) fn tables(&self) -> [(&'static str, Table); 3] {
        let table = |figures: &[Column<Measurement>]| Table::new(&self.rows, &NAMES, figures);
        [
            ("One move from a dense state (the median), against a copy of the board", table(&STEP)),
            ("The whole job from the centre, set-up included", table(&JOB)),
            (
                "The parts of a set-up, timed apart from the job: they do not add up to it",
                table(&SET_UP),
            ),
        ]
    }
}

/// The machine, the tables, and last the conclusion, where a terminal leaves it in sight.
impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.machine)?;
        self.tables().iter().try_for_each(|(title, table)| write!(f, "\n{title}\n{table}"))?;
        writeln!(f)?;
        self.conclusion.iter().try_for_each(|sentence| writeln!(f, "{sentence}"))
    }
}

fn threads(row: &Measurement) -> String {
    row.threads.map(|threads| threads.to_string()).unwrap_or_default()
}

pub(super) fn board(shape: &str, blocked: bool) -> String {
    format!("{shape}{}", if blocked { " blocked" } else { "" })
}

pub(super) fn time(seconds: f64) -> String {
    scaled(seconds * 1e9, 1e3, &[" ns", " µs", " ms", " s"])
}

/// Three figures, and two at least however small the value is.
pub(super) fn figure(value: f64) -> String {
    match value > 0.0 && value < 0.1 {
        true => format!("{value:.*}", (1.0 - value.log10().floor()) as usize),
        false => scaled(value, 1.0, &[""]),
    }
}

pub(super) fn times(ratio: Option<f64>) -> String {
    ratio.map(|ratio| figure(ratio) + "x").unwrap_or_default()
}
