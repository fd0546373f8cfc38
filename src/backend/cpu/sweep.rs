//! Rides from sheet to sheet. The twin of `shaders/sweep.wgsl`.
//!
//! A thread takes a line of sheets forward and then back, while it is still in cache.

use std::sync::Arc;

use fearless_simd::{Simd, dispatch};

use super::sheets::{Scratch, Shared, Sheets, UNCOUNTED};
use super::shift::{MARGIN, Padded, Shift, Shifts};
use super::slide::Slide;
use super::vector::{CHUNK, Chunk, Words};
use super::workers::Workers;
use crate::error::Result;
use crate::plan::{self, Layout, Link};

pub(in crate::backend) struct Lines {
    stride: Vec<i64>,
    /// Whether a step past the first outer axis's end goes on in the next lane.
    twists: bool,
    /// Forward, and backward.
    rays: [Vec<Ray>; 2],
}

struct Ray {
    by_link: [Arc<Shift>; 2],
    /// A whole lap, if the line is a ring.
    lap: Option<Slide>,
}

/// A sheet of a line, and how it follows from the one before it in the walk.
type Stop = (usize, Link);

impl Lines {
    pub(super) fn new(layout: &Layout, shifts: &mut Shifts, sweep: &plan::Sweep) -> Self {
        let lap = sweep.lap(layout);
        let rays = [&sweep.forward, &sweep.backward].map(|rays| {
            let rays = rays.iter().map(|ray| Ray {
                by_link: ray.0.each_ref().map(|offset| shifts.by(layout, offset)),
                lap: lap.map(|sheets| Slide::new(layout, shifts, &ray.lap(sheets))),
            });
            rays.collect()
        });
        Self { stride: sweep.stride.clone(), twists: layout.folded && lap.is_none(), rays }
    }

    pub(super) fn run(
        &self,
        workers: &Workers,
        layout: &Layout,
        to: &mut Sheets,
        from: &Sheets,
        vacant: Option<&Sheets>,
    ) -> Result<()> {
        let mut starts = Vec::new();
        layout.for_each_sheet(&layout.all_sheets(), |index, coords| {
            let mut before =
                layout.outer.iter().zip(coords).zip(&self.stride).skip(self.twists.into());
            if before.any(|((axis, x), &d)| x.wrapping_sub_signed(d) >= axis.side) {
                starts.push(index);
            }
        });
        // With fewer lines than threads, the two directions are worth a thread each.
        let ways: &[&[usize]] =
            if starts.len() < 2 * workers.threads() { &[&[0], &[1]] } else { &[&[0, 1]] };
        let walker = Walker { to: to.shared(), from, vacant, chunks: layout.sheet_words / CHUNK };
        workers.share(itertools::iproduct!(starts, ways), |(start, ways), scratch| {
            let mut line = self.line(layout, start);
            for &way in *ways {
                if way == 1 {
                    reverse(&mut line);
                }
                dispatch!(workers.level, simd => walker.walk(simd, &self.rays[way], &line, scratch));
            }
        })
    }

    /// The line from `start`. Its first link is that which closes a ring.
    fn line(&self, layout: &Layout, start: u64) -> Vec<Stop> {
        let mut coords = vec![0; layout.outer.len()];
        layout.locate(start, &mut coords);
        let mut line = vec![(start as usize, Link::Twisted)];
        loop {
            let (mut index, mut link) = (0, Link::Straight);
            for (number, (axis, x)) in layout.outer.iter().zip(&mut coords).enumerate() {
                *x = x.wrapping_add_signed(self.stride[number]);
                if *x >= axis.side {
                    if number > 0 || !self.twists {
                        return line;
                    }
                    (*x, link) = (
                        x.wrapping_sub_signed(self.stride[0].signum() * axis.side as i64),
                        Link::Twisted,
                    );
                }
                index += *x * axis.stride;
            }
            line.push((index as usize, link));
        }
    }
}

fn reverse(line: &mut [Stop]) {
    line.reverse();
    let mut link = line[line.len() - 1].1;
    line.iter_mut().for_each(|stop| std::mem::swap(&mut stop.1, &mut link));
}

struct Walker<'a> {
    to: Shared<'a>,
    from: &'a Sheets,
    vacant: Option<&'a Sheets>,
    chunks: usize,
}

impl Walker<'_> {
    #[inline(always)]
    fn walk<S: Simd>(&self, simd: S, rays: &[Ray], line: &[Stop], scratch: &mut Scratch) {
        let Some(first) = line
            .iter()
            .position(|&(index, _)| self.from.ones[index] != 0)
            .filter(|_| !rays.is_empty())
        else {
            return;
        };
        let length = self.chunks + 2 * MARGIN;
        let (carries, rest) =
            scratch.buffers(2 * rays.len() + 1, self.chunks).split_at_mut(rays.len() * length);
        for carry in carries.chunks_exact_mut(length) {
            carry[MARGIN..][..self.chunks].copy_from_slice(self.from.sheet(line[first].0));
        }
        let mut stops = &line[first + 1..];
        if rays[0].lap.is_some() {
            let (clear, unused) = rest.split_at_mut(rays.len() * length);
            let unused = &mut unused[..self.chunks];
            clear.fill([u64::MAX; CHUNK]);
            for (carries, stops, with_sources) in
                [(&mut *carries, stops, true), (&mut *clear, line, false)]
            {
                for &stop in stops {
                    self.advance(simd, rays, carries, stop, with_sources, unused);
                }
            }
            let buffers = carries.chunks_exact_mut(length).zip(clear.chunks_exact_mut(length));
            for (lap, (carry, clear)) in rays.iter().flat_map(|ray| &ray.lap).zip(buffers) {
                lap.spread(simd, carry, clear);
            }
            stops = line;
        }
        for &stop in stops {
            let mut out = self.to.lock(stop.0);
            *out.ones = UNCOUNTED;
            self.advance(simd, rays, carries, stop, true, out.chunks);
        }
    }

    /// Moves the carries on to the sheet at `stop`, and adds the cells that they arrive at to `out`.
    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        rays: &[Ray],
        carries: &mut [Words],
        (index, link): Stop,
        with_sources: bool,
        out: &mut [Words],
    ) {
        let here = (with_sources && self.from.ones[index] != 0).then(|| self.from.sheet(index));
        let vacant = self.vacant.map(|vacant| vacant.sheet(index));
        let length = self.chunks + 2 * MARGIN;
        // Carries are shifted in place, so each is walked against its shift.
        for upward in [false, true] {
            let mut chosen = [(0, &*rays[0].by_link[0]); plan::Sweep::MAX_RAYS];
            let mut count = 0;
            for (number, ray) in rays.iter().enumerate() {
                chosen[count] = (number * length, &ray.by_link[link as usize]);
                count += usize::from((chosen[count].1.bits > 0) == upward);
            }
            for n in 0..if count > 0 { self.chunks } else { 0 } {
                let chunk = if upward { self.chunks - 1 - n } else { n };
                let here = Chunk::load(simd, here.map_or(&[0; CHUNK], |here| &here[chunk]));
                let vacant =
                    Chunk::load(simd, vacant.map_or(&[u64::MAX; CHUNK], |vacant| &vacant[chunk]));
                let mut cells = Chunk::load(simd, &out[chunk]);
                for &(start, shift) in &chosen[..count] {
                    let carry = &mut carries[start..][..length];
                    let arrived = shift.of(simd, Padded::new(carry), chunk);
                    cells = cells | arrived;
                    ((arrived & vacant) | here).store(&mut carry[MARGIN + chunk]);
                }
                cells.store(&mut out[chunk]);
            }
        }
    }
}
