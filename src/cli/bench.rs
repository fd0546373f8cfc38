//! `hyperreach bench`: the CPU against the GPU, and both against a plain copy.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use hyperreach::bench::{Bench, Measurement, Report, ReportFolder, Session};
use hyperreach::formats::open_board;
use hyperreach::{BackendKind, Kernel, Result};

use super::columns::{Column, print_columns};
use super::failure::{Outcome, tell};
use super::options::{BACKENDS, Format, MachineArgs, one_of};
use super::progress::Progress;
use super::words::scaled;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  hyperreach bench --out figures
  hyperreach bench --board 32^6 --piece knight --backend cpu --threads 1
  hyperreach bench --board 32^6 --backend gpu --kernel table --kernel marching
  hyperreach bench --board 24^6 --blocked --format json")]
pub struct Args {
    /// A board to time. It may be repeated [default: a ladder from 8^5 to 32^6]
    #[arg(long)]
    board: Vec<String>,
    /// A piece to time. It may be repeated [default: knight and queen]
    #[arg(long)]
    piece: Vec<String>,
    /// A back end to time. It may be repeated [default: cpu and gpu]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of::<BackendKind>(BACKENDS))]
    backend: Vec<BackendKind>,
    /// A design of the GPU's kernel for leaps. It may be repeated [default: auto]
    #[arg(long, value_name = "NAME", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of::<Kernel>(&["auto", "table", "generated", "marching"]))]
    kernel: Vec<Kernel>,
    /// Time each board again with one cell in 16 blocked at random
    #[arg(long)]
    blocked: bool,
    /// How long to warm up before each row
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = parse_seconds)]
    warm_up: Duration,
    /// How long to repeat each timing for
    #[arg(long, value_name = "SECONDS", default_value = "0.5", value_parser = parse_seconds)]
    repeat_for: Duration,
    /// How to print the figures
    #[arg(long, default_value = "table", ignore_case = true)]
    format: Format,
    /// Write the figures and their charts to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineArgs,
}

impl Args {
    fn bench(&self) -> Result<Bench> {
        let boards =
            self.board.iter().map(|typed| open_board(typed)).collect::<Result<Vec<_>>>()?;
        let mut bench = Bench::default().warm_up(self.warm_up).repeat_for(self.repeat_for);
        for typed in &self.piece {
            let own = boards.iter().find_map(|board| board.piece(typed).ok());
            bench = bench.piece(own.map_or_else(|| typed.parse(), Ok)?);
        }
        bench = boards.into_iter().fold(bench, Bench::board);
        bench = self.backend.iter().copied().fold(bench, Bench::backend);
        bench = self.kernel.iter().copied().fold(bench, Bench::kernel);
        if self.blocked {
            bench = bench.also_blocked();
        }
        Ok(bench.engine(self.machine.engine()))
    }
}

pub fn run(args: Args, out: &mut dyn Write) -> Outcome {
    let bench = args.bench()?;
    let folder = args.out.as_ref().map(ReportFolder::create).transpose()?;
    let mut session = bench.start()?;
    let measured = measure(&mut session);
    let report = session.report();
    if report.rows.is_empty() && measured.is_err() {
        return Ok(measured?);
    }
    let written = measured.and_then(|()| folder.map_or(Ok(()), |folder| folder.write(&report)));
    let printed = match args.format {
        Format::Table => print_tables(&report, out),
        Format::Json => report.write_json(out),
        Format::Csv => report.write_csv(out),
    };
    let printed = printed.and_then(|()| out.flush());
    report.notes.iter().for_each(|note| tell("note", note));
    written?;
    Ok(printed?)
}

fn measure(session: &mut Session) -> Result<()> {
    let rows = session.upcoming().len();
    let progress = Progress::new("", Some(rows as u64));
    loop {
        let done = rows - session.upcoming().len();
        progress.set(done as u64, || session.upcoming().next().unwrap_or_default());
        if session.next().transpose()?.is_none() {
            return Ok(());
        }
    }
}

/// A column's heading, and its text in a row.
const NAMES: [Column<Measurement>; 3] = [
    ("piece", |row| row.piece.clone()),
    ("board", |row| format!("{}{}", row.shape, if row.blocked { " blocked" } else { "" })),
    ("back end", Measurement::runner),
];
const STEP: [Column<Measurement>; 7] = [
    ("move", |row| time(row.step_seconds)),
    ("spread", |row| format!("{:.0}%", 100.0 * row.step_spread)),
    ("cells/s", |row| scaled(row.cells_per_second, 1e3, &["", " k", " M", " G"])),
    ("copy", |row| time(row.copy_seconds)),
    ("copies", |row| format!("{:.1}", row.copies)),
    ("of open", |row| times(row.blocked_cost)),
    ("speed-up", |row| times(row.step_speedup)),
];
const JOB: [Column<Measurement>; 8] = [
    ("job", |row| time(row.job_seconds)),
    ("moves", |row| row.job_moves.to_string()),
    ("of dense", |row| format!("{:.0}%", 100.0 * row.job_share)),
    ("speed-up", |row| times(row.job_speedup)),
    ("open", |row| time(row.open_seconds)),
    ("compile", |row| time(row.compile_seconds)),
    ("upload", |row| time(row.upload_seconds)),
    ("read back", |row| time(row.readback_seconds)),
];

fn print_tables(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", report.machine)?;
    writeln!(out, "\nOne move from a dense state (the median), against a copy of the board")?;
    print_columns(&report.rows, &NAMES, &STEP, out)?;
    writeln!(out, "\nThe whole job from the centre, with its set-up; and the parts of a set-up")?;
    print_columns(&report.rows, &NAMES, &JOB, out)?;
    if !report.crossovers.is_empty() {
        writeln!(out, "\nWhere the GPU starts to win")?;
    }
    let from = |board: &Option<String>| {
        board.as_ref().map_or("on none of these boards".into(), |board| format!("from {board}"))
    };
    report.crossovers.iter().try_for_each(|crossover| {
        let (piece, axes, kernel) = (&crossover.piece, crossover.axes, crossover.kernel);
        let (step, job) = (from(&crossover.step_board), from(&crossover.job_board));
        writeln!(out, "{piece} in {axes}-D, {kernel} kernel: one move {step}, the whole job {job}")
    })
}

fn time(seconds: f64) -> String {
    scaled(seconds * 1e9, 1e3, &[" ns", " µs", " ms", " s"])
}

fn times(ratio: Option<f64>) -> String {
    ratio.map(|ratio| scaled(ratio, 1.0, &["x"])).unwrap_or_default()
}

fn parse_seconds(typed: &str) -> Result<Duration, &'static str> {
    let seconds = typed.trim().parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("write a number of seconds from 0 to 3600")
}
