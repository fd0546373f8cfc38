// Rides from sheet to sheet, in one direction. The twin of src/backend/cpu/sweep.rs.
//
// An item is a line of sheets. It advances along its lead axis; on the other axes that it moves on
// it wraps round and drops its carries, so that all lines are equally long. A dispatch takes some
// steps of some lines within one slab, and hands the carries on in `carries`.
//
// `mask` holds the cells that rays go on from. The table has an entry for each ray:
// (bits, where its mask is) for a straight link, and then for a twisted one.

// The most rays, each with a tile for its carry.
const TILES = 5u;

// Flags.
const HANDS_ON = 8u;    // load the carries first and save them last
const SOURCES = 16u;    // rays begin at the cells of `src`
const WRITES = 32u;     // add the cells that rays arrive at to `dst`
const FOLDED = 64u;     // the first side axis is folded: past its end, a line twists and goes on
const FROM_CARRY = 128u; // the line is a ring, entered with the carries as they are
const FROM_ALL = 256u;  // the line is a ring, entered with rays in every cell

// Matches `Own` in src/backend/gpu/sweep.rs. Unused side axes have side 1 and step 0.
struct Own {
    side_sides: vec4<u32>,
    side_strides: vec4<u32>,
    side_steps: vec4<u32>,
    // How far each side axis has gone by `first_step`.
    side_advance: vec4<u32>,
    lead_side: u32,
    lead_stride: u32,
    lead_step: u32,
    rays: u32,
    first_step: u32,
    end_step: u32,
    // The line whose carries come first, and where in `carries` they are.
    first_line: u32,
    first_carry: u32,
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let own = params.own;
    let me = place_of(group.x, thread, params.vectors);
    let start = sheet_of(me.item);
    var lead = start / own.lead_stride % own.lead_side;
    var sides = vec4(start) / own.side_strides % own.side_sides;
    let base = start - lead * own.lead_stride - dot(sides, own.side_strides);
    // Steps may be negative: unsigned arithmetic wraps, and off the board is then past the side.
    lead += own.first_step * own.lead_step;
    sides = (sides + own.side_advance) % own.side_sides;

    let kept = own.first_carry + (me.item - own.first_line) * own.rays * params.vectors + me.vector;
    var carry = array<Bits, TILES>();
    for (var ray = 0u; ray < TILES; ray++) {
        if ray < own.rays && me.live && flag(HANDS_ON) {
            carry[ray] = carries[kept + ray * params.vectors];
        }
    }

    for (var step = own.first_step; step < own.end_step; step++) {
        for (var ray = 0u; ray < TILES; ray++) {
            if ray < own.rays {
                publish(ray, thread, carry[ray]);
            }
        }
        workgroupBarrier();
        let sheet = base + lead * own.lead_stride + dot(sides, own.side_strides) - params.dst_first;
        if me.live && lead < own.lead_side && sheet < params.dst_sheets {
            let wrapped = sides - own.side_steps >= own.side_sides;
            let twisted = step == 0u || wrapped.x;
            let broken = select(
                any(wrapped.yzw) || (wrapped.x && !flag(FOLDED)),
                !flag(FROM_CARRY | FROM_ALL),
                step == 0u,
            );
            let at = sheet * params.vectors + me.vector;
            let here = select(Bits(), src[at], flag(SOURCES));
            let vacant = mask_at(at);
            var cells = Bits();
            for (var ray = 0u; ray < TILES; ray++) {
                if ray < own.rays {
                    let link = select(table[ray].xy, table[ray].zw, twisted);
                    let moved = shifted(ray, thread, bitcast<i32>(link.x));
                    let coming = select(moved, ALL, step == 0u && flag(FROM_ALL));
                    let arrived = select(coming & table[link.y + me.vector], Bits(), broken);
                    cells |= arrived;
                    carry[ray] = (arrived & vacant) | here;
                }
            }
            if flag(WRITES) && any(cells != Bits()) {
                dst[at] |= cells;
            }
        }
        workgroupBarrier();
        lead += own.lead_step;
        sides = (sides + own.side_steps + own.side_sides) % own.side_sides;
    }

    for (var ray = 0u; ray < TILES; ray++) {
        if ray < own.rays && me.live && flag(HANDS_ON) {
            carries[kept + ray * params.vectors] = carry[ray];
        }
    }
}
