//! Finding all of a sheet's neighbours under symmetry: [`SheetMap::index_of`], many at a time.

use crate::grid::Shape;
use crate::plan::{Mirror, SheetMap};

/// Offsets that are ranked side by side. The loops over them become vector instructions.
const ABREAST: usize = 8;
type Values = [u32; ABREAST];

/// The index of a neighbour that is off the board.
const NOWHERE: u32 = u32::MAX;

pub(super) struct Ranker {
    /// For each group of offsets and each outer axis, the distances to add, wrapping.
    distances: Vec<Values>,
    axes: usize,
    offsets: usize,
}

impl Ranker {
    /// For the neighbours `sign * offset` away.
    pub fn new(offsets: &[&[i64]], sign: i64) -> Self {
        let axes = offsets[0].len();
        let distances = offsets.chunks(ABREAST).flat_map(|group| {
            let distance = move |n: usize, axis: usize| group.get(n).map_or(0, |d| sign * d[axis]);
            (0..axes).map(move |axis| std::array::from_fn(|n| distance(n, axis) as u32))
        });
        Self { distances: distances.collect(), axes, offsets: offsets.len() }
    }

    /// For each offset, where the neighbour of the sheet at `coords` is stored, or an index past
    /// them all.
    #[inline(always)]
    pub fn around<'a>(&self, map: &SheetMap, coords: &[u64], found: &'a mut Vec<u32>) -> &'a [u32] {
        found.resize(self.offsets.next_multiple_of(ABREAST), 0);
        let mut sorted = [[0; ABREAST]; Shape::MAX_AXES];
        let groups = self.distances.chunks_exact(self.axes);
        for (distances, found) in groups.zip(found.as_chunks_mut::<ABREAST>().0) {
            let (mut index, mut off) = ([0; ABREAST], [0; ABREAST]);
            for factor in &map.factors {
                let side = factor.side as u32;
                for (count, &axis) in factor.axes.iter().enumerate() {
                    let mut x = each(distances[axis], |d| d.wrapping_add(coords[axis] as u32));
                    off = both(off, x, |off, x| if x < side { off } else { NOWHERE });
                    x = each(x, |x| x.min(side - 1));
                    if let Some(Mirror { first, sum }) = factor.mirror {
                        let (first, sum) = (first as u32, sum as u32);
                        x = each(x, |x| x.wrapping_sub(first).min(x + side - first));
                        x = each(x, |y| y.min(sum - y));
                    }
                    for lower in &mut sorted[..count] {
                        (*lower, x) = (both(x, *lower, u32::min), both(x, *lower, u32::max));
                    }
                    sorted[count] = x;
                }
                let mut rank = sorted[0];
                for (ranks, &values) in factor.ranks.iter().zip(&sorted[1..]) {
                    rank = both(rank, values, |rank, value| rank + ranks[value as usize]);
                }
                index = both(index, rank, |index, rank| index + rank * factor.stride as u32);
            }
            *found = both(index, off, |index, off| index | off);
        }
        &found[..self.offsets]
    }
}

#[inline(always)]
fn each(values: Values, change: impl Fn(u32) -> u32) -> Values {
    both(values, values, |value, _| change(value))
}

#[inline(always)]
fn both(mut a: Values, b: Values, join: impl Fn(u32, u32) -> u32) -> Values {
    for n in 0..ABREAST {
        a[n] = join(a[n], b[n]);
    }
    a
}
