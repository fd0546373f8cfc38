// Finding a sheet's neighbours where one sheet of each class is stored: reflect, sort and rank.
// The twin of src/plan/sheet_map.rs. The table (see gather.wgsl) has, with like axes together:
//
//     axis     (side, first of the mirror's half, the mirror's sum, values), and then
//              (the factor's stride, place among its axes, where the ranks are, 1 if the highest)
//     rank     (what a value adds to the rank, -, -, -)
//     load     (where its distances are, four to an entry, -, -, -)
//
// src/backend/gpu/symmetric.rs writes a call for each axis in place of the lines marked `//:`, so
// that the arrays stay in registers.

const SYMMETRIC = true;

var<private> origin: array<u32, 16>;
var<private> values: array<u32, 16>;

// Takes an axis's coordinate out of `rest`: what is left of the index, and of its factor's rank.
fn locate(axis: u32, rest: vec2<u32>) -> vec2<u32> {
    let along = table[FIRST_AXIS + 2u * axis];
    let factor = table[FIRST_AXIS + 2u * axis + 1u];
    var left = select(rest, vec2(rest.x % factor.x, rest.x / factor.x), factor.w != 0u);
    var value = left.y;
    if factor.y > 0u {
        value = 0u;
        for (var stride = 1u << firstLeadingBit(along.w); stride > 0u; stride /= 2u) {
            if value + stride < along.w && table[factor.z + value + stride].x <= left.y {
                value += stride;
            }
        }
        left.y -= table[factor.z + value].x;
    }
    origin[axis] = min(value + along.y, value + along.y - along.x);
    return left;
}

fn stand_on(sheet: u32) {
    var rest = vec2(sheet, 0u);
    //:locate
}

// Sets an axis's value for a load, and says whether that is on the board.
fn reflect_load(axis: u32, load: vec4<u32>) -> bool {
    let along = table[FIRST_AXIS + 2u * axis];
    let x = origin[axis] - table[load.x + axis / 4u][axis % 4u];
    let past_first = min(x - along.y, x - along.y + along.x);
    values[axis] = min(past_first, along.z - past_first);
    return x < along.x;
}

// One exchange of an insertion sort, for `axis` on its way down to `place`.
fn sink(axis: u32, place: u32) {
    if table[FIRST_AXIS + 2u * axis + 1u].y >= axis - place {
        let low = min(values[place], values[place + 1u]);
        values[place + 1u] = max(values[place], values[place + 1u]);
        values[place] = low;
    }
}

fn rank(axis: u32) -> u32 {
    let factor = table[FIRST_AXIS + 2u * axis + 1u];
    if factor.y == 0u {
        return values[axis] * factor.x;
    }
    return table[factor.z + values[axis]].x * factor.x;
}

// The sheet that a load comes from, or `NO_SHEET`.
fn neighbour(load: vec4<u32>) -> u32 {
    var on_board = true;
    //:reflect
    if !on_board {
        return NO_SHEET;
    }
    //:sort
    var sheet = 0u;
    //:rank
    return sheet;
}
