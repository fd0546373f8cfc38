//! Endgames of a king and one or two pieces against a lone king, solved as boards of 6 or 8 axes.
//!
//! Each man has two axes, so a position is a cell, and one man's move is a dilation along its own
//! two. The solver works backward from the mates with the kernels that compute reach.
//!
//! ```
//! use hyperreach::endgame::Endgame;
//! use hyperreach::{Board, Engine};
//!
//! let endgame = Endgame::new(&"8x8".parse::<Board>()?, "KRK".parse()?)?;
//! let table = endgame.solve(&Engine::default())?;
//! assert_eq!(table.summary().longest_mate, Some(16));
//! # Ok::<(), hyperreach::Error>(())
//! ```

mod fen;
mod lengths;
mod line;
mod material;
mod moves;
#[cfg(feature = "pictures")]
mod picture;
mod planes;
mod position;
mod solve;
mod space;
mod table;

pub use line::Ply;
pub use material::{Man, Material};
#[cfg(feature = "pictures")]
pub use picture::Pictures;
pub use position::Position;
pub use space::Endgame;
pub use table::{Summary, Table, Verdict};
