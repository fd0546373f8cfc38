//! Sharing a pass among threads.

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::sheets::Scratch;
use crate::control::Cancel;
use crate::error::{Error, Result};

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

pub(in crate::backend) struct Workers {
    /// None where the calling thread does all the work.
    pool: Option<ThreadPool>,
    cancel: Cancel,
    /// The widest vector instructions to use.
    pub level: Level,
}

impl Workers {
    pub fn new(threads: usize, level: Level, cancel: Cancel) -> Result<Self> {
        let pool = (threads > 1)
            .then(|| ThreadPoolBuilder::new().num_threads(threads).build())
            .transpose();
        let pool =
            pool.map_err(|error| Error::Limit(format!("cannot start {threads} threads: {error}")))?;
        Ok(Self { pool, cancel, level })
    }

    pub fn threads(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| pool.current_num_threads())
    }

    /// How many tasks to cut a pass into, so that no thread is left with much when the others end.
    pub fn tasks(&self) -> usize {
        self.pool.as_ref().map_or(1, |pool| 32 * pool.current_num_threads())
    }

    /// Runs `work` on every task. Tasks are handed out in order, so that threads work on
    /// neighbouring sheets and find each other's loads in the cache that they share.
    pub fn share<T>(
        &self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(T, &mut Scratch) + Sync,
    ) -> Result<()> {
        let alone = tasks.size_hint().1.is_some_and(|most| most < 2);
        let tasks = Mutex::new(tasks);
        let next = || {
            tasks
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
                .filter(|_| !self.cancel.is_cancelled())
        };
        self.on_all_threads(alone, &|scratch| {
            std::iter::from_fn(next).for_each(|task| work(task, scratch))
        });
        self.cancel.check()
    }

    fn on_all_threads(&self, alone: bool, work: &(dyn Fn(&mut Scratch) + Sync)) {
        match &self.pool {
            Some(pool) if !alone => drop(pool.broadcast(|_| SCRATCH.with_borrow_mut(work))),
            _ => SCRATCH.with_borrow_mut(work),
        }
    }
}
