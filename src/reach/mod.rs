//! The iteration: a job, its rows, and what can be read from it.

mod distances;
mod job;
mod plan;
mod repeat;
mod route;
mod run;
mod state;
mod verify;

pub use distances::Distances;
pub use job::{Mode, Reach};
pub use plan::Plan;
pub use run::{Row, Run};
pub use verify::Verification;
