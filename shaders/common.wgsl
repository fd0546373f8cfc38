// What every kernel begins with. Each adds a `struct Own` with its own parameters.
//
// A plane is one bit per cell, in sheets padded to whole vectors (see src/plan/layout.rs), and is
// bound one slab at a time. Unless a kernel says otherwise, a thread owns one vector, and a
// workgroup whole sheets.

alias Bits = vec4<u32>;

const GROUP = 128u;
const ALL = Bits(0xffffffffu);

// Flags.
const MERGE = 1u;  // add to `dst` rather than overwrite it
const MASKED = 2u; // `mask` is bound
const COUNTED = 4u; // add the cells written to `sums[slot]`

// One axis of the block of sheets that a dispatch visits.
struct Walk {
    extent: u32,
    stride: u32,
    _unused: vec2<u32>,
}

// Matches `Params` in src/backend/gpu/params.rs.
struct Params {
    vectors: u32, // in a sheet
    flags: u32,
    slot: u32,
    walks: u32,
    // The items of this dispatch, and the sheet of item 0.
    first_item: u32,
    end_item: u32,
    first_sheet: u32,
    _unused: u32,
    // The first sheet of each bound slab, and how many it has. `mask` is cut as `dst` is.
    dst_first: u32,
    dst_sheets: u32,
    src_first: u32,
    src_sheets: u32,
    walk: array<Walk, 18>,
    @align(16) own: Own,
}

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read_write> dst: array<Bits>;
@group(0) @binding(2) var<storage, read> src: array<Bits>;
@group(0) @binding(3) var<storage, read> mask: array<Bits>;
// The piece, flattened: its taps or rays, and the masks of their shifts.
@group(0) @binding(4) var<storage, read> table: array<vec4<u32>>;
// 64-bit counts, as a low and a high word.
@group(0) @binding(5) var<storage, read_write> sums: array<atomic<u32>>;
// Rays in flight between one dispatch and the next.
@group(0) @binding(6) var<storage, read_write> carries: array<Bits>;

fn flag(which: u32) -> bool {
    return (params.flags & which) != 0u;
}

fn sheet_of(item: u32) -> u32 {
    var sheet = params.first_sheet;
    var rest = item;
    for (var axis = 0u; axis < params.walks; axis++) {
        let walk = params.walk[axis];
        sheet += rest % walk.extent * walk.stride;
        rest /= walk.extent;
    }
    return sheet;
}

// A thread's share of the work. Threads that are not live still take part in barriers.
struct Place {
    item: u32,
    vector: u32,
    live: bool,
}

fn place_of(group: u32, thread: u32, vectors: u32) -> Place {
    let per_group = GROUP / vectors;
    let item = params.first_item + group * per_group + thread / vectors;
    return Place(item, thread % vectors, thread < per_group * vectors && item < params.end_item);
}

// The bound mask at an index of `dst`, or every cell if there is none.
fn mask_at(at: u32) -> Bits {
    if flag(MASKED) {
        return mask[at];
    }
    return ALL;
}

fn ones(cells: Bits) -> u32 {
    let each = countOneBits(cells);
    return each.x + each.y + each.z + each.w;
}

fn add_to_sum(slot: u32, count: u32) {
    if count != 0u && atomicAdd(&sums[2u * slot], count) > ~count {
        atomicAdd(&sums[2u * slot + 1u], 1u);
    }
}

var<workgroup> group_count: atomic<u32>;

// Adds up a count over the workgroup. All of its threads must call this, once.
fn report_count(thread: u32, count: u32) {
    if flag(COUNTED) {
        if thread == 0u {
            atomicStore(&group_count, 0u);
        }
        workgroupBarrier();
        atomicAdd(&group_count, count);
        workgroupBarrier();
        if thread == 0u {
            add_to_sum(params.slot, atomicLoad(&group_count));
        }
    }
}
