//! Endgames.
