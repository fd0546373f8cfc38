//! Writing a small mask into `shaders/march.wgsl`: its constants, loads and shifts, and nothing else.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::shaders::MARCH_TEMPLATE;
use super::table::{Edges, Table, is_unmoved};
use crate::plan::{Layout, Tap, classes};

/// Tiles of workgroup memory that fit WebGPU's 16 KiB, beside the counter.
const MAX_TILES: usize = 7;
/// Partial results that a thread can keep in registers.
const MAX_PARTIALS: usize = 24;
/// Past this many loads and shifts, compiling takes longer than it saves.
const MAX_LINES: usize = 400;

pub(super) struct Generated<'a> {
    pub source: String,
    pub table: Table<'a>,
    /// How many layers each way the kernel keeps, if it marches.
    pub reach: Option<u64>,
}

/// A partial result: a class, and how many layers it has yet to wait before it is written.
type Partial = (usize, i64);

/// The kernel for one batch of taps, unless they are too many. It marches if it is asked to and
/// can. With `one_slab`, or when marching, every load is known to be in the bound slab.
pub(super) fn generate<'a>(
    layout: &'a Layout,
    taps: &[Tap],
    march: bool,
    one_slab: bool,
) -> Option<Generated<'a>> {
    let classes = classes(taps);
    let tiles = classes.iter().filter(|class| !is_unmoved(&class.inner)).count();
    if tiles > MAX_TILES
        || classes.iter().map(|class| class.outer.len() + class.inner.len()).sum::<usize>()
            > MAX_LINES
    {
        return None;
    }
    let farthest = taps.iter().filter_map(|tap| tap.outer.last()).map(|d| d.unsigned_abs()).max();
    let marching = farthest
        .filter(|&reach| march && (2 * reach + 1) * classes.len() as u64 <= MAX_PARTIALS as u64);
    let reach = marching.unwrap_or(0) as i64;

    // Loads that feed the same partial results are ORed together first.
    let mut feeds: BTreeMap<&[i64], Vec<Partial>> = BTreeMap::new();
    for (number, class) in classes.iter().enumerate() {
        for offset in &class.outer {
            let (in_layer, along) = offset.split_at(offset.len() - usize::from(marching.is_some()));
            feeds.entry(in_layer).or_default().push((number, reach + along.iter().sum::<i64>()));
        }
    }
    let edges = Edges::of(feeds.keys().copied());
    let mut groups: BTreeMap<Vec<Partial>, Vec<&[i64]>> = BTreeMap::new();
    feeds
        .into_iter()
        .for_each(|(offset, partials)| groups.entry(partials).or_default().push(offset));
    let name = |(class, wait): Partial| format!("class{class}_in{wait}");

    let mut loads = Vec::new();
    for (number, (partials, offsets)) in groups.iter().enumerate() {
        let serves_one_thread = matches!(partials[..], [(class, wait)] if wait == reach && is_unmoved(&classes[class].inner));
        loads.push(format!("var loaded{number} = Bits();"));
        loads.extend(offsets.iter().map(|offset| {
            let (back, forbidding) = (layout.sheet_distance(offset), edges.forbidding(offset, serves_one_thread));
            let (sign, sheets) = (if back < 0 { '+' } else { '-' }, back.unsigned_abs() as u32);
            format!("loaded{number} |= neighbour(sheet {sign} {sheets}u, me.vector, edges & {forbidding:#x}u);")
        }));
        loads.extend(
            partials.iter().map(|&partial| format!("{} |= loaded{number};", name(partial))),
        );
    }

    let mut table = Table::for_leaps(layout);
    let (mut publish, mut shifts, mut tile) = (Vec::new(), Vec::new(), 0);
    for (number, class) in classes.iter().enumerate() {
        if is_unmoved(&class.inner) {
            publish.push(format!("cells |= {};", name((number, 0))));
            continue;
        }
        publish.push(format!("publish({tile}u, thread, {});", name((number, 0))));
        shifts.extend(class.inner.iter().map(|offset| {
            let [bits, mask] = table.shift(offset);
            format!(
                "cells |= shifted({tile}u, thread, {}) & table[{mask}u + me.vector];",
                bits as i32
            )
        }));
        tile += 1;
    }

    let partials = || (0..classes.len()).cartesian_product(0..=2 * reach);
    let next = |(class, wait): Partial| {
        if wait < 2 * reach { name((class, wait + 1)) } else { "Bits()".into() }
    };
    let constants = vec![
        format!("const VECTORS = {}u;", layout.sheet_words / 2),
        format!("const TILES = {}u;", tiles.max(1)),
        format!("const REACH = {reach}u;"),
        format!(
            "const LAYER_SHEETS = {}u;",
            layout.outer.last().map_or(0, |axis| axis.stride as u32)
        ),
        format!("const ALL_BOUND = {};", one_slab || marching.is_some()),
    ];
    let edge_lines =
        edges.entries(layout).enumerate().map(|(bit, [stride, side, first, count])| {
            format!(
                "board_edges |= u32(column / {stride}u % {side}u - {first}u >= {count}u) << {bit}u;"
            )
        });
    let parts = [
        ("constants", constants),
        ("edges", edge_lines.collect()),
        (
            "partial results",
            partials().map(|partial| format!("var {} = Bits();", name(partial))).collect(),
        ),
        ("loads", loads),
        ("publish", publish),
        ("shifts", shifts),
        (
            "advance",
            partials().map(|partial| format!("{} = {};", name(partial), next(partial))).collect(),
        ),
    ];
    let fill = |source: String, (mark, lines): (&str, Vec<String>)| {
        source.replace(&format!("//:{mark}"), &lines.join("\n"))
    };
    Some(Generated {
        source: parts.into_iter().fold(MARCH_TEMPLATE.to_owned(), fill),
        table,
        reach: marching,
    })
}
