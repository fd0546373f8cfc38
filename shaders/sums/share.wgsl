// Makes each chance what goes to one of the cell's ends. `mask` has the degrees. An item is a cell of
// the slab.

struct Own {
    degree_bits: u32,
    // What brings the sum of all chances back to 1, so that rounding does not build up.
    scale: f32,
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = params.first_item + thread.x;
    if item < params.end_item {
        let ways = max(entry_of(first_dst_cell() + item, params.own.degree_bits), 1u);
        dst[item] = bitcast<u32>(bitcast<f32>(dst[item]) * params.own.scale / f32(ways));
    }
}
