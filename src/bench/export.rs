//! A report as JSON and as CSV.

use std::io;

use super::{Measurement, Report};

impl Report {
    /// Writes the report as JSON.
    pub fn write_json(&self, out: &mut dyn io::Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }

    /// Writes the rows as CSV, with the columns that they have in JSON. `shape` stands for `board`.
    pub fn write_csv(&self, out: &mut dyn io::Write) -> io::Result<()> {
        let mut table = csv::Writer::from_writer(Vec::new());
        for row in &self.rows {
            table.serialize(Measurement { board: Vec::new(), ..row.clone() })?;
        }
        out.write_all(&table.into_inner().map_err(|error| error.into_error())?)
    }
}
