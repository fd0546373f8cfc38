//! The parts of an image set's `index.html`.

use itertools::Itertools;

use super::{CHART_PNG, CHART_SVG, COUNTS, PIECE, distance_name};
use crate::Row;
use crate::render::Scene;
use crate::render::album::{Album, picture};
use crate::render::field::Pick;
use crate::render::reel::{ANIMATION, GIF};
use crate::render::routes::ROUTES;
use crate::render::words::{capitalized, grouped, percent};

/// `frames` are the rows that have a picture, and its name.
pub(super) fn parts(scene: &Scene, album: &Album, frames: &[(Row, String)]) -> Vec<String> {
    let distance = |&pick: &Pick| match scene.window.depth() {
        1 => album.show("Distance", distance_name(pick)),
        _ => album.show(&format!("{} distance", capitalized(pick.word())), distance_name(pick)),
    };
    let mut parts = Pick::all_in(&scene.window).iter().map(distance).collect_vec();
    if let Some((_, last)) = frames.last() {
        let gif = format!(r#" or <a href="{GIF}">GIF</a>"#);
        let slider = format!(
            r#"<h2>Move by move</h2>
<section>
<div class="controls">
<button id="play" type="button">Play</button>
<input id="slider" type="range" min="0" max="{most}" value="{first}" aria-label="move">
<output id="caption"></output>
</div>
<a href="{last}"><img id="frame" src="{last}" alt="The cells reached at the chosen move"></a>
</section>
<p>The same as <a href="{ANIMATION}">one animated PNG</a>{gif}. A click opens any picture at its full size.</p>"#,
            most = frames.len() - 1,
            first = (frames.len().min(3) - 1).max(frames.len() / 3),
            gif = if scene.options().gif { &gif } else { "" },
        );
        parts.insert(1, slider);
    }
    if scene.reach.count.is_some() {
        parts.insert(0, album.show("The count at the last move", ROUTES));
    }
    parts.extend(album.show_sections());
    parts.push(album.show("The piece's move", PIECE));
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
    parts
}

/// The slider reads its frames from this table.
fn table(frames: &[(Row, String)]) -> String {
    let mut rows = frames.iter().map(|(row, name)| {
        format!(
            r#"<tr data-frame="{name}"><td><a href="{name}">{}</a></td><td>{}</td><td>{}</td></tr>"#,
            grouped(row.number.into()),
            grouped(row.reached),
            if row.percent.is_nan() { String::new() } else { percent(row.percent) }
        )
    });
    format!(
        "<table class=\"numbers\">\n<tr><th>move</th><th>reached</th><th>share</th></tr>\n{}\n</table>",
        rows.join("\n")
    )
}
