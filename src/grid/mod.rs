//! Shapes and cells.
