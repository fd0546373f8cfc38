//! Layouts and plans.

mod logic;

pub(crate) use logic::Logic;
