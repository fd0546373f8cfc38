//! The run as one JSON object, written piecemeal so that its rows need not be held.

use std::io::{Result, Write};

use hyperreach::{Cell, Row, Run};
use serde_json::{Value, json};

use super::printer::Ending;
use super::question::Asked;

pub fn begin(out: &mut impl Write, asked: &Asked, run: &Run) -> Result<()> {
    let mut options = asked.record();
    if let Some(options) = options.as_object_mut() {
        options.retain(|_, value| !value.is_null() && *value != json!([]));
    }
    let fields = [
        ("version", json!(env!("CARGO_PKG_VERSION"))),
        ("options", options),
        ("board", json!(asked.shape.sides())),
        ("note", json!(run.board().note())),
        ("piece", json!(asked.piece.to_string())),
        ("starts", coordinates(&asked.starts)),
        ("mode", json!(asked.mode())),
        ("backend", json!(run.backend())),
        ("adapter", json!(run.adapter())),
        ("cells", json!(run.open_cells())),
    ];
    writeln!(out, "{{")?;
    fields.iter().try_for_each(|(key, value)| writeln!(out, "  \"{key}\": {value},"))?;
    write!(out, "  \"steps\": [")
}

pub fn row(out: &mut impl Write, row: &Row) -> Result<()> {
    write!(out, "{}\n    ", if row.number == 0 { "" } else { "," })?;
    Ok(serde_json::to_writer(out, row)?)
}

pub fn end(out: &mut impl Write, asked: &Asked, ending: &Ending) -> Result<()> {
    let mut fields = Vec::new();
    if let Some(target) = &asked.target {
        fields.push(("target", json!(target.coords())));
        fields.push(("distance", json!(ending.route.map(|route| route.len() - 1))));
        fields.push(("route", json!(ending.route.map(coordinates))));
    }
    fields.extend(ending.verification.map(|checked| ("verification", json!(checked))));
    fields.extend(ending.kernel.map(|kernel| ("kernel_run", json!(kernel))));
    fields.push(("complete", json!(ending.complete)));
    write!(out, "\n  ]")?;
    fields.iter().try_for_each(|(key, value)| write!(out, ",\n  \"{key}\": {value}"))?;
    writeln!(out, "\n}}")
}

fn coordinates(cells: &[Cell]) -> Value {
    cells.iter().map(Cell::coords).collect()
}
