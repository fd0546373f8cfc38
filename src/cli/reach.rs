//! `hyperreach reach`.

use hyperreach::{Board, Mode, Reach};

use super::failure::Outcome;
use super::options::{EngineArgs, Format, one_of};

#[derive(clap::Args)]
pub struct Args {
    #[arg(long)]
    board: String,
    #[arg(long)]
    piece: String,
    #[arg(long)]
    from: Vec<String>,
    #[arg(long)]
    moves: Option<u32>,
    #[arg(long, default_value = "exact", value_parser = one_of::<Mode>(&["exact", "within"]))]
    mode: Mode,
    #[arg(long)]
    verify: bool,
    #[arg(long, default_value = "table")]
    format: Format,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args, out: &mut dyn std::io::Write) -> Outcome {
    let board: Board = args.board.parse()?;
    let shape = board.shape().clone();
    let piece = board.piece(&args.piece)?;
    let mut reach = Reach::new(board, piece).mode(args.mode).engine(args.engine.engine());
    for cell in &args.from {
        reach = reach.from(shape.parse_cell(cell)?);
    }
    if let Some(moves) = args.moves {
        reach = reach.moves(moves);
    }
    let mut run = if args.verify { reach.verify() } else { reach.counts_only() }.start()?;
    let steps = run.by_ref().collect::<Result<Vec<_>, _>>()?;
    if args.format == Format::Json {
        let (backend, cells) = (run.backend(), run.open_cells());
        let json = serde_json::json!({
            "board": shape.sides(), "mode": args.mode, "backend": backend, "cells": cells, "steps": steps
        });
        return Ok(writeln!(out, "{json}")?);
    }
    steps
        .iter()
        .try_for_each(|row| Ok(writeln!(out, "{},{},{}", row.number, row.reached, row.percent)?))
}
