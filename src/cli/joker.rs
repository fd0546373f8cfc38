//! `hyperreach joker`.

use super::failure::Outcome;

#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, _: &mut dyn std::io::Write) -> Outcome {
    Err(hyperreach::Error::Input("`joker` is not built yet".into()).into())
}
