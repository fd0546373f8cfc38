//! Counts move sequences, the usual way to compare two move generators.

use rayon::prelude::*;

use super::moves::Move;
use super::position::Position;
use crate::{Cancel, Error, Result};

const MAX_DEPTH: u32 = 64;
/// Subtrees this deep are worth sharing among threads, and a look at the cancel flag.
const SHARED_DEPTH: u32 = 3;

/// How many legal move sequences of one length there are.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Perft {
    /// All of them.
    pub nodes: u64,
    /// Each first move, with the number that begin with it.
    pub by_move: Vec<(Move, u64)>,
}

impl Position {
    /// Counts the sequences of exactly `depth` plies, on every core. No draw rule cuts them short.
    ///
    /// ```
    /// use hyperreach::{Cancel, joker::Position};
    ///
    /// let start: Position = Position::START_9X8.parse()?;
    /// assert_eq!(start.perft(3, &Cancel::default())?.nodes, 12_143);
    /// # Ok::<(), hyperreach::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::Limit`] past 64 plies, and [`Error::Cancelled`].
    pub fn perft(&self, depth: u32, cancel: &Cancel) -> Result<Perft> {
        if depth > MAX_DEPTH {
            return Err(Error::Limit(format!("the depth is at most {MAX_DEPTH}")));
        }
        let Some(below) = depth.checked_sub(1) else {
            return Ok(Perft { nodes: 1, by_move: Vec::new() });
        };
        cancel.check()?;
        let count = |first| {
            let next = self.after(first);
            let nodes = match below {
                ..=SHARED_DEPTH => next.leaves(below),
                _ => next.perft(below, cancel)?.nodes,
            };
            Ok((first, nodes))
        };
        let by_move: Vec<_> = self.moves().into_par_iter().map(count).collect::<Result<_>>()?;
        Ok(Perft { nodes: by_move.iter().map(|(_, nodes)| nodes).sum(), by_move })
    }

    fn leaves(&self, depth: u32) -> u64 {
        let mut nodes = 0;
        match depth {
            0 => nodes = 1,
            1 => self.visit_moves(|_| nodes += 1),
            _ => self.visit_moves(|chosen| nodes += self.after(chosen).leaves(depth - 1)),
        }
        nodes
    }
}
