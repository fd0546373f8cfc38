// Doubling within a sheet, for slide.wgsl and lap.wgsl.

const TILES = 2u;

// `sources`, spread by up to `steps` shifts by `bits`, each of which ends on a cell of `open`.
// All threads of the workgroup must call this together.
fn spread(thread: u32, sources: Bits, open: Bits, bits: i32, steps: u32) -> Bits {
    var rays = sources;
    // The cells that a jump of the present length can end on.
    var clear = open;
    var jump = bits;
    for (var covered = 0u; covered < steps; covered = 2u * covered + 1u) {
        publish(0u, thread, rays);
        publish(1u, thread, clear);
        workgroupBarrier();
        rays |= shifted(0u, thread, jump) & clear;
        clear &= shifted(1u, thread, jump);
        workgroupBarrier();
        jump *= 2;
    }
    return rays;
}
