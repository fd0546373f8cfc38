//! What an image set's manifest says of its run and of its pictures' geometry and colours.

use itertools::Itertools;
use serde::Serialize;
use serde_json::{Value, json};

use super::sections::Sections;
use crate::render::color::{BLOCKED, EMPTY, hex};
use crate::render::{Heatmap, Scale, Scene};
use crate::{Row, Run};

#[derive(Serialize)]
pub(super) struct About {
    run: Value,
    view: Value,
    colors: Value,
    distance: Value,
    frames: Value,
    sections: Option<Value>,
}

/// What was drawn.
pub(super) struct Drawn<'a> {
    pub last: Row,
    pub interrupted: bool,
    pub distance: &'a Heatmap,
    pub frames: &'a [(Row, String)],
    pub frame_step: u32,
    pub frame_geometry: Option<([i64; 2], [i64; 2])>,
    pub sections: Option<&'a Sections>,
}

impl About {
    pub fn new(scene: &Scene, run: &Run, drawn: &Drawn) -> Self {
        let (reach, colormap) = (&scene.reach, scene.options.colormap);
        let (window, board) = (&scene.window, &reach.board);
        let scale = |scale: &Scale| {
            let colors = scale.palette(colormap).into_iter().map(hex).join(" ");
            match scale {
                Scale::Kinds(names) => json!({"kinds": names, "colors": colors}),
                Scale::Whole { low, high, .. } => {
                    json!({"low": low, "high": high, "log": false, "colors": colors})
                }
                Scale::Share { low, high, .. } => {
                    json!({"low": low, "high": high, "log": true, "colors": colors})
                }
            }
        };
        let spans = window
            .view
            .spans()
            .iter()
            .map(|span| json!({"start": span.start, "end": span.end, "bin": span.bin}));
        let frames = drawn
            .frames
            .iter()
            .map(|(row, name)| json!({"move": row.number, "reached": row.reached, "file": name}));
        let (size, origin) = drawn.distance.frame();
        let given = reach.start_area();
        let starts = given
            .regions
            .iter()
            .map(|cell| cell.ranges.iter().map(|range| range.start).collect_vec());
        Self {
            run: json!({
                "board": board.shape().sides(),
                "board_name": board.name(),
                "wrap": board.wrapped().iter().positions(|&wraps| wraps).collect_vec(),
                "piece": reach.piece.to_string(),
                "color": reach.piece.color().to_string(),
                "starts": starts.collect_vec(),
                "start_cells": scene.start_cells(),
                "mode": reach.mode,
                "cells": scene.open_cells(),
                "last_move": drawn.last.number,
                "interrupted": drawn.interrupted,
                "backend": run.backend(),
            }),
            view: json!({
                "kind": window.kind,
                "spans": spans.collect_vec(),
                "cell_size": window.layout.cell,
                "axes": window.layout.placements(),
                "bare": window.layout.bare,
            }),
            colors: json!({"colormap": colormap.to_string(), "not_reached": hex(EMPTY), "blocked": hex(BLOCKED)}),
            distance: json!({
                "size": size,
                "first_cell": window.layout.first_tile(origin),
                "scale": scale(&drawn.distance.scale),
            }),
            frames: json!({
                "size": drawn.frame_geometry.map(|(size, _)| size),
                "first_cell": drawn.frame_geometry.map(|(_, origin)| window.layout.first_tile(origin)),
                "scale": scale(&scene.frame_scale()),
                "step": drawn.frame_step,
                "moves": frames.collect_vec(),
            }),
            sections: drawn.sections.map(|sections| {
                let axes = sections.layout.axes.iter().map(|axis| axis.number);
                json!({"count": sections.count(), "axes": axes.collect_vec()})
            }),
        }
    }
}
