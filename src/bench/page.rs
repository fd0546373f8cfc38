//! A report as a page that opens with its conclusion.

use itertools::Itertools;

use super::Report;
use crate::output::markdown::{Document, escape, picture};

pub(super) const TITLE: &str = "hyperreach: the CPU against the GPU";

const READING: &str = "\
- A **move** is one dense move with its count, from a state with one cell in 64 set, so nothing can be skipped. No row uses symmetry, and every answer was checked.
- **GB/s** counts what no move can avoid: reading the board once and writing it once, at a bit per cell. A **copy** does only that, so on a board too large for the cache its GB/s is the memory's bandwidth. **Copies** is a move's time over a copy's.
- The **job** goes from the centre until no new cell is found. It may skip work, and it opens its own device and compiles its own kernels.
- **Ran** is the kernel that made the move. **Speed-up** is over the CPU with the most threads, and **scaling** over the CPU with the fewest.";

/// The Markdown. `charts` are titles and files.
pub(super) fn write(report: &Report, charts: &[(&str, String)]) -> String {
    let mut page = Document::default();
    page.add(format!("# {TITLE}"));
    page.add(report.conclusion.iter().map(|sentence| format!("- {}", escape(sentence))).join("\n"));
    page.add(format!(
        "Measured with version {} on {}. The data: [bench.json](bench.json), [bench.csv](bench.csv).",
        report.version,
        escape(&report.machine.to_string())
    ));
    report.notes.iter().for_each(|note| page.add(format!("Note: {}.", escape(note))));
    page.add(charts.iter().map(|(title, file)| picture(title, file)).join("\n"));
    for (title, table) in report.tables() {
        page.add(format!("## {title}"));
        page.add_table(&table);
    }
    page.add("## Reading the tables");
    page.add(READING);
    page.finish()
}
