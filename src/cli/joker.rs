//! `hyperreach joker`: its subcommands, and the options that they share.

mod moves;
mod perft;
mod replay;

use std::io::Write;

use hyperreach::joker::{Position, Reading};

use super::failure::Outcome;
use super::options::one_of;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Count the legal move sequences of a given length
    Perft(perft::Args),
    /// Check the games of a PGN file, and show the joker's value at each ply
    Replay(replay::Args),
    /// List the legal moves, and those that only the enemy joker forbids
    Moves(moves::Args),
}

pub fn run(args: Args, out: &mut dyn Write) -> Outcome {
    match args.command {
        Command::Perft(args) => perft::run(args, out),
        Command::Replay(args) => replay::run(args, out),
        Command::Moves(args) => moves::run(args, out),
    }
}

#[derive(clap::Args)]
pub struct CheckArgs {
    /// Whether a joker gives check: with its present value (inventor), or never (engine)
    #[arg(long = "check", value_name = "READING", default_value = "inventor", ignore_case = true)]
    #[arg(value_parser = one_of::<Reading>(&["inventor", "engine"]))]
    pub reading: Reading,
}

#[derive(clap::Args)]
struct PositionArgs {
    /// The position, with the joker values as a seventh field; or the start on 9x8, 9x9 or 8x8
    #[arg(long, default_value = "9x8")]
    fen: String,
    #[command(flatten)]
    check: CheckArgs,
}

impl PositionArgs {
    fn position(&self) -> Outcome<Position> {
        Ok(parse_position(&self.fen)?.with_reading(self.check.reading))
    }
}

fn parse_position(typed: &str) -> hyperreach::Result<Position> {
    match typed.trim() {
        "9x8" => Position::START_9X8,
        "9x9" => Position::START_9X9,
        "8x8" => Position::START_8X8,
        fen => fen,
    }
    .parse()
}
