//! Writing Markdown in which users' names stay text, and turning it into HTML.

use itertools::Itertools;
use pulldown_cmark::{Options, Parser, html};

use super::Table;

/// Blocks, with a blank line between them.
#[derive(Default)]
pub(crate) struct Document(Vec<String>);

impl Document {
    /// The text is Markdown already.
    pub fn add(&mut self, block: impl Into<String>) {
        self.0.push(block.into());
    }

    /// The first `words` columns are set left, and the others, being numbers, right.
    pub fn table(
        &mut self,
        head: &[impl AsRef<str>],
        words: usize,
        rows: impl IntoIterator<Item = Vec<String>>,
    ) {
        let rule =
            (0..head.len()).map(|column| if column < words { "---" } else { "--:" }).join(" | ");
        let head = head.iter().map(AsRef::as_ref).join(" | ");
        let lines = [head, rule].into_iter().chain(rows.into_iter().map(|row| row.join(" | ")));
        self.add(lines.map(|line| format!("| {line} |")).join("\n"));
    }

    /// A table of plain text.
    pub fn add_table(&mut self, table: &Table) {
        let mut lines =
            table.lines.iter().map(|line| line.iter().map(|text| escape(text)).collect());
        let head: Vec<_> = lines.next().unwrap_or_default();
        self.table(&head, table.names, lines);
    }

    pub fn finish(self) -> String {
        self.0.join("\n\n") + "\n"
    }
}

/// For the middle of a line.
pub(crate) fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        if r"\`*_[]<|&~#".contains(character) {
            escaped.push('\\');
        }
        escaped.push(if character.is_control() { ' ' } else { character });
    }
    escaped
}

/// A block of code, on one line so that nothing in it can end the block.
pub(crate) fn code(line: &str) -> String {
    format!("    {}", line.replace(char::is_control, " "))
}

/// The picture, linked to itself.
pub(crate) fn picture(what: &str, file: &str) -> String {
    format!("[![{}]({file})]({file})", escape(what))
}

pub(crate) fn to_html(markdown: &str) -> String {
    let mut page = String::new();
    html::push_html(&mut page, Parser::new_ext(markdown, Options::ENABLE_TABLES));
    page
}
