// Counts the cells of `src`. An item is a vector of the slab.

struct Own {
    vectors_per_thread: u32,
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let per_group = GROUP * params.own.vectors_per_thread;
    let first = params.first_item + group.x * per_group;
    var count = 0u;
    for (var at = first + thread; at < min(first + per_group, params.end_item); at += GROUP) {
        count += ones(src[at]);
    }
    report_count(thread, count);
}
