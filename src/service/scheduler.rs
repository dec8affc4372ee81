//! The threads that take the rotation's turns, and the clock that it goes by.
//!
//! Each turn that has begun has a thread, which sleeps in [`Stop::check`] while the turn is paused.
//!
//! [`Stop::check`]: crate::grid::Stop::check

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use dashmap::DashMap;
use parking_lot::{Condvar, Mutex, MutexGuard};
use tokio::sync::Semaphore;

use super::rotation::{Rotation, Use};
use super::shares::Capacity;
use super::task::{Signal, Task, Turn};
use crate::grid::Pause;
use crate::numerics::cores::Spare;
use crate::parameter::{Reason, Refusal};

/// How often the cores are dealt anew, if nothing starts or ends sooner.
const TICK: Duration = Duration::from_millis(10);
const IDLE_THREAD_LIFE: Duration = Duration::from_secs(10);
const CLOSING_PATIENCE: Duration = Duration::from_millis(1500);

struct State {
    rotation: Rotation,
    charged_until: Instant,
    /// Turns that have been dealt, and that no thread has taken yet.
    dealt: VecDeque<Turn>,
    idle_threads: usize,
    is_closed: bool,
}

pub struct Scheduler {
    state: Mutex<State>,
    pub memory: Capacity,
    /// For each owner's brief calls, which take no turns.
    pub calls: DashMap<Arc<str>, Arc<Semaphore>>,
    spare: Arc<Spare>,
    has_turn: Condvar,
    has_task: Condvar,
}

struct Pausing {
    scheduler: Arc<Scheduler>,
    signal: Arc<Signal>,
}

impl Pause for Pausing {
    fn wait_if_asked(&self) {
        if !self.signal.is_asked_to_pause() {
            return;
        }
        let mut state = self.scheduler.state.lock();
        while self.signal.is_asked_to_pause() {
            self.scheduler.change(&mut state, |_| self.signal.confirm_pause());
            self.signal.resumed.wait_while(&mut state, |_| !self.signal.is_running());
        }
    }
}

impl Scheduler {
    pub fn start(cores: usize, memory: Capacity) -> io::Result<Arc<Self>> {
        let state = State {
            rotation: Rotation::new(cores, memory),
            charged_until: Instant::now(),
            dealt: VecDeque::new(),
            idle_threads: 0,
            is_closed: false,
        };
        let (calls, has_turn, has_task) = Default::default();
        let (state, spare) = (Mutex::new(state), Spare::among(cores));
        let scheduler = Arc::new(Self { state, memory, calls, spare, has_turn, has_task });
        let ticking = scheduler.clone();
        thread::Builder::new().name("clock".into()).spawn(move || ticking.tick())?;
        Ok(scheduler)
    }

    /// Refuses what could never be given its memory.
    pub fn check_memory(&self, needed: u64) -> Result<(), Refusal> {
        if needed <= self.memory.largest_share() {
            return Ok(());
        }
        let [needed, share, budget] =
            [needed, self.memory.largest_share(), self.memory.total].map(ByteSize);
        let of_which = if share < budget {
            format!(", of which one owner may use {share}")
        } else {
            "".into()
        };
        let detail = format!(
            "This may need {needed} of memory, and the budget is {budget}{of_which}. Send a smaller problem, or have --memory-budget raised."
        );
        Err(Refusal::general(Reason::TooLarge, detail))
    }

    pub fn add(self: &Arc<Self>, owner: &Arc<str>, task: Task) {
        let mut state = self.state.lock();
        if state.is_closed {
            return task.stop.raise();
        }
        self.change(&mut state, |rotation| rotation.add(owner, task));
        self.has_task.notify_one();
    }

    pub fn uses(&self) -> Vec<(Arc<str>, Use)> {
        self.state.lock().rotation.uses().collect()
    }

    /// Charges for the time up to now, makes the change, and deals the cores anew. It may let go of
    /// the lock for a moment at its end.
    fn change(self: &Arc<Self>, state: &mut MutexGuard<State>, change: impl FnOnce(&mut Rotation)) {
        let now = Instant::now();
        let elapsed = now - std::mem::replace(&mut state.charged_until, now);
        state.rotation.charge(elapsed);
        change(&mut state.rotation);
        let ended = state.rotation.take_ended();
        for turn in state.rotation.deal() {
            state.dealt.push_back(turn);
            self.has_turn.notify_one();
        }
        self.spare.set_idle(state.rotation.idle_cores());
        while state.idle_threads < state.dealt.len() {
            let scheduler = self.clone();
            let thread = thread::Builder::new().name("work".into());
            if let Err(error) = thread.spawn(move || scheduler.take_turns()) {
                // The turn waits for a thread to come free, or for the next tick.
                tracing::warn!(%error, "cannot start a thread");
                break;
            }
            state.idle_threads += 1;
        }
        if !ended.is_empty() {
            MutexGuard::unlocked(state, || drop(ended));
        }
    }

    fn tick(self: &Arc<Self>) {
        let mut state = self.state.lock();
        while !(state.is_closed && state.rotation.is_empty()) {
            if state.rotation.is_empty() {
                self.has_task.wait(&mut state);
            }
            MutexGuard::unlocked(&mut state, || thread::sleep(TICK));
            self.change(&mut state, |_| ());
        }
    }

    fn take_turns(self: &Arc<Self>) {
        let mut state = self.state.lock();
        loop {
            let Some(Turn { owner, number, stop, work, signal }) = state.dealt.pop_front() else {
                let is_spare = state.is_closed
                    || self.has_turn.wait_for(&mut state, IDLE_THREAD_LIFE).timed_out();
                if is_spare && state.dealt.is_empty() {
                    state.idle_threads -= 1;
                    return;
                }
                continue;
            };
            state.idle_threads -= 1;
            let pausing = Arc::new(Pausing { scheduler: self.clone(), signal: signal.clone() });
            MutexGuard::unlocked(&mut state, move || {
                // A panic has been logged, and must not take the turn's core with it.
                stop.run_pausable(pausing, |stop| {
                    let work = || self.spare.lend_to(|| work(number, stop));
                    drop(catch_unwind(AssertUnwindSafe(work)));
                });
            });
            state.idle_threads += 1;
            self.change(&mut state, |rotation| rotation.finish(&owner, &signal));
        }
    }

    /// Stops every task, and waits a little for their turns to end.
    pub fn close(self: &Arc<Self>) {
        let mut state = self.state.lock();
        state.is_closed = true;
        self.change(&mut state, |rotation| rotation.stop_all());
        self.has_task.notify_one();
        self.has_turn.notify_all();
        // One large factorisation can outlast this. It stores nothing once it has been stopped.
        let deadline = Instant::now() + CLOSING_PATIENCE;
        while Instant::now() < deadline && !state.rotation.is_empty() {
            MutexGuard::unlocked(&mut state, || thread::sleep(Duration::from_millis(2)));
        }
    }
}
