//! `hyperreach plan`: how a job would be run.

use std::io::Write;

use super::failure::Outcome;
use super::options::EngineArgs;
use super::reach::QuestionArgs;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    question: QuestionArgs,
    #[command(flatten)]
    engine: EngineArgs,
}

pub fn run(args: Args, out: &mut dyn Write) -> Outcome {
    let plan = args.question.read()?.0.engine(args.engine.engine()).plan()?;
    Ok(writeln!(out, "{:#}", serde_json::json!(plan))?)
}
