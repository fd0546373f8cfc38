// The end of a move. The twin of src/backend/sums/cpu/settle.rs. An item is a cell of the slab.
// `scratch` is the same slab of the first arrivals, `mask` has the degrees, and `sums[0]` gets the OR
// of the top words that have outgrown a digit.

struct Own {
    digit_bits: u32,
    degree_bits: u32,
    prunes: u32,
}

fn keep_first(first: u32) {
    var kept = 0u;
    for (var at = first; at < first + params.width; at++) {
        kept |= scratch[at];
    }
    for (var at = first; at < first + params.width; at++) {
        if kept == 0u {
            scratch[at] = dst[at];
        } else if params.own.prunes != 0u {
            dst[at] = 0u;
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) thread: vec3<u32>) {
    let item = params.first_item + thread.x;
    if item >= params.end_item {
        return;
    }
    let first = item * params.width;
    switch params.held {
        case CHANCES: {
            if entry_of(first_dst_cell() + item, params.own.degree_bits) == 0u {
                dst[first] = plus(dst[first], src[first]);
            }
        }
        case SEARCHES: {
            for (var at = first; at < first + params.width; at++) {
                dst[at] &= ~scratch[at];
                scratch[at] |= dst[at];
            }
        }
        default: {
            pass_carries(first, params.own.digit_bits);
            if params.held == SHORTEST {
                keep_first(first);
            }
            let top = dst[first + params.width - 1u];
            if (top >> params.own.digit_bits) != 0u {
                atomicOr(&sums[0], top);
            }
        }
    }
}
