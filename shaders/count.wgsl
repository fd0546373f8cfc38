// Counts the cells of `src`, and brings its marks up to date. The twin of src/backend/cpu/count.rs.

// Flags.
const MARKED = 16u;       // the plane has marks. With `SIFTED`, only wanted sheets have changed.
const SINCE_OTHER = 32u;  // a sheet's earlier count is the one in the other plane
const SINCE_BEFORE = 64u; // it is the one that this plane had
const WEIGHTED = 128u;    // the table says how many each of the slab's sheets stands for

struct Own {
    // What a full sheet holds, unless `mask` says.
    sheet_cells: u32,
}

// At each sheet's first thread: its cells, and 16 bits up those of its mask.
var<workgroup> sheet_counts: array<atomic<u32>, THREADS>;
var<workgroup> group_count: array<atomic<u32>, 2>;

// Marks a sheet afresh from its `counts`, or else from its mark. Gives its cells.
fn remark(sheet: u32, counted: bool, counts: u32) -> u32 {
    let old = marks[params.dst_marks + sheet];
    var mark = old & (COUNT_BITS | FULL);
    if counted {
        let room = select(params.own.sheet_cells, counts >> 16u, flag(MASKED));
        mark = counts & COUNT_BITS;
        mark |= select(0u, FULL, mark == room);
    }
    if flag(SINCE_OTHER) {
        mark |= (marks[params.src_marks + sheet] & COUNT_BITS) << 16u;
    } else if flag(SINCE_BEFORE) {
        mark |= (old & COUNT_BITS) << 16u;
    } else {
        // Nothing says that the next move keeps what this one made.
        mark &= COUNT_BITS;
    }
    marks[params.dst_marks + sheet] = mark;
    return mark & COUNT_BITS;
}

fn weight_of(nth: u32) -> Wide {
    if flag(WEIGHTED) {
        return select(table[nth / 2u].xy, table[nth / 2u].zw, nth % 2u == 1u);
    }
    return Wide(1u, 0u);
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread);
    let sheet = sheet_of(me.item);
    let counted = me.live && is_wanted(sheet);
    var counts = 0u;
    if counted {
        let at = (sheet - params.src_first) * vectors() + me.vector;
        counts = ones(src[at]);
        if flag(MASKED) {
            counts |= ones(mask[at]) << 16u;
        }
    }
    atomicStore(&sheet_counts[thread], 0u);
    if thread < 2u {
        atomicStore(&group_count[thread], 0u);
    }
    workgroupBarrier();
    atomicAdd(&sheet_counts[thread - me.vector], counts);
    workgroupBarrier();

    if me.live && me.vector == 0u {
        var count = atomicLoad(&sheet_counts[thread]);
        if flag(MARKED) {
            count = remark(sheet, counted, count);
        }
        let weighed = times(count, weight_of(sheet - params.src_first));
        let carried = atomicAdd(&group_count[0], weighed.x) > ~weighed.x;
        atomicAdd(&group_count[1], weighed.y + u32(carried));
    }
    workgroupBarrier();
    if thread == 0u {
        add_to_sum(params.sum, Wide(atomicLoad(&group_count[0]), atomicLoad(&group_count[1])));
    }
}
