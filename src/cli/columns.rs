//! Printing rows as a table.

use std::io::{self, Write};

pub use hyperreach::output::Column;
use hyperreach::output::Table;

/// `names` are set left and `figures` right.
pub fn print_columns<Row>(
    rows: &[Row],
    names: &[Column<Row>],
    figures: &[Column<Row>],
    out: &mut dyn Write,
) -> io::Result<()> {
    write!(out, "{}", Table::new(rows, names, figures))
}
