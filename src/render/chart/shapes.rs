//! A list of shapes, and its two forms: SVG text and PNG bytes.

use itertools::Itertools;

use crate::render::color::Color;
use crate::render::draw::{self, Canvas, Font, Label, Point, Surface, Svg};

/// Pixels of the PNG to a unit of the SVG, at least: enough for a column of print.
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
    pub fn png(&self, dpi: Option<u32>) -> Vec<u8> {
        let scale = dpi.map_or(PNG_SCALE, |dpi| PNG_SCALE.max(dpi as f32 / 96.0));
        let mut canvas = Canvas::new(self.size.map(|side| (side * scale) as i64));
        self.draw(&mut canvas, scale);
        draw::png(&canvas, dpi)
    }

    pub fn svg(&self, title: &str) -> String {
        let mut svg = Svg::default();
        self.draw(&mut svg, 1.0);
        svg.finish(title, self.size, None)
    }

    fn draw(&self, surface: &mut impl Surface, scale: f32) {
        let scaled = |point: &Point| point.map(|position| position * scale);
        let all_scaled = |points: &[Point]| points.iter().map(scaled).collect_vec();
        for shape in &self.shapes {
            match shape {
                Shape::Line { points, width, color } => {
                    surface.line(&all_scaled(points), width * scale, *color)
                }
                Shape::Polygon { corners, color } => surface.polygon(&all_scaled(corners), *color),
                Shape::Text(label) => surface.text(&Label {
                    at: scaled(&label.at),
                    font: Font { size: label.font.size * scale, ..label.font },
                    ..label.clone()
                }),
            }
        }
    }
}
