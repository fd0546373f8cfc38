//! Where can a piece be after k moves on an n-dimensional board?

mod backend;
pub mod bench;
mod board;
pub mod endgame;
mod error;
pub mod formats;
mod grid;
pub mod joker;
pub mod output;
mod piece;
mod plan;
mod reach;
#[cfg(feature = "pictures")]
pub mod render;
#[cfg(feature = "pictures")]
pub mod study;

pub use backend::*;
pub use board::*;
pub use error::{Error, Result};
pub use grid::*;
pub use piece::*;
pub use reach::*;
