//! Whose work has the cores: the rule alone, with no threads and no clock.
//!
//! The cores go to the owners who have used the least time. Among an owner's tasks, those that
//! a caller waits for go before jobs, and then again those that have used the least.
//!
//! A task is a series of turns. A turn that loses its core is asked to pause, and the next starts
//! without waiting for that. One that cannot pause, being in a library's call, is still charged for
//! its time, and keeps only its own owner's turns from starting.

use std::collections::BTreeMap;
use std::iter::Peekable;
use std::sync::Arc;
use std::time::Duration;

use super::shares::Capacity;
use super::task::{Kind, Limit, Signal, Task, Turn, Work};
use crate::grid::Stop;

/// In seconds. A turn that has begun keeps its core until its task is this far ahead of the next,
/// so that a usual tile is not paused for another of the same owner's.
const SLICE: f64 = 0.02;
/// In seconds: how far an owner who has been idle starts behind those who have not. A small request
/// ends within it, and so shares its core with nobody.
const CREDIT: f64 = 0.1;
/// For each owner and kind, beyond one turn for each core. Each takes a thread.
const MOST_PAUSED: usize = 128;

/// A task, from when it is added until its last turn has ended.
pub struct Entry {
    kind: Kind,
    turns: Peekable<Box<dyn Iterator<Item = usize> + Send>>,
    memory: u64,
    stop: Stop,
    work: Work,
    limit: Option<Limit>,
    /// Seconds of running, counted from where its owner's other tasks stood when it came.
    clock: f64,
    used: Duration,
    begun: Vec<Arc<Signal>>,
    /// How many of those, from the first, have been dealt a core.
    served: usize,
    /// With the cores that wait for one of its owner's turns to pause.
    cores: usize,
}

impl Entry {
    fn running(&self) -> usize {
        self.begun.iter().filter(|signal| signal.is_running()).count()
    }

    fn has_begun_turn_waiting(&self) -> bool {
        self.served < self.begun.len()
    }

    fn rank(&self) -> (Kind, f64) {
        let head_start = if self.has_begun_turn_waiting() { SLICE } else { 0.0 };
        (self.kind, self.clock + self.cores as f64 * SLICE - head_start)
    }
}

#[derive(Default)]
struct Owner {
    entries: Vec<Entry>,
    /// Seconds of running, less what was forgiven while idle.
    clock: f64,
    used: Duration,
    memory: u64,
    /// In the deal in progress; `None` once nothing of theirs can take another.
    cores: Option<usize>,
}

impl Owner {
    fn count(&self, kind: Kind, each: impl Fn(&Entry) -> usize) -> usize {
        self.entries.iter().filter(|entry| entry.kind == kind).map(each).sum()
    }

    /// The place of the entry that is next, of those whose next turn has begun or `may_begin`.
    fn next(&mut self, cores: usize, may_begin: impl Fn(u64) -> bool) -> Option<usize> {
        let has_thread = [Kind::Errand, Kind::Job]
            .map(|kind| self.count(kind, |entry| entry.begun.len()) < cores + MOST_PAUSED);
        let mut best: Option<(usize, (Kind, f64))> = None;
        for (place, entry) in self.entries.iter_mut().enumerate() {
            let is_ready = !entry.stop.is_raised()
                && (entry.has_begun_turn_waiting()
                    || has_thread[entry.kind as usize]
                        && may_begin(entry.memory)
                        && entry.turns.peek().is_some());
            if is_ready && best.is_none_or(|(_, rank)| entry.rank() < rank) {
                best = Some((place, entry.rank()));
            }
        }
        best.map(|(place, _)| place)
    }
}

/// What an owner's work has taken.
#[derive(Clone, Copy, Debug, Default)]
pub struct Use {
    pub time: Duration,
    pub memory: u64,
}

pub struct Rotation {
    cores: usize,
    memory: Capacity,
    owners: BTreeMap<Arc<str>, Owner>,
    /// No owner's clock is behind this.
    earliest: f64,
}

impl Rotation {
    pub fn new(cores: usize, memory: Capacity) -> Self {
        Self { cores, memory, owners: BTreeMap::new(), earliest: 0.0 }
    }

    pub fn add(&mut self, owner: &Arc<str>, task: Task) {
        let Task { kind, turns, memory, stop, work, limit } = task;
        let newcomer = || Owner { clock: self.earliest, ..Owner::default() };
        let owner = self.owners.entry(owner.clone()).or_insert_with(newcomer);
        let siblings = owner.entries.iter().filter(|entry| entry.kind == kind);
        let clock = siblings.map(|entry| entry.clock).reduce(f64::min).unwrap_or(0.0);
        owner.entries.push(Entry {
            kind,
            turns: turns.peekable(),
            memory,
            stop,
            work,
            limit,
            clock,
            used: Duration::ZERO,
            begun: Vec::new(),
            served: 0,
            cores: 0,
        });
    }

    pub fn is_empty(&self) -> bool {
        self.owners.values().all(|owner| owner.entries.is_empty())
    }

    /// Those that no turn is running on, which a large solve may borrow.
    pub fn idle_cores(&self) -> usize {
        let entries = self.owners.values().flat_map(|owner| &owner.entries);
        self.cores.saturating_sub(entries.map(Entry::running).sum())
    }

    pub fn uses(&self) -> impl Iterator<Item = (Arc<str>, Use)> {
        let each = |(name, owner): (&Arc<str>, &Owner)| {
            (name.clone(), Use { time: owner.used, memory: owner.memory })
        };
        self.owners.iter().map(each)
    }

    pub fn stop_all(&self) {
        self.owners.values().flat_map(|owner| &owner.entries).for_each(|entry| entry.stop.raise());
    }

    /// Charges every turn that is not paused for this much time.
    pub fn charge(&mut self, elapsed: Duration) {
        let mut least_running: Option<f64> = None;
        for owner in self.owners.values_mut() {
            let before = owner.used;
            // Stopped turns all end at once, and then mostly wait for one another.
            let running: usize = owner.entries.iter().map(Entry::running).sum();
            let each = elapsed.mul_f64((2.0 * self.cores as f64 / running as f64).min(1.0));
            for entry in owner.entries.iter_mut().filter(|entry| !entry.begun.is_empty()) {
                let time = each * entry.running() as u32;
                entry.clock += time.as_secs_f64();
                entry.used += time;
                owner.used += time;
                if let Some(limit) = entry.limit.take_if(|limit| entry.used > limit.time) {
                    (limit.on_reaching)();
                    entry.stop.raise();
                }
            }
            if owner.used > before {
                owner.clock += (owner.used - before).as_secs_f64();
                least_running = Some(owner.clock.min(least_running.unwrap_or(f64::INFINITY)));
            }
        }
        // Time that an owner did not want cannot be saved up to stall the others with.
        self.earliest = least_running.map_or(self.earliest, |least| least - CREDIT);
        self.owners.values_mut().for_each(|owner| owner.clock = owner.clock.max(self.earliest));
    }

    pub fn finish(&mut self, owner: &str, signal: &Arc<Signal>) {
        let owner = self.owners.get_mut(owner).expect("owners are never forgotten");
        for entry in &mut owner.entries {
            if let Some(place) = entry.begun.iter().position(|own| Arc::ptr_eq(own, signal)) {
                entry.begun.remove(place);
                owner.memory -= entry.memory;
                return;
            }
        }
    }

    /// Removes the tasks that are over. Dropping one may take a while, so the caller does it.
    pub fn take_ended(&mut self) -> Vec<Entry> {
        let has_ended = |entry: &mut Entry| {
            entry.begun.is_empty() && (entry.stop.is_raised() || entry.turns.peek().is_none())
        };
        self.owners.values_mut().flat_map(|owner| owner.entries.extract_if(.., has_ended)).collect()
    }

    /// Deals every core anew. Returns the turns that are to begin, and signals to those that have.
    pub fn deal(&mut self) -> Vec<Turn> {
        for owner in self.owners.values_mut() {
            owner.cores = (!owner.entries.is_empty()).then_some(0);
            owner.entries.iter_mut().for_each(|entry| (entry.served, entry.cores) = (0, 0));
        }
        let (mut turns, mut is_memory_awaited) = (Vec::new(), false);
        for _ in 0..self.cores {
            let Some((name, place)) = self.choose(&mut is_memory_awaited) else { break };
            turns.extend(self.give_core(name, place));
        }
        for entry in self.owners.values().flat_map(|owner| &owner.entries) {
            for signal in &entry.begun[entry.served..] {
                // A stopped turn needs no core to end.
                match entry.stop.is_raised() {
                    true => signal.let_run(),
                    false => signal.ask_to_pause(),
                }
            }
        }
        turns
    }

    /// Once a turn waits for memory, only owners who hold little may take more, or it could wait for ever.
    fn choose(&mut self, is_memory_awaited: &mut bool) -> Option<(Arc<str>, usize)> {
        let held: u64 = self.owners.values().map(|owner| owner.memory).sum();
        let (capacity, cores) = (self.memory, self.cores);
        loop {
            let ranked = self.owners.iter_mut().filter_map(|(name, owner)| {
                Some((owner.clock + owner.cores? as f64 * SLICE, name, owner))
            });
            let (_, name, owner) = ranked.min_by(|a, b| a.0.total_cmp(&b.0))?;
            let own = owner.memory;
            let fits = |wanted: u64, is_awaited: bool| {
                // What is over the whole budget, as after a restart with a smaller one, runs alone.
                let has_room = held == 0 || capacity.allows(own + wanted, held - own);
                wanted == 0 || has_room && (!is_awaited || capacity.is_small(own + wanted))
            };
            if let Some(first) = owner.next(cores, |_| true) {
                let entry = &owner.entries[first];
                if entry.has_begun_turn_waiting() || fits(entry.memory, *is_memory_awaited) {
                    return Some((name.clone(), first));
                }
                *is_memory_awaited = true;
                if let Some(place) = owner.next(cores, |wanted| fits(wanted, true)) {
                    return Some((name.clone(), place));
                }
            }
            owner.cores = None;
        }
    }

    fn give_core(&mut self, name: Arc<str>, place: usize) -> Option<Turn> {
        let owner = self.owners.get_mut(&name)?;
        owner.cores = owner.cores.map(|cores| cores + 1);
        // If not, one of those that run has just lost its core, and this waits until it pauses.
        let may_run_more = owner.count(owner.entries[place].kind, Entry::running) < self.cores;
        let entry = &mut owner.entries[place];
        entry.cores += 1;
        if entry.has_begun_turn_waiting() {
            let waiting = &mut entry.begun[entry.served..];
            waiting.swap(0, waiting.iter().position(|own| own.is_running()).unwrap_or(0));
            if may_run_more || waiting[0].is_running() {
                waiting[0].let_run();
                entry.served += 1;
            }
            return None;
        }
        let number = entry.turns.next_if(|_| may_run_more)?;
        let signal = Arc::new(Signal::default());
        entry.begun.push(signal.clone());
        entry.served += 1;
        owner.memory += entry.memory;
        let (stop, work) = (entry.stop.clone(), entry.work.clone());
        Some(Turn { owner: name, number, stop, work, signal })
    }
}
