//! The rows as CSV.

use std::io::{Result, Write};

use hyperreach::Row;

pub fn begin(out: &mut impl Write) -> Result<()> {
    writeln!(out, "move,reached,percent")
}

pub fn row(out: &mut impl Write, row: &Row) -> Result<()> {
    match row.percent {
        percent if percent.is_nan() => writeln!(out, "{},{},", row.number, row.reached),
        percent => writeln!(out, "{},{},{percent}", row.number, row.reached),
    }
}
