//! Layouts and plans.
