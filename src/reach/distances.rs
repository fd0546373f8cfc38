//! Distances, kept as one plane for each of their bits.
//!
//! Before move k, the cells seen so far are XORed into the plane of k's lowest set bit: the one bit
//! in which the Gray codes of k - 1 and k differ. After K moves a cell of distance d therefore holds
//! `gray(K) ^ gray(d)`. That costs one pass a move, however large the distances grow.

use crate::backend::{Backend, Counter, Plane, gray};
use crate::error::Result;
use crate::grid::{Cell, CellSet, Shape};

/// For each cell, the first move that reached it.
///
/// ```
/// use hyperreach::{Board, Cell, Reach};
///
/// let mut run = Reach::new("8x8".parse::<Board>()?, "knight".parse()?)
///     .from(Cell::new([0, 0]))
///     .keep_distances()
///     .start()?;
/// run.by_ref().try_for_each(|row| row.map(drop))?;
/// assert_eq!(run.distances()?.get(&Cell::new([7, 7])), Some(6));
/// # Ok::<(), hyperreach::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances {
    reached: CellSet,
    /// The distances' binary digits, lowest first.
    digits: Vec<CellSet>,
    greatest: u32,
}

impl Distances {
    /// The board's shape.
    pub fn shape(&self) -> &Shape {
        self.reached.shape()
    }

    /// The distance of `cell`, if it is on the board and was reached.
    pub fn get(&self, cell: &Cell) -> Option<u32> {
        self.shape().check(cell).ok()?;
        self.at(self.shape().index_of(cell.coords()))
    }

    /// The greatest distance of any cell.
    pub fn max(&self) -> u32 {
        self.greatest
    }

    /// Every cell's distance, with axis 0 fastest.
    pub fn iter(&self) -> impl Iterator<Item = Option<u32>> + '_ {
        (0..self.shape().cells()).map(|index| self.at(index))
    }

    /// The cells reached, and the distances' binary digits, lowest first.
    pub(crate) fn planes(&self) -> (&CellSet, &[CellSet]) {
        (&self.reached, &self.digits)
    }

    #[inline]
    pub(crate) fn at(&self, index: u64) -> Option<u32> {
        let digits = self.digits.iter().rev();
        self.reached
            .get(index)
            .then(|| digits.fold(0, |sum, digit| 2 * sum + u32::from(digit.get(index))))
    }
}

impl Distances {
    pub(super) fn read(
        counter: &Counter,
        backend: &mut dyn Backend,
        seen: Plane,
        greatest: u32,
    ) -> Result<Distances> {
        let reached = backend.fetch(seen)?;
        let gray = gray(counter.ticks());
        let mut digits: Vec<CellSet> = Vec::new();
        for (bit, &plane) in counter.bits().iter().enumerate().rev() {
            let mut digit = backend.fetch(plane)?;
            let flips = (gray >> bit & 1 == 1).then_some(&reached);
            for other in flips.into_iter().chain(digits.last()) {
                digit
                    .words_mut()
                    .iter_mut()
                    .zip(other.words())
                    .for_each(|(word, other)| *word ^= other);
            }
            digits.push(digit);
        }
        digits.reverse();
        Ok(Distances { reached, digits, greatest })
    }
}
