// Rides that stay within a sheet, by doubling. The twin of src/backend/cpu/slide.rs.
//
// `mask` holds the cells that rays go on from. The table has an entry for each ray:
// (bits, where its mask is, steps that fit, -).

struct Own {
    rays: u32,
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread, params.vectors);
    let at = (sheet_of(me.item) - params.dst_first) * params.vectors + me.vector;
    var here = Bits();
    var vacant = Bits();
    if me.live {
        here = src[at];
        vacant = mask_at(at);
    }

    var cells = Bits();
    for (var entry = 0u; entry < params.own.rays; entry++) {
        let ray = table[entry];
        let bits = bitcast<i32>(ray.x);
        let fills = table[ray.y + me.vector];
        // Spread to every cell that a ray leaves; the last step may end anywhere.
        publish(0u, thread, spread(thread, here, fills & vacant, bits, ray.z - 1u));
        workgroupBarrier();
        cells |= shifted(0u, thread, bits) & fills;
        workgroupBarrier();
    }
    if me.live && any(cells != Bits()) {
        dst[at] |= cells;
    }
}
