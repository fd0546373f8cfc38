//! Rides from sheet to sheet. The twin of `shaders/sweep.wgsl`.
//!
//! A thread takes a line of sheets forward and then back, while it is still in cache. Under symmetry
//! one line of each class is swept, from and into the sheets that are stored for it. A line
//! that is full already is left alone.

mod carry;

use fearless_simd::dispatch;

use self::carry::{Carrier, Ray, Stop};
use super::sheets::Sheets;
use super::shift::Shifts;
use super::slide::Slide;
use super::vector::CHUNK;
use super::workers::Workers;
use crate::error::Result;
use crate::plan::{self, Layout, Link};

pub(in crate::backend) struct Lines {
    stride: Vec<i64>,
    /// Whether a step past the first outer axis's end goes on in the next lane.
    changes_lane: bool,
    /// Forward, and backward.
    rays: [Vec<Ray>; 2],
}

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
        Self { stride: sweep.stride.clone(), changes_lane: layout.folded && lap.is_none(), rays }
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
        let moving = |axis: usize| (self.stride[axis] != 0).then(|| 0..layout.outer[axis].side);
        layout.map.for_each_class(moving, |coords, _| {
            let mut before =
                layout.outer.iter().zip(coords).zip(&self.stride).skip(self.changes_lane.into());
            if before.any(|((axis, x), &d)| x.wrapping_sub_signed(d) >= axis.side) {
                starts.extend(coords.iter().map(|&x| x as u32));
            }
        });
        let starts = starts.chunks_exact(layout.outer.len());
        // With fewer lines than threads, the two directions are worth a thread each.
        let ways: &[&[usize]] =
            if starts.len() < 2 * workers.threads() { &[&[0], &[1]] } else { &[&[0, 1]] };
        let carrier = Carrier { to: to.shared(), from, vacant, chunks: layout.sheet_words / CHUNK };
        let full = layout.sheet_cells as u32;
        workers.share(itertools::iproduct!(starts, ways), |(start, ways), scratch| {
            let mut line = self.line(layout, start);
            if line.iter().all(|&(index, _)| *carrier.to.lock(index).ones == full) {
                return;
            }
            for &way in *ways {
                if way == 1 {
                    reverse(&mut line);
                }
                dispatch!(workers.level, simd => carrier.carry(simd, &self.rays[way], &line, scratch));
            }
        })
    }

    /// The line from `start`. Its first link is that which closes a ring.
    fn line(&self, layout: &Layout, start: &[u32]) -> Vec<Stop> {
        let mut coords: Vec<u64> = start.iter().map(|&x| x.into()).collect();
        let mut line = vec![(layout.map.index_of(&coords) as usize, Link::NextLane)];
        loop {
            let mut link = Link::Straight;
            for (number, (axis, x)) in layout.outer.iter().zip(&mut coords).enumerate() {
                *x = x.wrapping_add_signed(self.stride[number]);
                if *x >= axis.side {
                    if number > 0 || !self.changes_lane {
                        return line;
                    }
                    (*x, link) = (
                        x.wrapping_sub_signed(self.stride[0].signum() * axis.side as i64),
                        Link::NextLane,
                    );
                }
            }
            line.push((layout.map.index_of(&coords) as usize, link));
        }
    }
}

fn reverse(line: &mut [Stop]) {
    line.reverse();
    let mut link = line[line.len() - 1].1;
    line.iter_mut().for_each(|stop| std::mem::swap(&mut stop.1, &mut link));
}
