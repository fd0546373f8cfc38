//! The rows as CSV.

use std::io::{Result, Write};

use hyperreach::Row;

pub fn begin(out: &mut impl Write) -> Result<()> {
    writeln!(out, "move,reached,percent")
}

pub fn row(out: &mut impl Write, row: &Row) -> Result<()> {
    writeln!(out, "{},{},{}", row.number, row.reached, row.percent)
}
