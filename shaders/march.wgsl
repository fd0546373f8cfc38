// Leaps by a small mask, with the taps written out: gather.wgsl without its table of taps.
// src/backend/gpu/generate.rs fills in the lines marked `//:`.
//
// A thread walks a column of sheets along the last axis. What it loads in one layer serves the
// layers up to `REACH` before and after, through partial results that it keeps in registers. With a
// reach of 0 and a single layer, this is the plain generated kernel.

//:constants

// This thread's vector of a sheet in the bound slab, unless an edge forbids it.
fn neighbour(sheet: u32, vector: u32, forbidden: u32) -> Bits {
    let there = sheet - params.src_first;
    if forbidden == 0u && (ALL_BOUND || there < params.src_sheets) {
        return src[there * VECTORS + vector];
    }
    return Bits();
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread, VECTORS);
    let column = sheet_of(me.item);
    var board_edges = select(IDLE, 0u, me.live);
    //:edges

    //:partial results
    var count = 0u;
    // Layers are numbered from `REACH` here, so that none is negative.
    for (var layer = params.own.first_layer; layer < params.own.end_layer + 2u * REACH; layer++) {
        if layer >= params.own.first_source + REACH && layer < params.own.end_source + REACH {
            let sheet = column + (layer - REACH) * LAYER_SHEETS;
            var edges = board_edges;
            if me.live {
                edges |= settled(sheet, me.vector);
            }
            //:loads
        }
        if layer >= params.own.first_layer + 2u * REACH {
            var cells = Bits();
            //:publish
            workgroupBarrier();
            //:shifts
            if me.live {
                let sheet = column + (layer - 2u * REACH) * LAYER_SHEETS;
                count += finish((sheet - params.dst_first) * VECTORS + me.vector, cells);
            }
            workgroupBarrier();
        }
        //:advance
    }
    report_count(thread, count);
}
