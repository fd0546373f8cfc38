//! Pixels: a canvas, the bundled font, and PNG encoding. Nothing here knows of boards.

mod animation;
mod canvas;
mod encode;
mod text;

pub(super) use animation::write_animation;
pub(super) use canvas::{Canvas, Point, Rect};
pub(super) use encode::{frame_png, png};
pub(super) use text::{Align, Font, Label, printable};
