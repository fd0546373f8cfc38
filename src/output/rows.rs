//! Rows as CSV.

use std::io::{self, Write};

use serde::Serialize;

/// With no `headings`, they are the names of the rows' fields.
pub(crate) fn write_csv(
    out: impl Write,
    headings: &[&str],
    rows: impl IntoIterator<Item = impl Serialize>,
) -> io::Result<()> {
    // The cause is unwrapped, so that a closed pipe is still known for one.
    let cause = |error: csv::Error| match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    };
    let mut csv = csv::WriterBuilder::new().has_headers(headings.is_empty()).from_writer(out);
    if !headings.is_empty() {
        csv.write_record(headings).map_err(cause)?;
    }
    rows.into_iter().try_for_each(|row| csv.serialize(row)).map_err(cause)?;
    csv.flush()
}
