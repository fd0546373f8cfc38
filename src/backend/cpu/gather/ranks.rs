//! Finding all of a sheet's neighbours under symmetry: `SheetMap::index_of`, many at a time.

use crate::grid::Shape;
use crate::plan::{Factor, Layout, Mirror};

/// Offsets that are ranked side by side. The loops over them become vector instructions.
const ABREAST: usize = 8;
type Values = [u32; ABREAST];

/// Below this many sheets, the ranks of up to four axes can be multiplied out in 32 bits.
const MULTIPLIED_OUT: u64 = 1 << 29;
/// A third, modulo 2^32.
const THIRD: u32 = 0xaaaa_aaab;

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

    /// For each offset, where the neighbour of the sheet at `coords` is stored, or `u32::MAX`.
    #[inline(always)]
    pub fn around<'a>(
        &self,
        layout: &Layout,
        coords: &[u64],
        found: &'a mut Vec<u32>,
    ) -> &'a [u32] {
        found.clear();
        found.resize(self.offsets.next_multiple_of(ABREAST), 0);
        for factor in &layout.map.factors {
            // With a constant number of axes, the sorting is done in registers.
            match factor.axes.len() {
                _ if layout.sheets >= MULTIPLIED_OUT => self.add_ranks::<0>(factor, coords, found),
                1 => self.add_ranks::<1>(factor, coords, found),
                2 => self.add_ranks::<2>(factor, coords, found),
                3 => self.add_ranks::<3>(factor, coords, found),
                4 => self.add_ranks::<4>(factor, coords, found),
                _ => self.add_ranks::<0>(factor, coords, found),
            }
        }
        &found[..self.offsets]
    }

    /// Adds a factor's part of each index. `AXES` is its number of axes, or 0 for any.
    #[inline(always)]
    fn add_ranks<const AXES: usize>(&self, factor: &Factor, coords: &[u64], found: &mut [u32]) {
        let axes = &factor.axes[..if AXES == 0 { factor.axes.len() } else { AXES }];
        let (side, stride) = (factor.side as u32, factor.stride as u32);
        let mut sorted = [[0; ABREAST]; Shape::MAX_AXES];
        for (group, found) in found.as_chunks_mut::<ABREAST>().0.iter_mut().enumerate() {
            let mut off = each(*found, |index| if index == NOWHERE { NOWHERE } else { 0 });
            for (count, &axis) in axes.iter().enumerate() {
                let mut x = each(self.distances[group * self.axes + axis], |d| {
                    d.wrapping_add(coords[axis] as u32)
                });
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
            for (place, &values) in sorted[..axes.len()].iter().enumerate().skip(1) {
                rank = match AXES {
                    0 => both(rank, values, |rank, value| {
                        rank + factor.ranks[place - 1][value as usize]
                    }),
                    _ => both(rank, values, |rank, value| {
                        rank.wrapping_add(multiplied_out(place, value))
                    }),
                };
            }
            let index =
                both(*found, rank, |index, rank| index.wrapping_add(rank.wrapping_mul(stride)));
            *found = both(index, off, |index, off| index | off);
        }
    }
}

/// What a factor's table holds for a value in place 1 to 3: a binomial coefficient. The divisions
/// are exact, so the one by 3 is a multiplication.
#[inline(always)]
fn multiplied_out(place: usize, value: u32) -> u32 {
    let pairs = value.wrapping_mul(value + 1) / 2;
    let triples = pairs.wrapping_mul(value + 2).wrapping_mul(THIRD);
    [pairs, triples, triples.wrapping_mul(value + 3) / 4][place - 1]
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
