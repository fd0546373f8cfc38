// Counts the cells of `src` by pixel, into `sums`. The twin of src/backend/cpu/project.rs.
//
// An item is a series of sheets, in an order that keeps those with the same pixels together. A thread
// keeps a byte for each of its 128 cells, and empties them only when the pixels change.
//
// The table has an entry for each outer axis: (sheet stride, side, first coordinate, bin); then for
// each again: (pixel stride, -, -, -); then for each bit of a sheet its run (see
// src/backend/planned/projection.rs): (pixel, first depth, end of depths, depths left in the pixel).

// A flag: `mask` lists the sheets, as (index, what it adds to pixels, how many it stands for).
const LISTED = 16u;

struct Own {
    outer_axes: u32,
    series: u32, // at most 255, so that a byte holds its count
    sheets: u32,
    // The folded axis, or 0.
    fold_bin: u32,
    fold_stride: u32,
}

// Byte b of `counters[k]` counts bit 8b + k of each word.
var<private> counters: array<Bits, 8>;

fn nth_sheet(nth: u32) -> u32 {
    if flag(LISTED) {
        return mask[nth].x;
    }
    return sheet_of(nth);
}

// What a sheet adds to its bits' pixels, its depth, and how many it stands for.
fn place_in_view(nth: u32, sheet: u32) -> vec4<u32> {
    if flag(LISTED) {
        return vec4(mask[nth].y, 0u, mask[nth].zw);
    }
    var pixel = 0u;
    for (var axis = 0u; axis < params.own.outer_axes; axis++) {
        let along = table[axis];
        pixel += (sheet / along.x % along.y - along.z) / along.w * table[params.own.outer_axes + axis].x;
    }
    return vec4(pixel, select(0u, sheet % table[0].y, params.own.fold_bin != 0u), Wide(1u, 0u));
}

fn empty_counters(vector: u32, place: vec4<u32>) {
    for (var k = 0u; k < 8u; k++) {
        let bytes = counters[k];
        counters[k] = Bits();
        for (var byte = 0u; byte < 16u && any(bytes != Bits()); byte++) {
            let count = (bytes[byte / 4u] >> (byte % 4u * 8u)) & 0xffu;
            let bit = table[2u * params.own.outer_axes + 128u * vector + 8u * byte + k];
            if count != 0u && place.y >= bit.y && place.y < bit.z {
                var pixel = place.x + bit.x;
                if place.y - bit.y >= bit.w {
                    pixel += (1u + (place.y - bit.y - bit.w) / params.own.fold_bin) * params.own.fold_stride;
                }
                add_to_sum(pixel, times(count, place.zw));
            }
        }
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread);
    if !me.live {
        return;
    }
    let first = me.item * params.own.series;
    var counting = place_in_view(first, nth_sheet(first));
    for (var item = first; item < min(first + params.own.series, params.own.sheets); item++) {
        let sheet = nth_sheet(item);
        if sheet - params.src_first >= params.src_sheets {
            continue;
        }
        let place = place_in_view(item, sheet);
        if any(place != counting) {
            empty_counters(me.vector, counting);
            counting = place;
        }
        let cells = src[(sheet - params.src_first) * params.vectors + me.vector];
        for (var k = 0u; k < 8u; k++) {
            counters[k] += (cells >> Bits(k)) & Bits(0x01010101u);
        }
    }
    empty_counters(me.vector, counting);
}
