//! How long a job has left, at the pace of its turns since this server took it up.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

pub struct Pace {
    turns: usize,
    done: AtomicUsize,
    began: OnceLock<Instant>,
}

impl Pace {
    pub fn new(turns: usize) -> Self {
        Self { turns, done: AtomicUsize::new(0), began: OnceLock::new() }
    }

    pub fn begin(&self) -> Instant {
        *self.began.get_or_init(Instant::now)
    }

    /// Returns the seconds left, rounded up to a tenth.
    pub fn finish_turn(&self) -> f64 {
        let done = self.done.fetch_add(1, Ordering::Relaxed) + 1;
        let per_turn = self.begin().elapsed().as_secs_f64() / done as f64;
        (10.0 * per_turn * (self.turns - done) as f64).ceil() / 10.0
    }
}
