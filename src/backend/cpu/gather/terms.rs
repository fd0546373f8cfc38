//! A gather's inner loops: running a network over some chunks of one sheet.

use std::ops::Range;

use fearless_simd::Simd;

use super::network::{MAX_NODES, Network, Node, Source};
use crate::backend::cpu::shift::{MARGIN, Motion, Padded, Shift};
use crate::backend::cpu::vector::{Chunk, Words, prefetch};

impl Network {
    /// Hands `finish` the result at `chunks` of a sheet `length` long. `load` gives a load's sheet
    /// unless it is empty, and `buffers` has one for each node. The same chunks of the sheets
    /// `ahead` are prefetched all through the work, so that memory is busy all the while.
    #[inline(always)]
    pub fn run<'a, S: Simd>(
        &'a self,
        simd: S,
        load: impl Fn(usize) -> Option<Padded<'a>> + Copy,
        (chunks, length): (&Range<usize>, usize),
        (mut buffers, spare): (&'a mut [Words], &mut Terms<'static>),
        ahead: &[*const Words],
        mut finish: impl FnMut(usize, Chunk<S>),
    ) {
        let (result, nodes) = self.nodes.split_last().expect("a network has a result");
        let (mut ahead, mut made) = (ahead.iter(), [None; MAX_NODES]);
        let mut terms = std::mem::take(spare).emptied();
        for (number, node) in nodes.iter().enumerate() {
            if !terms.find(node, load, &made) {
                continue;
            }
            let buffer = buffers.split_off_mut(..length + 2 * MARGIN).expect("one for each node");
            let wanted = ahead.next();
            for chunk in
                chunks.start.saturating_sub(node.halo[0])..length.min(chunks.end + node.halo[1])
            {
                wanted.inspect(|sheet| prefetch(sheet.wrapping_add(chunk)));
                terms.union(simd, Chunk::zero(simd), chunk).store(&mut buffer[MARGIN + chunk]);
            }
            made[number] = Some(Padded::new(buffer));
        }
        terms.find(result, load, &made);
        for chunk in chunks.clone() {
            ahead.clone().for_each(|sheet| prefetch(sheet.wrapping_add(chunk)));
            finish(chunk, terms.union(simd, Chunk::zero(simd), chunk));
        }
        *spare = terms.emptied();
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
