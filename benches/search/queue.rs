//! The obvious program: a breadth-first search for the knight, with a queue and a flag per cell.
//!
//! Given the side of a square board, it prints the cells within 0, 1, 2… moves of the centre, up to
//! the first move that finds no new cell. `peers.py` compiles it.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

fn main() -> io::Result<()> {
    let side = std::env::args().nth(1).and_then(|side| side.parse::<i32>().ok());
    let side = side.filter(|&side| side > 0).ok_or(io::Error::other("give the board's side"))?;
    let index = |x: i32, y: i32| y as usize * side as usize + x as usize;
    let center = (side - 1) / 2;

    let mut seen = vec![false; index(0, side)];
    seen[index(center, center)] = true;
    let mut queue = VecDeque::from([(center, center)]);
    let mut out = BufWriter::new(io::stdout().lock());
    let mut reached = 0;
    loop {
        reached += queue.len();
        writeln!(out, "{reached}")?;
        if queue.is_empty() {
            return out.flush();
        }
        for _ in 0..queue.len() {
            let Some((x, y)) = queue.pop_front() else { break };
            for (x, y) in LEAPS.map(|(dx, dy)| (x + dx, y + dy)) {
                if (0..side).contains(&x) && (0..side).contains(&y) && !seen[index(x, y)] {
                    seen[index(x, y)] = true;
                    queue.push_back((x, y));
                }
            }
        }
    }
}
