//! A black and white PNG: a pixel for each cell, top rank first. Dark pixels are marked.

use std::io::{BufRead, Seek};

use png::{Decoder, DecodingError, Transformations};

use super::{Fault, Wanted};
use crate::control::Budget;
use crate::error::{Error, Result};
use crate::grid::{CellSet, Shape};

/// The most pixels: 65,536 by 65,536.
const MAX_PIXELS: u64 = 1 << 32;

fn unreadable(error: DecodingError) -> Fault {
    match error {
        DecodingError::LimitsExceeded => Error::Limit("the PNG's rows are too long".into()).into(),
        error => Fault::input(format!("this PNG is damaged: {error}")),
    }
}

pub(super) fn read(
    file: impl BufRead + Seek,
    wanted: Wanted,
    budget: &Budget,
) -> Result<CellSet, Fault> {
    let mut decoder = Decoder::new(file);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let mut reader = decoder.read_info().map_err(unreadable)?;
    let (width, height) = (u64::from(reader.info().width), u64::from(reader.info().height));
    if width * height > MAX_PIXELS {
        return Err(Error::Limit("a PNG of cells has at most 2^32 pixels".into()).into());
    }
    // On a known board, a cell may be drawn as a square of pixels.
    let (shape, scale) = match wanted.board().map(|board| (board, board.sides())) {
        Some((board, &[files, ranks]))
            if width % files == 0 && height % ranks == 0 && width / files == height / ranks =>
        {
            (board.clone(), width / files)
        }
        Some((board, &[files])) if [width, height] == [files, 1] => (board.clone(), 1),
        _ => (Shape::new([width, height])?, 1),
    };
    let mut set = wanted.set(&shape, "picture", budget)?;
    let samples = reader.output_color_type().0.samples();
    let mut add_row = |y: u64, row: &[u8]| -> Result<()> {
        let first = (height - 1 - y) / scale * (width / scale);
        let middles =
            row.chunks(samples).zip(0u64..).skip(scale as usize / 2).step_by(scale as usize);
        for (pixel, x) in middles.take_while(|_| y % scale == scale / 2) {
            let coloured = || format!("the pixel at {x},{y} is coloured, not black or white");
            if is_dark(pixel).ok_or_else(|| Error::Input(coloured()))? {
                set.set(first + x / scale);
            }
        }
        Ok(())
    };

    let row_bytes = width * samples as u64;
    let interlaced = reader.info().interlaced;
    let _lease = budget.lease("a picture", row_bytes * if interlaced { height + 8 } else { 8 })?;
    if interlaced {
        let mut pixels = vec![0; (row_bytes * height) as usize];
        reader.next_frame(&mut pixels).map_err(unreadable)?;
        (0..).zip(pixels.chunks(row_bytes as usize)).try_for_each(|(y, row)| add_row(y, row))?;
    } else {
        for y in 0..height {
            let row = reader.next_row().map_err(unreadable)?;
            add_row(y, row.ok_or_else(|| Fault::input("this PNG ends early"))?.data())?;
        }
    }
    Ok(set)
}

/// `None` for a colour that is dark in one channel and light in another. Paper shows through.
fn is_dark(pixel: &[u8]) -> Option<bool> {
    let (channels, alpha) = match pixel {
        [channels @ .., alpha] if pixel.len().is_multiple_of(2) => (channels, *alpha),
        _ => (pixel, u8::MAX),
    };
    let (low, high) = (*channels.iter().min()?, *channels.iter().max()?);
    match (alpha < 128, high < 128, low < 128) {
        (true, ..) => Some(false),
        (_, dark, partly_dark) => (dark == partly_dark).then_some(dark),
    }
}
