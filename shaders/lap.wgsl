// Joins the laps of rings (see `Sweep::lap` in src/plan/sweep.rs).
//
// `carries` holds, for each line and ray, what one lap sends out of its last sheet; and from
// `first_clear` on, which cells a ray could come right round to. After the entries of sweep.wgsl,
// the table has one for each ray: (bits in a lap, -, laps that fit, -).

struct Own {
    rays: u32,
    first_clear: u32,
}

@compute @workgroup_size(GROUP)
fn main(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) thread: u32) {
    let me = place_of(group.x, thread, params.vectors);
    for (var ray = 0u; ray < params.own.rays; ray++) {
        let at = (me.item * params.own.rays + ray) * params.vectors + me.vector;
        var rays = Bits();
        var clear = Bits();
        if me.live {
            rays = carries[at];
            clear = carries[params.own.first_clear + at];
        }
        let lap = table[params.own.rays + ray];
        rays = spread(thread, rays, clear, bitcast<i32>(lap.x), lap.z);
        if me.live {
            carries[at] = rays;
        }
    }
}
