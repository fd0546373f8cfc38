//! A table whose columns are as wide as their widest entry.

use std::io::{self, Write};

/// A heading, and a row's entry under it.
pub type Column<Row> = (&'static str, fn(&Row) -> String);

/// `names` are set left and `figures` right. Columns that no row fills are left out.
pub fn print_columns<Row>(
    rows: &[Row],
    names: &[Column<Row>],
    figures: &[Column<Row>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut lines = vec![String::new(); rows.len() + 1];
    for (index, (heading, text)) in names.iter().chain(figures).enumerate() {
        let cells: Vec<_> =
            [heading.to_string()].into_iter().chain(rows.iter().map(text)).collect();
        if cells[1..].iter().all(String::is_empty) {
            continue;
        }
        let width = cells.iter().map(|cell| cell.chars().count()).max().unwrap_or(0);
        for (line, cell) in lines.iter_mut().zip(cells) {
            *line += &if index < names.len() {
                format!("{cell:<width$}  ")
            } else {
                format!("{cell:>width$}  ")
            };
        }
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", line.trim_end()))
}
