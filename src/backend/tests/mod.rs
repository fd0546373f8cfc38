//! The fast back ends, checked against the reference bit for bit.
//!
//! Cases are drawn from a seed, and run with sheets, slabs and dispatches forced tiny so that small
//! boards cross every cut. `HYPERREACH_CASES=20` runs twenty times as many.

mod cases;
mod jobs;
mod lockstep;
mod moves;
mod shortcuts;
mod shrunk;
mod sums;
mod symmetry;

use fastrand::Rng;

/// Runs `check` on `count` seeds, and names the seed of a failure.
fn for_each_seed(count: u64, check: impl Fn(&mut Rng)) {
    let factor = std::env::var("HYPERREACH_CASES").map_or(1, |factor| factor.parse().unwrap());
    for seed in 0..count * factor {
        let run = std::panic::AssertUnwindSafe(|| check(&mut Rng::with_seed(seed)));
        assert!(std::panic::catch_unwind(run).is_ok(), "seed {seed} failed");
    }
}
