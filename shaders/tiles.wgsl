// Moves within a sheet, through workgroup memory. A kernel that uses this defines `TILES`.

var<workgroup> tiles: array<Bits, TILES * GROUP>;

fn publish(tile: u32, thread: u32, cells: Bits) {
    tiles[tile * GROUP + thread] = cells;
}

// This thread's vector of a tile, had the tile been moved up by `bits`. What comes in from another
// sheet is rubbish, which the caller masks away.
fn shifted(tile: u32, thread: u32, bits: i32) -> Bits {
    // The five words that are needed begin here.
    let back = -(bits >> 5u) - 1;
    let first = thread + bitcast<u32>(back >> 2u);
    let a = tiles[tile * GROUP + first % GROUP];
    let b = tiles[tile * GROUP + (first + 1u) % GROUP];
    var low = a;
    var high = Bits(a.yzw, b.x);
    switch back & 3 {
        case 1: {
            low = high;
            high = Bits(a.zw, b.xy);
        }
        case 2: {
            low = Bits(a.zw, b.xy);
            high = Bits(a.w, b.xyz);
        }
        case 3: {
            low = Bits(a.w, b.xyz);
            high = b;
        }
        default: {}
    }
    let rest = bitcast<u32>(bits) & 31u;
    // Two shifts, because one by 32 would shift by 0.
    return (high << Bits(rest)) | ((low >> Bits(1u)) >> Bits(31u - rest));
}
