// The last dispatch of every submission. Some drivers report work that failed as done, so the host
// believes a result only if `sums[0]` has counted all the submissions before it.

struct Own {
    // Parameters travel apart from the commands. Stale ones stop the count too.
    submissions_before: u32,
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    if thread == 0u && atomicLoad(&sums[0]) == params.own.submissions_before {
        atomicAdd(&sums[0], 1u);
    }
}
