//! The reach study.
