// What the two kernels for leaps share.
//
// A thread has a word of "edges": a bit for each outer axis and distance from which a load would
// come from off the board. A load names the bits that forbid it, so edges cost one AND.

// Filled in by src/backend/gpu/gather.rs.
struct Own {
    // Whether the move keeps the cells that it began on.
    stays: u32,
    // For marching: the layers to write, and those that may be read.
    first_layer: u32,
    end_layer: u32,
    first_source: u32,
    end_source: u32,
}

// An edge bit that every load names: the thread has no work.
const IDLE = 0x40000000u;
// An edge bit that loads name if they serve this thread alone: its cells are all reached already.
const SETTLED = 0x80000000u;

// `SETTLED`, if every open cell of this vector of `sheet` is set and will stay so. The table begins
// with the cells of a sheet.
fn settled(sheet: u32, vector: u32) -> u32 {
    let there = sheet - params.src_first;
    let here = sheet - params.dst_first;
    if params.own.stays == 0u || there >= params.src_sheets || here >= params.dst_sheets {
        return 0u;
    }
    let room = table[vector] & mask_at(here * params.vectors + vector);
    return select(0u, SETTLED, all((src[there * params.vectors + vector] & room) == room));
}

// Writes a vector, and returns how many cells it has.
fn finish(at: u32, gathered: Bits) -> u32 {
    var cells = gathered;
    if flag(MERGE) {
        cells |= dst[at];
    }
    cells &= mask_at(at);
    dst[at] = cells;
    return ones(cells);
}
