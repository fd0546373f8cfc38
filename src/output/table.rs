//! A table of text, whose columns are as wide as their widest entry.

use std::fmt;

/// A heading, and a row's entry under it.
pub type Column<Row> = (&'static str, fn(&Row) -> String);

/// Rows in words, to be printed with [`Display`](fmt::Display).
///
/// ```
/// use hyperreach::output::Table;
///
/// let table = Table::new(&[7, 10], &[], &[("side", u8::to_string)]);
/// assert_eq!(table.to_string(), "side\n   7\n  10\n");
/// ```
#[derive(Clone, Debug)]
pub struct Table {
    /// The headings, and then each row.
    pub(crate) lines: Vec<Vec<String>>,
    /// How many columns are names, and not figures.
    pub(crate) names: usize,
}

impl Table {
    /// `names` are set left and `figures` right. Columns that no row fills are left out.
    pub fn new<Row>(rows: &[Row], names: &[Column<Row>], figures: &[Column<Row>]) -> Self {
        let mut table = Self { lines: vec![Vec::new(); rows.len() + 1], names: 0 };
        for (index, (heading, text)) in names.iter().chain(figures).enumerate() {
            let entries: Vec<_> = rows.iter().map(text).collect();
            if entries.iter().all(String::is_empty) {
                continue;
            }
            table.names += usize::from(index < names.len());
            let column = [heading.to_string()].into_iter().chain(entries);
            table.lines.iter_mut().zip(column).for_each(|(line, entry)| line.push(entry));
        }
        table
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let width = |column: usize| {
            self.lines.iter().map(|line| line[column].chars().count()).max().unwrap_or(0)
        };
        let widths: Vec<_> = (0..self.lines[0].len()).map(width).collect();
        self.lines.iter().try_for_each(|line| {
            let padded = line.iter().zip(&widths).enumerate().map(|(column, (entry, &width))| {
                match column < self.names {
                    true => format!("{entry:<width$}  "),
                    false => format!("{entry:>width$}  "),
                }
            });
            writeln!(f, "{}", padded.collect::<String>().trim_end())
        })
    }
}
