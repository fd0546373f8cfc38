// Leaps by any mask: gather and shift. The twin of src/backend/cpu/gather.rs.
//
// For each class of taps, a thread ORs its vector of the neighbouring sheets, and the workgroup then
// shifts the result within each sheet. The plane is written once. After a sheet's cells, the table
// has these entries (see src/backend/gpu/table.rs):
//
//     header   (first edge, first class, end of classes, -)
//     edge     (outer stride, outer side, first coordinate on the board, how many are)
//     class    (first load, first shift, end of shifts, -)
//     load     (sheets back, edge bits that forbid it, -, -)
//     shift    (bits, where its mask is, -, -)

const TILES = 1u;

fn edges_of(sheet: u32, first: u32, end: u32) -> u32 {
    var edges = 0u;
    for (var entry = first; entry < end; entry++) {
        let edge = table[entry];
        edges |= u32(sheet / edge.x % edge.y - edge.z >= edge.w) << (entry - first);
    }
    return edges;
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let vectors = params.vectors;
    let me = place_of(group.x, thread, vectors);
    let sheet = sheet_of(me.item);
    let header = table[vectors];
    var edges = IDLE;
    if me.live {
        edges = edges_of(sheet, header.x, header.y) | settled(sheet, me.vector);
    }

    var cells = Bits();
    for (var entry = header.y; entry < header.z; entry++) {
        let taps = table[entry];
        var gathered = Bits();
        for (var load = taps.x; load < taps.y; load++) {
            let tap = table[load];
            let there = sheet - tap.x - params.src_first;
            if (edges & tap.y) == 0u && there < params.src_sheets {
                gathered |= src[there * vectors + me.vector];
            }
        }
        // A class with no shifts stays where it is in the sheet.
        if taps.y == taps.z {
            cells |= gathered;
        } else {
            publish(0u, thread, gathered);
            workgroupBarrier();
            for (var shift = taps.y; shift < taps.z; shift++) {
                let step = table[shift];
                cells |= shifted(0u, thread, bitcast<i32>(step.x)) & table[step.y + me.vector];
            }
            workgroupBarrier();
        }
    }

    var count = 0u;
    if me.live {
        count = finish((sheet - params.dst_first) * vectors + me.vector, cells);
    }
    report_count(thread, count);
}
