//! Fair sharing of the tile threads: among lanes first, then among each lane's tasks.
//!
//! A turn is one tile, and tiles cost about the same, so plain rotation is fair. A turn
//! that needs much memory, or that cannot be cut short, waits at the front until there is room.

use std::collections::VecDeque;
use std::io;
use std::iter::Peekable;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use parking_lot::{Condvar, Mutex};

use crate::grid::Stop;
use crate::models::{Demand, Reason, Refusal};

const CLOSING_PATIENCE: Duration = Duration::from_millis(1500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lane {
    /// An owner's jobs.
    Jobs(String),
    /// The grids that an owner is waiting for, which need not queue behind that owner's jobs.
    Direct(String),
    /// Points that are simulated, which are too slow for the point threads.
    Points,
}

#[derive(Default)]
struct Room {
    memory_budget: u64,
    memory_held: u64,
    /// For long turns: every thread but one, if there are several.
    threads: usize,
}

impl Room {
    /// What is over the whole budget, as after a restart with a smaller one, runs alone.
    fn has_memory(&self, demand: Demand) -> bool {
        demand.memory == 0
            || self.memory_held == 0
            || self.memory_held + demand.memory <= self.memory_budget
    }

    fn take(&mut self, demand: Demand) {
        self.memory_held += demand.memory;
        self.threads -= usize::from(demand.is_long);
    }

    fn release(&mut self, demand: Demand) {
        self.memory_held -= demand.memory;
        self.threads += usize::from(demand.is_long);
    }
}

type Work = Arc<dyn Fn(usize) + Send + Sync>;

struct Task {
    tiles: Peekable<Box<dyn Iterator<Item = usize> + Send>>,
    demand: Demand,
    stop: Stop,
    work: Work,
}

struct Turn {
    tile: usize,
    demand: Demand,
    stop: Stop,
    work: Work,
}

#[derive(Default)]
struct Rotation(VecDeque<(Lane, VecDeque<Task>)>);

impl Rotation {
    /// A new task is the next of its lane, so a small one ends without waiting for a round.
    fn add(&mut self, lane: Lane, task: Task) {
        match self.0.iter_mut().find(|(other, _)| *other == lane) {
            Some((_, tasks)) => tasks.push_front(task),
            None => self.0.push_back((lane, [task].into())),
        }
    }

    fn next_turn(&mut self, room: &mut Room) -> Option<Turn> {
        // Once a turn waits for memory, no later one takes any, or it could wait for ever.
        let mut is_memory_awaited = false;
        let mut fits = |task: &Task| {
            let Demand { memory, is_long } = task.demand;
            let has_thread = !is_long || room.threads > 0;
            is_memory_awaited |= has_thread && !room.has_memory(task.demand);
            has_thread && !(is_memory_awaited && memory > 0)
        };
        loop {
            let is_stopped = |task: &Task| task.stop.check().is_err();
            let (lane_place, task_place) =
                self.0.iter().enumerate().find_map(|(place, (_, tasks))| {
                    Some((place, tasks.iter().position(|task| is_stopped(task) || fits(task))?))
                })?;
            let (lane, mut tasks) = self.0.remove(lane_place)?;
            let mut task = tasks.remove(task_place)?;
            let tile = task.stop.check().ok().and_then(|()| task.tiles.next());
            let turn = tile.map(|tile| Turn {
                tile,
                demand: task.demand,
                stop: task.stop.clone(),
                work: task.work.clone(),
            });
            if turn.is_some() && task.tiles.peek().is_some() {
                tasks.push_back(task);
            }
            if !tasks.is_empty() {
                self.0
                    .insert(if turn.is_some() { self.0.len() } else { lane_place }, (lane, tasks));
            }
            if let Some(turn) = turn {
                room.take(turn.demand);
                return Some(turn);
            }
        }
    }
}

#[derive(Default)]
struct Queue {
    rotation: Rotation,
    room: Room,
    /// The hook of the turn that each thread took last.
    running: Vec<Stop>,
    closed: bool,
}

#[derive(Default)]
pub struct Scheduler {
    queue: Mutex<Queue>,
    changed: Condvar,
    threads: Mutex<Vec<JoinHandle<()>>>,
}

impl Scheduler {
    pub fn start(threads: usize, memory_budget: u64) -> io::Result<Arc<Self>> {
        let scheduler = Arc::new(Self::default());
        scheduler.queue.lock().running.resize_with(threads, Stop::default);
        scheduler.queue.lock().room =
            Room { memory_budget, memory_held: 0, threads: (threads - 1).max(1) };
        for index in 0..threads {
            let shared = scheduler.clone();
            let thread = thread::Builder::new().name(format!("tile-{index}"));
            scheduler.threads.lock().push(thread.spawn(move || shared.take_turns(index))?);
        }
        Ok(scheduler)
    }

    pub fn check_memory(&self, demand: Demand) -> Result<(), Refusal> {
        let [needed, budget] = [demand.memory, self.queue.lock().room.memory_budget].map(ByteSize);
        if needed <= budget {
            return Ok(());
        }
        let detail = format!(
            "This may need {needed} of memory, and the budget is {budget}. Send a smaller problem, or have --memory-budget raised."
        );
        Err(Refusal::general(Reason::TooLarge, detail))
    }

    /// Calls `work` for each of `tiles` in fair turns, until `stop` is raised.
    pub fn add(
        &self,
        lane: Lane,
        tiles: impl Iterator<Item = usize> + Send + 'static,
        demand: Demand,
        stop: Stop,
        work: impl Fn(usize) + Send + Sync + 'static,
    ) {
        let tiles: Box<dyn Iterator<Item = usize> + Send> = Box::new(tiles);
        let mut queue = self.queue.lock();
        if !queue.closed {
            queue
                .rotation
                .add(lane, Task { tiles: tiles.peekable(), demand, stop, work: Arc::new(work) });
            self.changed.notify_all();
        }
    }

    fn take_turns(&self, index: usize) {
        let mut queue = self.queue.lock();
        while !queue.closed {
            let Queue { rotation, room, .. } = &mut *queue;
            match rotation.next_turn(room) {
                Some(Turn { tile, demand, stop, work }) => {
                    queue.running[index] = stop;
                    parking_lot::MutexGuard::unlocked(&mut queue, move || work(tile));
                    queue.room.release(demand);
                    self.changed.notify_all();
                }
                None => self.changed.wait(&mut queue),
            }
        }
    }

    /// Interrupts the turns in progress, drops the rest, and waits a little for the threads.
    pub fn close(&self) {
        let mut queue = self.queue.lock();
        queue.closed = true;
        queue.rotation = Rotation::default();
        queue.running.iter().for_each(Stop::raise);
        drop(queue);
        self.changed.notify_all();
        // One large factorisation can outlast this. It stores nothing once it has been stopped.
        let deadline = Instant::now() + CLOSING_PATIENCE;
        while Instant::now() < deadline && !self.threads.lock().iter().all(JoinHandle::is_finished)
        {
            thread::sleep(Duration::from_millis(2));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tasks are told apart by their tile numbers.
    fn add(rotation: &mut Rotation, owner: &str, tiles: std::ops::Range<usize>) -> Stop {
        add_with(rotation, owner, tiles, Demand::default())
    }

    fn add_with(
        rotation: &mut Rotation,
        owner: &str,
        tiles: std::ops::Range<usize>,
        demand: Demand,
    ) -> Stop {
        let tiles: Box<dyn Iterator<Item = usize> + Send> = Box::new(tiles);
        let stop = Stop::default();
        let task =
            Task { tiles: tiles.peekable(), demand, stop: stop.clone(), work: Arc::new(|_| ()) };
        rotation.add(Lane::Jobs(owner.into()), task);
        stop
    }

    fn turns(rotation: &mut Rotation, count: usize) -> Vec<usize> {
        turns_in(&mut Room::default(), rotation, count)
    }

    fn turns_in(room: &mut Room, rotation: &mut Rotation, count: usize) -> Vec<usize> {
        std::iter::from_fn(|| rotation.next_turn(room)).take(count).map(|turn| turn.tile).collect()
    }

    #[test]
    fn long_turns_leave_a_thread_free() {
        let (mut rotation, mut room) =
            (Rotation::default(), Room { threads: 1, ..Room::default() });
        let long = Demand { memory: 0, is_long: true };
        add_with(&mut rotation, "first", 100..101, long);
        add_with(&mut rotation, "second", 200..201, long);
        add(&mut rotation, "third", 0..2);
        assert_eq!(turns_in(&mut room, &mut rotation, 9), [100, 0, 1]);
        room.release(long);
        assert_eq!(turns_in(&mut room, &mut rotation, 9), [200]);
    }

    #[test]
    fn a_turn_that_waits_for_memory_is_not_overtaken_by_others_that_need_some() {
        let (mut rotation, mut room) =
            (Rotation::default(), Room { memory_budget: 10, ..Room::default() });
        let [small, large] = [3, 9].map(|memory| Demand { memory, is_long: false });
        add_with(&mut rotation, "first", 100..199, small);
        add_with(&mut rotation, "second", 200..201, large);
        add(&mut rotation, "third", 0..2);
        assert_eq!(turns_in(&mut room, &mut rotation, 9), [100, 0, 1]);
        room.release(small);
        assert_eq!(turns_in(&mut room, &mut rotation, 9), [200]);
        room.release(large);
        assert_eq!(turns_in(&mut room, &mut rotation, 9), [101, 102, 103]);
    }

    #[test]
    fn owners_share_equally_however_many_jobs_each_has() {
        let mut rotation = Rotation::default();
        for first in [300, 200, 100] {
            add(&mut rotation, "busy", first..first + 50);
        }
        add(&mut rotation, "modest", 0..50);
        assert_eq!(turns(&mut rotation, 8), [100, 0, 200, 1, 300, 2, 101, 3]);
    }

    #[test]
    fn a_small_job_overtakes_its_owners_large_ones() {
        let mut rotation = Rotation::default();
        add(&mut rotation, "owner", 100..199);
        assert_eq!(turns(&mut rotation, 2), [100, 101]);
        add(&mut rotation, "owner", 0..2);
        assert_eq!(turns(&mut rotation, 5), [0, 102, 1, 103, 104]);
    }

    #[test]
    fn a_stopped_task_gets_no_turn_and_costs_its_owner_none() {
        let mut rotation = Rotation::default();
        add(&mut rotation, "first", 0..2);
        add(&mut rotation, "first", 100..199).raise();
        add(&mut rotation, "second", 10..12);
        assert_eq!(turns(&mut rotation, 99), [0, 10, 1, 11]);
    }
}
