//! A gather's inner loops: running its networks over one strip of one sheet.

use std::ops::Range;

use fearless_simd::Simd;

use super::network::{MAX_NODES, Network, Node, Source};
use super::sheets::{Scratch, Sheets};
use super::shift::{MARGIN, Motion, Padded, Shift};
use super::vector::{Chunk, Ones, Words, prefetch};
use crate::plan::Layout;

/// What one gather reads.
pub(super) struct Pass<'a> {
    pub layout: &'a Layout,
    pub from: &'a Sheets,
    pub within: Option<&'a Sheets>,
    pub merge: bool,
}

pub(super) struct Strip<'a> {
    pub pass: &'a Pass<'a>,
    /// The sheet.
    pub index: usize,
    pub chunks: &'a Range<usize>,
    /// For each of the networks' loads, how far back its sheet is, and whether it has any cells.
    pub sheets_back: &'a [isize],
    pub neighbours: &'a [bool],
    /// Sheets whose same strip the next job will want from memory.
    pub ahead: &'a [*const Words],
}

impl Strip<'_> {
    /// Writes the strip of `out`, and counts its cells.
    #[inline(always)]
    pub fn make<S: Simd>(
        &self,
        simd: S,
        networks: &[Network],
        out: &mut [Words],
        scratch: &mut Scratch,
        spare: &mut Terms<'static>,
    ) -> u32 {
        let Self { pass, index, chunks, mut sheets_back, mut neighbours, .. } = *self;
        let padded = pass.from.padded();
        let within = pass.within.map(|within| within.sheet(self.index));
        let (mut ones, mut merge) = (Ones::new(simd), pass.merge);
        // Prefetches are spread through the work, so that memory is busy all the while.
        let mut ahead = self.ahead.iter();
        for network in networks {
            let (result, nodes) = network.nodes.split_last().expect("a network has a result");
            let mut free = scratch.buffers(nodes.len(), out.len());
            let load = |load: usize| {
                neighbours[load].then(|| padded(index.wrapping_sub_signed(sheets_back[load])))
            };
            let mut made = [None; MAX_NODES];
            let mut terms = std::mem::take(spare).emptied();
            for (number, node) in nodes.iter().enumerate() {
                if !terms.find(node, load, &made) {
                    continue;
                }
                let buffer =
                    free.split_off_mut(..out.len() + 2 * MARGIN).expect("a buffer for each node");
                let wanted = ahead.next();
                for chunk in chunks.start.saturating_sub(node.halo[0])
                    ..out.len().min(chunks.end + node.halo[1])
                {
                    wanted.inspect(|sheet| prefetch(sheet.wrapping_add(chunk)));
                    terms.union(simd, Chunk::zero(simd), chunk).store(&mut buffer[MARGIN + chunk]);
                }
                made[number] = Some(Padded::new(buffer));
            }
            terms.find(result, load, &made);
            ones = Ones::new(simd);
            let wanted = std::mem::take(&mut ahead).as_slice();
            for chunk in chunks.clone() {
                wanted.iter().for_each(|sheet| prefetch(sheet.wrapping_add(chunk)));
                let before = if merge { Chunk::load(simd, &out[chunk]) } else { Chunk::zero(simd) };
                let mut cells = terms.union(simd, before, chunk);
                if let Some(within) = within {
                    cells = cells & Chunk::load(simd, &within[chunk]);
                }
                cells.store(&mut out[chunk]);
                ones.add(cells);
            }
            *spare = terms.emptied();
            let used = network.loads.len();
            (merge, sheets_back, neighbours) = (true, &sheets_back[used..], &neighbours[used..]);
        }
        ones.total()
    }
}

/// A node's terms that are not empty.
#[derive(Default)]
pub(super) struct Terms<'a> {
    unmoved: Vec<Padded<'a>>,
    /// By their shifts' motion.
    moved: [Vec<(Padded<'a>, &'a Shift)>; Motion::COUNT],
}

impl<'a> Terms<'a> {
    /// Becomes the terms of `node`, and says whether there are any.
    #[inline(always)]
    fn find(
        &mut self,
        node: &'a Node,
        load: impl Fn(usize) -> Option<Padded<'a>>,
        made: &[Option<Padded<'a>>],
    ) -> bool {
        let find = |source| match source {
            Source::Load(number) => load(number),
            Source::Node(node) => made[node],
        };
        self.unmoved.clear();
        self.moved.iter_mut().for_each(Vec::clear);
        for &source in &node.unmoved {
            if let Some(sheet) = find(source) {
                self.unmoved.push(sheet);
            }
        }
        for (source, shift) in &node.moved {
            if let Some(sheet) = find(*source) {
                self.moved[shift.motion as usize].push((sheet, shift));
            }
        }
        !self.unmoved.is_empty() || self.moved.iter().any(|terms| !terms.is_empty())
    }

    #[inline(always)]
    fn union<S: Simd>(&self, simd: S, mut cells: Chunk<S>, chunk: usize) -> Chunk<S> {
        for sheet in &self.unmoved {
            cells = cells | sheet.chunk(simd, chunk);
        }
        cells = self.add_moved(simd, Motion::Bytes, cells, chunk);
        cells = self.add_moved(simd, Motion::Up, cells, chunk);
        cells = self.add_moved(simd, Motion::Down, cells, chunk);
        self.add_moved(simd, Motion::Funnel, cells, chunk)
    }

    #[inline(always)]
    fn add_moved<S: Simd>(
        &self,
        simd: S,
        motion: Motion,
        mut cells: Chunk<S>,
        chunk: usize,
    ) -> Chunk<S> {
        for &(sheet, shift) in &self.moved[motion as usize] {
            cells = shift.add(simd, motion, cells, sheet, chunk);
        }
        cells
    }

    /// The same allocations, free to borrow something else.
    #[expect(
        clippy::unnecessary_filter_map,
        reason = "it changes the lifetime, and collects in place"
    )]
    fn emptied<'b>(self) -> Terms<'b> {
        Terms {
            unmoved: self.unmoved.into_iter().filter_map(|_| None).collect(),
            moved: self.moved.map(|terms| terms.into_iter().filter_map(|_| None).collect()),
        }
    }
}
