//! Turning a rule into a program.
//!
//! Steps are grouped by the cells that they may leave (walls, forced moves) and by the cells that
//! they may end on (blocked cells, enemies). Each group's source is masked, moved, and its result
//! masked. An open board has one group and no masks.

use std::collections::BTreeMap;

use super::program::{Sum, Writer};
use super::{Layout, Logic, Operand, Program, Sweep, walls};
use crate::board::Rule;
use crate::grid::Region;
use crate::piece::{Landing, Step};

/// Which of a terrain's planes exist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TerrainKinds {
    pub blocked: bool,
    pub enemies: bool,
}

/// Where nothing is in the way, rides this short are cheaper as leaps than by a sweep.
const SHORT_SWEEP: u64 = 3;
/// The same, against doubling.
const SHORT_DOUBLING: u64 = 8;

/// The cells that a group of steps may leave.
#[derive(Clone, Default)]
struct Leaving {
    /// If there are any, only these.
    only: Vec<Region>,
    /// Moves cannot start here, though rays pass through.
    forced: Vec<Region>,
    /// No step leaves these.
    barred: Vec<Region>,
}

/// One move by `rule`; with `stay`, it also keeps the open cells that it began on.
pub(crate) fn compile(
    layout: &Layout,
    rule: &Rule,
    obstacles: TerrainKinds,
    stay: bool,
    max_wrapped_taps: u64,
) -> Program {
    let mut writer = Writer::new(layout, &rule.wrap, max_wrapped_taps);
    let vacant = (obstacles.blocked || obstacles.enemies).then_some(Operand::Vacant);
    let steps_that = |landings: &[Landing]| {
        let steps = rule.steps.iter().filter(|step| landings.contains(&step.landing));
        free_groups(layout, rule, steps)
    };
    let mut result = Sum::new(Operand::To);
    let mut anywhere = match obstacles.enemies {
        true => steps_that(&[Landing::Any]),
        false => steps_that(&[Landing::Any, Landing::Quiet]),
    };
    for (landing, cells) in
        [(Landing::Quiet, Operand::Vacant), (Landing::Capture, Operand::Enemies)]
    {
        let groups = steps_that(&[landing]);
        if obstacles.enemies && !groups.is_empty() {
            writer.scope(|writer| {
                let mut part = Sum::new(writer.temporary());
                writer.groups(&mut part, &groups, vacant);
                writer.restrict(part.slot, Some(cells));
                writer.add(&mut result, part.slot);
            });
        }
    }
    anywhere.extend(forced_groups(layout, rule));
    if stay {
        let stay = Step { offset: vec![0; layout.shape.axes()], range: 1, landing: Landing::Any };
        match anywhere.iter_mut().find(|(leaving, _)| leaving.is_everywhere()) {
            Some((_, steps)) => steps.push(stay),
            None => anywhere.push((Leaving::default(), vec![stay])),
        }
    }
    writer.groups(&mut result, &anywhere, vacant);
    writer.restrict(Operand::To, obstacles.blocked.then_some(Operand::Open));
    writer.finish()
}

/// The piece's own steps, grouped by the cells that walls bar them from.
fn free_groups<'a>(
    layout: &Layout,
    rule: &Rule,
    steps: impl Iterator<Item = &'a Step>,
) -> Vec<(Leaving, Vec<Step>)> {
    let mut by_heading: BTreeMap<[i64; 2], Vec<Step>> = BTreeMap::new();
    for step in steps {
        by_heading.entry(heading(rule, &step.offset)).or_default().push(step.clone());
    }
    let forced: Vec<_> = rule.forced.iter().map(|forced| forced.from.clone()).collect();
    let leaving = |barred| Leaving { only: Vec::new(), forced: forced.clone(), barred };
    let mut groups = vec![(leaving(Vec::new()), Vec::new())];
    for (heading, steps) in by_heading {
        match walls::barred(&layout.shape, &rule.walls, heading) {
            barred if barred.is_empty() => groups[0].1.extend(steps),
            barred => groups.push((leaving(barred), steps)),
        }
    }
    groups.retain(|(_, steps)| !steps.is_empty());
    groups
}

/// The forced leaps, each with all the cells that it is forced from.
fn forced_groups(layout: &Layout, rule: &Rule) -> Vec<(Leaving, Vec<Step>)> {
    let mut by_offset: BTreeMap<&Vec<i64>, Vec<Region>> = BTreeMap::new();
    for forced in &rule.forced {
        for offset in &forced.offsets {
            by_offset.entry(offset).or_default().push(forced.from.clone());
        }
    }
    let fits = |offset: &[i64]| {
        offset.iter().zip(layout.shape.sides()).all(|(d, &side)| d.unsigned_abs() < side)
    };
    let groups = by_offset.into_iter().filter(|(offset, _)| fits(offset)).map(|(offset, only)| {
        let barred = walls::barred(&layout.shape, &rule.walls, heading(rule, offset));
        let step = Step { offset: offset.clone(), range: 1, landing: Landing::Any };
        (Leaving { only, forced: Vec::new(), barred }, vec![step])
    });
    groups.collect()
}

/// A step as walls see it.
fn heading(rule: &Rule, offset: &[i64]) -> [i64; 2] {
    if rule.walls.is_empty() { [0, 0] } else { [offset[0], offset[1]] }
}

impl Leaving {
    fn is_everywhere(&self) -> bool {
        self.only.is_empty() && self.forced.is_empty() && self.barred.is_empty()
    }
}

impl Writer<'_> {
    fn groups(&mut self, sum: &mut Sum, groups: &[(Leaving, Vec<Step>)], vacant: Option<Operand>) {
        for (leaving, steps) in groups {
            self.scope(|writer| {
                let from = writer.sources(leaving);
                let rides = steps.iter().any(|step| step.range > 1);
                let vacant = if rides { writer.passable(leaving, vacant) } else { None };
                writer.steps(sum, from, vacant, steps);
            });
        }
        self.begin(sum);
    }

    /// The cells of `From` that a group's moves start from.
    fn sources(&mut self, leaving: &Leaving) -> Operand {
        if leaving.is_everywhere() {
            return Operand::From;
        }
        let sources = self.temporary();
        if leaving.only.is_empty() {
            self.combine(sources, Logic::Copy, Operand::From);
        } else {
            self.begin(&mut Sum::new(sources));
            self.stamp(sources, Logic::Or, &leaving.only);
            self.combine(sources, Logic::And, Operand::From);
        }
        self.stamp(sources, Logic::AndNot, &leaving.forced);
        self.stamp(sources, Logic::AndNot, &leaving.barred);
        sources
    }

    /// The cells that a group's rays go on from, unless that is all of them.
    fn passable(&mut self, leaving: &Leaving, vacant: Option<Operand>) -> Option<Operand> {
        if leaving.barred.is_empty() {
            return vacant;
        }
        let passable = self.temporary();
        match vacant {
            Some(vacant) => self.combine(passable, Logic::Copy, vacant),
            None => self.stamp(passable, Logic::Or, &[Region::whole(&self.layout.shape)]),
        }
        self.stamp(passable, Logic::AndNot, &leaving.barred);
        Some(passable)
    }

    fn steps(&mut self, sum: &mut Sum, from: Operand, vacant: Option<Operand>, steps: &[Step]) {
        let (mut leaps, mut swept, mut doubled) = (Vec::new(), Vec::new(), Vec::new());
        for Step { offset, range, .. } in steps {
            if *range == 1 {
                leaps.push(offset.clone());
                continue;
            }
            let sweepable =
                *range == Step::UNLIMITED && Sweep::serves(self.layout, self.wrap, offset);
            let range = Step::longest(offset, &self.layout.shape, self.wrap).min(*range);
            if vacant.is_none() && range <= if sweepable { SHORT_SWEEP } else { SHORT_DOUBLING } {
                leaps.extend((1..=range).map(|steps| self.multiple(offset, steps)));
            } else if sweepable {
                swept.push(offset.as_slice());
            } else {
                doubled.push((offset, range));
            }
        }
        self.leaps(sum, from, &leaps);
        self.sweeps(sum, from, vacant, &swept);
        for (offset, range) in doubled {
            self.doubled_ride(sum, from, vacant, offset, range);
        }
    }
}
