//! Fair sharing of the tile threads: among lanes first, then among each lane's tasks.
//!
//! A turn is one tile, and tiles cost about the same, so plain rotation is fair.

use std::collections::VecDeque;
use std::io;
use std::iter::Peekable;
use std::sync::Arc;
use std::thread::{self, JoinHandle};

use parking_lot::{Condvar, Mutex};

use crate::grid::Stop;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lane {
    /// An owner's jobs.
    Jobs(String),
    /// The grids that an owner is waiting for, which need not queue behind that owner's jobs.
    Direct(String),
}

type Work = Arc<dyn Fn(usize) + Send + Sync>;

struct Task {
    tiles: Peekable<Box<dyn Iterator<Item = usize> + Send>>,
    stop: Stop,
    work: Work,
}

struct Turn {
    tile: usize,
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

    fn next_turn(&mut self) -> Option<Turn> {
        while let Some((lane, mut tasks)) = self.0.pop_front() {
            while let Some(mut task) = tasks.pop_front() {
                let Some(tile) = task.stop.check().ok().and_then(|()| task.tiles.next()) else {
                    continue;
                };
                let turn = Turn { tile, stop: task.stop.clone(), work: task.work.clone() };
                if task.tiles.peek().is_some() {
                    tasks.push_back(task);
                }
                if !tasks.is_empty() {
                    self.0.push_back((lane, tasks));
                }
                return Some(turn);
            }
        }
        None
    }
}

#[derive(Default)]
struct Queue {
    rotation: Rotation,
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
    pub fn start(threads: usize) -> io::Result<Arc<Self>> {
        let scheduler = Arc::new(Self::default());
        scheduler.queue.lock().running.resize_with(threads, Stop::default);
        for index in 0..threads {
            let shared = scheduler.clone();
            let thread = thread::Builder::new().name(format!("tile-{index}"));
            scheduler.threads.lock().push(thread.spawn(move || shared.take_turns(index))?);
        }
        Ok(scheduler)
    }

    /// Calls `work` for each of `tiles` in fair turns, until `stop` is raised.
    pub fn add(
        &self,
        lane: Lane,
        tiles: impl Iterator<Item = usize> + Send + 'static,
        stop: Stop,
        work: impl Fn(usize) + Send + Sync + 'static,
    ) {
        let tiles: Box<dyn Iterator<Item = usize> + Send> = Box::new(tiles);
        let mut queue = self.queue.lock();
        if !queue.closed {
            queue.rotation.add(lane, Task { tiles: tiles.peekable(), stop, work: Arc::new(work) });
            self.changed.notify_all();
        }
    }

    fn take_turns(&self, index: usize) {
        let mut queue = self.queue.lock();
        while !queue.closed {
            match queue.rotation.next_turn() {
                Some(Turn { tile, stop, work }) => {
                    queue.running[index] = stop;
                    parking_lot::MutexGuard::unlocked(&mut queue, move || work(tile));
                }
                None => self.changed.wait(&mut queue),
            }
        }
    }

    /// Interrupts the turns in progress, drops the rest, and waits for the threads.
    pub fn close(&self) {
        let mut queue = self.queue.lock();
        queue.closed = true;
        queue.rotation = Rotation::default();
        queue.running.iter().for_each(Stop::raise);
        drop(queue);
        self.changed.notify_all();
        for thread in self.threads.lock().drain(..) {
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tasks are told apart by their tile numbers.
    fn add(rotation: &mut Rotation, owner: &str, tiles: std::ops::Range<usize>) -> Stop {
        let tiles: Box<dyn Iterator<Item = usize> + Send> = Box::new(tiles);
        let stop = Stop::default();
        let task = Task { tiles: tiles.peekable(), stop: stop.clone(), work: Arc::new(|_| ()) };
        rotation.add(Lane::Jobs(owner.into()), task);
        stop
    }

    fn turns(rotation: &mut Rotation, count: usize) -> Vec<usize> {
        std::iter::from_fn(|| rotation.next_turn()).take(count).map(|turn| turn.tile).collect()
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
