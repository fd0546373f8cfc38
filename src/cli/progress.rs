//! A progress bar on stderr. It shows only on a terminal, and only once a run has proved long.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

const QUIET_FOR: Duration = Duration::from_millis(700);
const TICK: Duration = Duration::from_millis(120);

/// Dropped, it leaves no trace on the screen.
pub struct Progress(Option<Shown>);

struct Shown {
    bar: ProgressBar,
    stop: Sender<()>,
    ticker: JoinHandle<()>,
}

impl Progress {
    /// A bar of `length` parts, or a spinner if that is not known.
    pub fn new(message: &'static str, length: Option<u64>) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let template = match length {
            Some(_) => "{spinner} {elapsed_precise} {bar:24} {pos}/{len} {wide_msg}",
            None => "{spinner} {elapsed_precise} {wide_msg}",
        };
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_style(ProgressStyle::with_template(template).expect("the template is valid"))
            .with_message(message);
        let (stop, stopped) = mpsc::channel();
        let ticked = bar.clone();
        let ticker = thread::Builder::new().spawn(move || {
            let waited = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if waited(QUIET_FOR) {
                ticked.set_draw_target(ProgressDrawTarget::stderr());
                while waited(TICK) {
                    ticked.tick();
                }
            }
        });
        Self(ticker.ok().map(|ticker| Shown { bar, stop, ticker }))
    }

    /// Says how many parts are done, and what is being done now.
    pub fn set(&self, done: u64, message: impl FnOnce() -> String) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.set_position(done);
            bar.set_message(message());
        }
    }

    pub fn say(&self, message: &'static str) {
        if let Some(Shown { bar, .. }) = &self.0 {
            bar.set_message(message);
        }
    }

    /// Takes the bar off the screen while `print` writes there.
    pub fn hidden<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(Shown { bar, .. }) => bar.suspend(print),
            None => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Shown { bar, stop, ticker }) = self.0.take() {
            drop(stop);
            let _ = ticker.join();
            bar.finish_and_clear();
        }
    }
}
