//! A canvas as PNG bytes.

use std::collections::HashMap;

use png::{ColorType, DeflateCompression, Encoder, Filter};

use super::canvas::Canvas;
use crate::render::color::Color;

/// Pictures of flat cells gain little from the slower levels.
const LEVEL: u8 = 6;

/// The smallest form: with a palette, where the picture has few enough colours.
pub(in crate::render) fn png(canvas: &Canvas) -> Vec<u8> {
    match index(canvas) {
        Some((palette, indices)) => encode(canvas, Some(&palette), &indices),
        None => frame_png(canvas),
    }
}

/// Always RGB, so that an animation can reuse the compressed data as it is.
pub(in crate::render) fn frame_png(canvas: &Canvas) -> Vec<u8> {
    encode(canvas, None, &canvas.image)
}

fn index(canvas: &Canvas) -> Option<(Vec<Color>, Vec<u8>)> {
    let (pixels, _) = canvas.image.as_chunks::<3>();
    let mut palette = Vec::new();
    let mut known = HashMap::new();
    let mut indices = Vec::with_capacity(pixels.len());
    for run in pixels.chunk_by(|a, b| a == b) {
        let index = *known.entry(run[0]).or_insert_with(|| {
            palette.push(run[0]);
            palette.len() - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((palette, indices))
}

fn encode(canvas: &Canvas, palette: Option<&[Color]>, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = Encoder::new(&mut bytes, canvas.image.width(), canvas.image.height());
    encoder.set_deflate_compression(DeflateCompression::Level(LEVEL));
    // Most rows repeat the one above.
    encoder.set_filter(Filter::Up);
    if let Some(palette) = palette {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette.as_flattened());
    } else {
        encoder.set_color(ColorType::Rgb);
    }
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(data)?;
        writer.finish()
    });
    written.expect("a canvas is never empty, and writing to memory cannot fail");
    bytes
}
