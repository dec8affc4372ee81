//! A piece of work as the scheduler sees it: a series of turns, each of which takes one core.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use parking_lot::Condvar;

use crate::grid::Stop;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// A caller is waiting for it.
    Errand,
    Job,
}

pub type Work = Arc<dyn Fn(usize, &Stop) + Send + Sync>;

pub struct Task {
    pub kind: Kind,
    pub turns: Box<dyn Iterator<Item = usize> + Send>,
    /// The bytes that each turn holds from its start to its end.
    pub memory: u64,
    pub stop: Stop,
    pub work: Work,
    pub limit: Option<Limit>,
}

/// A task is stopped once its turns have run for this long in all.
pub struct Limit {
    pub time: Duration,
    /// Called just before. It must not block.
    pub on_reaching: Box<dyn FnOnce() + Send>,
}

/// Between the rotation and the thread of one turn.
#[derive(Default)]
pub struct Signal {
    is_asked_to_pause: AtomicBool,
    is_paused: AtomicBool,
    pub resumed: Condvar,
}

impl Signal {
    pub fn is_asked_to_pause(&self) -> bool {
        self.is_asked_to_pause.load(Ordering::Relaxed)
    }

    /// The turn is then no longer charged for. Only the rotation ends a pause.
    pub fn confirm_pause(&self) {
        self.is_paused.store(self.is_asked_to_pause(), Ordering::Relaxed);
    }

    pub fn is_running(&self) -> bool {
        !self.is_paused.load(Ordering::Relaxed)
    }

    pub(super) fn ask_to_pause(&self) {
        self.is_asked_to_pause.store(true, Ordering::Relaxed);
    }

    pub(super) fn let_run(&self) {
        self.is_asked_to_pause.store(false, Ordering::Relaxed);
        if self.is_paused.swap(false, Ordering::Relaxed) {
            self.resumed.notify_one();
        }
    }
}

pub struct Turn {
    pub owner: Arc<str>,
    pub number: usize,
    pub stop: Stop,
    pub work: Work,
    pub signal: Arc<Signal>,
}
