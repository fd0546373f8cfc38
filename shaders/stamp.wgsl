// Sets or clears the same pattern in each sheet of a block. The twin of src/backend/cpu/stamp.rs.

struct Own {
    sets: u32,
    @align(16) pattern: array<Bits, THREADS>,
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread);
    if me.live {
        let at = (sheet_of(me.item) - params.dst_first) * params.vectors + me.vector;
        let pattern = params.own.pattern[me.vector];
        dst[at] = select(dst[at] & ~pattern, dst[at] | pattern, params.own.sets != 0u);
    }
}
