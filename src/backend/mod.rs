//! Back ends: where planes live and moves are made.
