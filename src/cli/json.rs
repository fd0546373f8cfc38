//! A whole result as JSON.

use std::io::Write;

use super::failure::Outcome;

pub fn print_json(out: &mut dyn Write, value: &impl serde::Serialize) -> Outcome {
    serde_json::to_writer_pretty(&mut *out, value)?;
    Ok(writeln!(out)?)
}
