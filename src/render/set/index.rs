//! An image set's `index.html`.

use html_escape::encode_text;
use itertools::Itertools;

use super::{ANIMATION, CHART_PNG, CHART_SVG, COUNTS, DISTANCE, PIECE};
use crate::Row;
use crate::render::page;
use crate::render::words::{counted, grouped, percent};

/// `frames` are the rows that have a picture, and its name. `sections` are the first and last
/// section's names and their number.
pub(super) fn html(
    title: &str,
    notes: &[String],
    frames: &[(Row, String)],
    sections: Option<(String, String, u64)>,
) -> String {
    let picture =
        |name: &str, what: &str| format!(r#"<a href="{name}"><img src="{name}" alt="{what}"></a>"#);
    let mut parts = vec![
        format!("<h1>{}</h1>", encode_text(title)),
        format!("<p>{}</p>", encode_text(&notes.join(" "))),
    ];
    if let Some((_, last)) = frames.last() {
        parts.push(format!(
            r#"<h2>Move by move</h2>
<section>
<div class="controls">
<button id="play" type="button">Play</button>
<input id="slider" type="range" min="0" max="{most}" value="{first}" aria-label="move">
<output id="caption"></output>
</div>
<a href="{last}"><img id="frame" src="{last}" alt="The cells reached at the chosen move"></a>
</section>
<p>The same as <a href="{ANIMATION}">one animated PNG</a>. A click opens any picture at its full size.</p>"#,
            most = frames.len() - 1,
            first = frames.len().min(3) - 1,
        ));
    }
    parts
        .push(format!("<h2>Distance</h2>\n{}", picture(DISTANCE, "The fewest moves to each cell")));
    if let Some((first, last, count)) = sections {
        parts.push(format!(
            r#"<p>The distances are also in {}, from <a href="{first}">{first}</a> to <a href="{last}">{last}</a>.</p>"#,
            counted(count, "numbered section")
        ));
    }
    parts.push(format!("<h2>The piece's move</h2>\n{}", picture(PIECE, "The piece's single move")));
    parts.push(format!(
        r#"<h2>Reach</h2>
{}
<p>The chart as <a href="{CHART_PNG}">PNG</a>; every move's count as <a href="{COUNTS}">CSV</a>; the run and its files in <a href="manifest.json">manifest.json</a>.</p>"#,
        picture(CHART_SVG, "A chart of the cells reached at each move")
    ));
    if !frames.is_empty() {
        parts.push(table(frames));
        parts.push(format!("<script>\n{}</script>", include_str!("slider.js")));
    }
    page::html(title, &(parts.join("\n") + "\n"))
}

/// The slider reads its frames from this table.
fn table(frames: &[(Row, String)]) -> String {
    let mut rows = frames.iter().map(|(row, name)| {
        format!(
            r#"<tr data-frame="{name}"><td><a href="{name}">{}</a></td><td>{}</td><td>{}</td></tr>"#,
            grouped(row.number.into()),
            grouped(row.reached),
            percent(row.percent)
        )
    });
    format!(
        "<table class=\"numbers\">\n<tr><th>move</th><th>reached</th><th>share</th></tr>\n{}\n</table>",
        rows.join("\n")
    )
}
