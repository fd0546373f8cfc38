//! Chessjoker.
