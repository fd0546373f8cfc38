// Clears the cells that are not in `mask`. An item is a word of the slab.

struct Own {
    unused: u32,
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = params.first_item + thread.x;
    if item < params.end_item && entry_of(first_dst_cell() + item / params.width, 1u) == 0u {
        dst[item] = 0u;
    }
}
