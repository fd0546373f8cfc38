//! What a benchmark's figures come to, in sentences. A software adapter's rows get none.

use itertools::Itertools;

use super::tables::figure;
use super::{Crossover, Measurement};
use crate::BackendKind;
use crate::output::counted;

/// A board of fewer cells, at a bit each, may be copied within a large cache.
const CELLS_PAST_CACHE: u64 = 1 << 29;

pub(super) fn draw(rows: &[Measurement], crossovers: &[Crossover]) -> Vec<String> {
    let rows = rows.iter().filter(|row| !row.software && !row.blocked).collect_vec();
    let pieces = || rows.iter().map(|row| &row.piece).unique();
    let mut sentences = Vec::new();
    for piece in pieces() {
        let raced = rows.iter().filter(|row| row.piece == *piece && row.step_speedup.is_some());
        sentences.extend(best_on_largest(raced).map(|gpu| race(gpu, crossovers)));
    }
    if sentences.is_empty() {
        sentences.push(
            "No hardware GPU was timed against the CPU, so these figures do not say which is faster."
                .into(),
        );
    }
    for (piece, backend) in pieces().cartesian_product([BackendKind::Gpu, BackendKind::Cpu]) {
        let own = rows.iter().filter(|row| (&row.piece, row.backend) == (piece, backend));
        sentences.extend(best_on_largest(own).map(bandwidth));
    }
    sentences
}

/// The row with the quickest move on the largest board.
fn best_on_largest<'a>(rows: impl Iterator<Item = &'a &'a Measurement>) -> Option<&'a Measurement> {
    rows.copied()
        .max_by(|a, b| a.cells.cmp(&b.cells).then(b.step_seconds.total_cmp(&a.step_seconds)))
}

fn race(gpu: &Measurement, crossovers: &[Crossover]) -> String {
    let winner = |speedup: Option<f64>| match speedup.unwrap_or(1.0) {
        speedup @ 1.0.. => format!("the GPU is {} times as fast as the CPU", figure(speedup)),
        speedup => format!("the CPU is {} times as fast as the GPU", figure(1.0 / speedup)),
    };
    let mut sentences = format!(
        "For the {} on {}, {} at one move, and {} at the whole job.",
        gpu.piece,
        gpu.shape,
        winner(gpu.step_speedup),
        winner(gpu.job_speedup),
    );
    let from = |board: &Option<String>| {
        board.as_ref().map_or("at no size timed".into(), |board| format!("from {board}"))
    };
    for each in crossovers.iter().filter(|c| (&c.piece, Some(c.kernel)) == (&gpu.piece, gpu.kernel))
    {
        let (axes, step, job) = (each.axes, from(&each.step_board), from(&each.job_board));
        sentences += &format!(
            " In {axes}-D the GPU takes the lead {step} for one move, and {job} for the job."
        );
    }
    sentences
}

fn bandwidth(row: &Measurement) -> String {
    let how = match (row.threads, row.kernel_run) {
        (Some(threads), _) => format!(" with {}", counted(threads as u64, "thread")),
        (None, Some(kernel)) => format!(" with the {kernel} kernel"),
        (None, None) => String::new(),
    };
    let limit = match row.cells {
        CELLS_PAST_CACHE.. => "its memory bandwidth",
        _ => "its speed of copying so small a board, which may fit in cache",
    };
    format!(
        "On the {}{how}, the {}'s move on {} runs at {} GB/s: {}% of {} GB/s, {limit}.",
        row.backend.to_string().to_uppercase(),
        row.piece,
        row.shape,
        figure(row.step_gb_per_second),
        figure(100.0 * row.step_gb_per_second / row.copy_gb_per_second),
        figure(row.copy_gb_per_second),
    )
}
