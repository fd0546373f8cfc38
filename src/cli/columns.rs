//! Printing rows as a table, or as CSV.

use std::io::{self, Write};

pub use hyperreach::output::Column;
use hyperreach::output::Table;

use super::failure::Outcome;

/// `names` are set left and `figures` right.
pub fn print_columns<Row>(
    rows: &[Row],
    names: &[Column<Row>],
    figures: &[Column<Row>],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{}", Table::new(rows, names, figures))
}

pub fn print_csv(rows: &[impl serde::Serialize], out: &mut dyn Write) -> Outcome {
    let mut table = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| table.serialize(row)).map_err(std::io::Error::from)?;
    Ok(out.write_all(&table.into_inner().map_err(|error| error.into_error())?)?)
}
