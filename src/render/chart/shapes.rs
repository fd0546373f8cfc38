//! A list of shapes, and its two forms: SVG text and PNG bytes.

use html_escape::encode_text;
use itertools::Itertools;

use crate::render::color::{Color, hex};
use crate::render::draw::{self, Align, Canvas, Font, Label, Point};

/// Pixels of the PNG to a unit of the SVG: enough for a column of print.
const PNG_SCALE: f32 = 2.0;

pub(super) enum Shape {
    Line {
        points: Vec<Point>,
        width: f32,
        color: Color,
    },
    /// Convex, with its corners clockwise.
    Polygon {
        corners: Vec<Point>,
        color: Color,
    },
    Text(Label),
}

pub(super) struct Drawing {
    pub size: [f32; 2],
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn png(&self) -> Vec<u8> {
        let scaled = |point: &Point| point.map(|position| position * PNG_SCALE);
        let mut canvas = Canvas::new(scaled(&self.size).map(|side| side as i64));
        for shape in &self.shapes {
            match shape {
                Shape::Line { points, width, color } => {
                    for (from, to) in points.iter().map(scaled).tuple_windows() {
                        canvas.line(from, to, width * PNG_SCALE, *color);
                    }
                }
                Shape::Polygon { corners, color } => {
                    canvas.polygon(&corners.iter().map(scaled).collect_vec(), *color);
                }
                Shape::Text(label) => canvas.text(&Label {
                    at: scaled(&label.at),
                    font: Font { size: label.font.size * PNG_SCALE, ..label.font },
                    ..label.clone()
                }),
            }
        }
        draw::png(&canvas)
    }

    pub fn svg(&self, title: &str) -> String {
        let [width, height] = self.size;
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="DejaVu Sans, Verdana, sans-serif" stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<rect width="100%" height="100%" fill="#ffffff"/>
{elements}
</svg>
"##,
            title = encode_text(&draw::printable(title)),
            elements = self.shapes.iter().map(element).join("\n"),
        )
    }
}

fn element(shape: &Shape) -> String {
    let list = |points: &[Point]| points.iter().map(|[x, y]| format!("{x:.1},{y:.1}")).join(" ");
    match shape {
        Shape::Line { points, width, color } => format!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width:.1}"/>"#,
            list(points),
            hex(*color)
        ),
        Shape::Polygon { corners, color } => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, list(corners), hex(*color))
        }
        Shape::Text(label) => {
            let [x, y] = label.at;
            let anchor = match label.align {
                Align::Start => "start",
                Align::Middle => "middle",
                Align::End => "end",
            };
            let weight = if label.font.bold { r#" font-weight="bold""# } else { "" };
            let turn = if label.turned {
                format!(r#" transform="rotate(-90 {x:.1} {y:.1})""#)
            } else {
                String::new()
            };
            format!(
                r#"<text x="{x:.1}" y="{:.1}" font-size="{}" text-anchor="{anchor}" fill="{}"{weight}{turn}>{}</text>"#,
                y + label.font.drop(),
                label.font.size,
                hex(label.color),
                encode_text(&label.text)
            )
        }
    }
}
