//! Repeating a timing, and summing up the repeats.

use std::time::{Duration, Instant};

use crate::Result;

/// A batch lasts about this long, so that a GPU's round trip is a small part of it.
const BATCH_SECONDS: f64 = 0.04;
const LONGEST_BATCH: u32 = 1024;

/// What `work` gave, and the seconds that it took.
pub(super) fn timed<T>(work: impl FnOnce() -> Result<T>) -> Result<(T, f64)> {
    let began = Instant::now();
    let made = work()?;
    Ok((made, began.elapsed().as_secs_f64()))
}

/// How many operations of `seconds` each to queue before one wait.
pub(super) fn batch_for(seconds: f64) -> u32 {
    ((BATCH_SECONDS / seconds) as u32).clamp(1, LONGEST_BATCH)
}

/// Calls `round` at least `least` times, and until `duration` has passed.
pub(super) fn repeat(
    least: u32,
    duration: Duration,
    mut round: impl FnMut() -> Result<()>,
) -> Result<()> {
    let (began, mut rounds) = (Instant::now(), 0);
    while rounds < least || began.elapsed() < duration {
        round()?;
        rounds += 1;
    }
    Ok(())
}

/// The times of one operation, in seconds. There is at least one.
pub(super) struct Times(Vec<f64>);

impl Times {
    pub fn new(mut seconds: Vec<f64>) -> Self {
        seconds.sort_by(f64::total_cmp);
        Self(seconds)
    }

    pub fn repeats(&self) -> u32 {
        self.0.len() as u32
    }

    pub fn quantile(&self, share: f64) -> f64 {
        let place = share * (self.0.len() - 1) as f64;
        let [below, above] = [place.floor(), place.ceil()].map(|index| self.0[index as usize]);
        below + place.fract() * (above - below)
    }

    pub fn median(&self) -> f64 {
        self.quantile(0.5)
    }

    /// The interquartile range over the median.
    pub fn spread(&self) -> f64 {
        (self.quantile(0.75) - self.quantile(0.25)) / self.median()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_outlier_moves_neither_the_median_nor_the_spread() {
        let times = Times::new(vec![5.0, 900.0, 3.0, 4.0, 2.0]);
        assert_eq!((times.median(), times.spread()), (4.0, 0.5));
        assert_eq!(Times::new(vec![4.0, 1.0]).median(), 2.5);
    }
}
