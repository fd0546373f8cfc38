//! A piece flattened for the shaders: entries of four words, with the masks of its shifts among them.

use std::collections::{BTreeSet, HashMap};

use crate::plan::{Layout, Tap, classes};

/// Edge bits, as in `shaders/leaps.wgsl`.
pub(super) const IDLE: u32 = 1 << 30;
pub(super) const SETTLED: u32 = 1 << 31;
const MAX_EDGES: usize = 30;
/// lavapipe silently ends a shader's loops after 65,535 turns in all.
const MAX_TAPS: usize = 4096;

pub(super) struct Table<'a> {
    layout: &'a Layout,
    pub entries: Vec<[u32; 4]>,
    shifts: HashMap<Vec<i64>, [u32; 2]>,
}

impl<'a> Table<'a> {
    /// A table that begins with `reserved` entries for the caller to fill.
    pub fn new(layout: &'a Layout, reserved: usize) -> Self {
        Self { layout, entries: vec![[0; 4]; reserved], shifts: HashMap::new() }
    }

    /// A table that begins with the cells of a sheet, as the kernels for leaps expect.
    pub fn for_leaps(layout: &'a Layout) -> Self {
        let mut table = Self::new(layout, 0);
        table.shift(&vec![0; layout.inner.len()]);
        table
    }

    /// An inner offset's shift in bits, and where its mask is.
    pub fn shift(&mut self, offset: &[i64]) -> [u32; 2] {
        *self.shifts.entry(offset.to_vec()).or_insert_with(|| {
            let (bits, mask) = self.layout.shift(offset);
            let at = self.entries.len() as u32;
            self.entries.extend(bytemuck::cast_slice::<_, [u32; 4]>(&mask));
            [bits as u32, at]
        })
    }

    /// The table of `shaders/gather.wgsl`, for one of [`batches`].
    pub fn of_taps(layout: &'a Layout, taps: &[Tap]) -> Self {
        let mut table = Self::for_leaps(layout);
        let (edges, classes) = (Edges::of(taps.iter().map(|tap| &tap.outer[..])), classes(taps));
        let header = table.entries.len();
        let first_class = header + 1 + edges.0.len();
        table
            .entries
            .push([header + 1, first_class, first_class + classes.len(), 0].map(|at| at as u32));
        table.entries.extend(edges.entries(layout));
        table.entries.resize(first_class + classes.len(), [0; 4]);
        for (number, class) in classes.iter().enumerate() {
            let unmoved = is_unmoved(&class.inner);
            let shifts: Vec<_> =
                class.inner.iter().filter(|_| !unmoved).map(|offset| table.shift(offset)).collect();
            let first_load = table.entries.len();
            table.entries.extend(class.outer.iter().map(|offset| {
                [layout.sheet_distance(offset) as u32, edges.forbidding(offset, unmoved), 0, 0]
            }));
            let first_shift = table.entries.len();
            table.entries.extend(shifts.iter().map(|&[bits, mask]| [bits, mask, 0, 0]));
            table.entries[first_class + number] =
                [first_load, first_shift, table.entries.len(), 0].map(|at| at as u32);
        }
        table
    }
}

/// Whether a class's cells stay where they are in the sheet, so that each thread keeps its own.
pub(super) fn is_unmoved(inner: &[&[i64]]) -> bool {
    inner.iter().copied().flatten().all(|&d| d == 0)
}

/// Cuts taps into batches that each fit one dispatch.
pub(super) fn batches(taps: &[Tap]) -> Vec<Vec<Tap>> {
    let mut sorted = taps.to_vec();
    sorted.sort_by(|a, b| a.outer.iter().rev().cmp(b.outer.iter().rev()));
    let (mut batches, mut edges) = (vec![Vec::new()], BTreeSet::new());
    for tap in sorted {
        edges.extend(moves(&tap.outer));
        if edges.len() > MAX_EDGES || batches[batches.len() - 1].len() == MAX_TAPS {
            edges = moves(&tap.outer).collect();
            batches.push(Vec::new());
        }
        batches.last_mut().expect("one at least").push(tap);
    }
    batches
}

fn moves(offset: &[i64]) -> impl Iterator<Item = (usize, i64)> {
    offset.iter().copied().enumerate().filter(|&(_, d)| d != 0)
}

/// The outer axes and distances that loads come from, one for each edge bit.
pub(super) struct Edges(Vec<(usize, i64)>);

impl Edges {
    pub fn of<'a>(offsets: impl Iterator<Item = &'a [i64]>) -> Self {
        Self(offsets.flat_map(moves).collect::<BTreeSet<_>>().into_iter().collect())
    }

    /// For each bit: the axis's stride and side, the first coordinate whose load is on the board,
    /// and how many are.
    pub fn entries(&self, layout: &Layout) -> impl Iterator<Item = [u32; 4]> {
        self.0.iter().map(|&(axis, d)| {
            let axis = layout.outer[axis];
            [axis.stride, axis.side, d.max(0) as u64, axis.side - d.unsigned_abs()]
                .map(|word| word as u32)
        })
    }

    /// The bits that forbid a load. One that serves only its own thread is not needed once that
    /// thread's cells are settled, bar the one that keeps them.
    pub fn forbidding(&self, offset: &[i64], serves_one_thread: bool) -> u32 {
        let bits: u32 = moves(offset)
            .map(|edge| 1 << self.0.binary_search(&edge).expect("a listed edge"))
            .sum();
        bits | IDLE | if serves_one_thread && bits != 0 { SETTLED } else { 0 }
    }
}
