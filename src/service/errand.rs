//! Work that a caller waits for. It takes its turns as its owner's, and ends if the caller leaves.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::{Semaphore, mpsc};

use super::ServiceError;
use super::scheduler::Scheduler;
use super::task::{Kind, Limit, Task};
use crate::catalogue::Halt;
use crate::grid::Stop;
use crate::parameter::{Reason, Refusal};

/// For each owner. The store has one lock, at which others then wait behind only so many.
const CALLS_AT_ONCE: usize = 4;

#[derive(Clone)]
pub struct Errand {
    scheduler: Arc<Scheduler>,
    pub owner: Arc<str>,
    memory: u64,
    limit: Option<Duration>,
}

/// A caller who hangs up drops the future, and the work should end with it.
struct StopOnDrop(Stop);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.raise();
    }
}

fn overdue(limit: Duration) -> ServiceError {
    let detail = format!(
        "This was stopped after {} of computing, which is too costly to wait for. POST the same request to /jobs.",
        humantime::format_duration(limit)
    );
    Refusal::general(Reason::TooCostly, detail).into()
}

impl Errand {
    pub(super) fn new(scheduler: &Arc<Scheduler>, owner: &Arc<str>) -> Self {
        Self { scheduler: scheduler.clone(), owner: owner.clone(), memory: 0, limit: None }
    }

    /// Each turn waits until it can have these bytes, or as many as one owner may.
    pub fn holding(self, memory: u64) -> Self {
        Self { memory: memory.min(self.scheduler.memory.largest_share()), ..self }
    }

    /// For what could be a job instead: it is refused once its turns have run for so long in all.
    pub fn within(self, limit: Duration) -> Self {
        Self { limit: Some(limit), ..self }
    }

    pub(super) fn check_memory(&self, needed: u64) -> Result<(), Refusal> {
        self.scheduler.check_memory(needed)
    }

    /// For a call that waits for the disk and hardly computes. It takes no turn, so that a cancel
    /// gets through whatever its owner is running, and once begun it runs to its end.
    pub async fn briefly<T: Send + 'static>(&self, call: impl FnOnce() -> T + Send + 'static) -> T {
        let fresh = || Arc::new(Semaphore::new(CALLS_AT_ONCE));
        let calls = self.scheduler.calls.entry(self.owner.clone()).or_insert_with(fresh).clone();
        let permit = calls.acquire_owned().await;
        let call = move || {
            let _held_even_if_the_caller_leaves = permit;
            call()
        };
        match tokio::task::spawn_blocking(call).await {
            Ok(value) => value,
            Err(error) if error.is_panic() => std::panic::resume_unwind(error.into_panic()),
            // The runtime is shutting down, and is about to drop this task too.
            Err(_) => std::future::pending().await,
        }
    }

    /// Calls `work` for each of `turns`, on any number of cores, until the first error.
    pub async fn each(
        &self,
        turns: impl Iterator<Item = usize> + Send + 'static,
        work: impl Fn(usize, &Stop) -> Result<(), ServiceError> + Send + Sync + 'static,
    ) -> Result<(), ServiceError> {
        let stop = StopOnDrop(Stop::default());
        // The task holds the senders, so the channel closes when that is over.
        let (errors, mut first_error) = mpsc::unbounded_channel();
        let limit = self.limit.map(|time| {
            let errors = errors.clone();
            Limit { time, on_reaching: Box::new(move || drop(errors.send(overdue(time)))) }
        });
        let work = Arc::new(move |turn, stop: &Stop| {
            let outcome =
                Halt::catch(|| Ok(work(turn, stop))).unwrap_or_else(|halt| Err(halt.into()));
            // Once it is stopped, work fails in many ways that mean nothing.
            if let (Err(error), false) = (outcome, stop.is_raised()) {
                drop(errors.send(error));
                stop.raise();
            }
        });
        let (turns, memory) = (Box::new(turns), self.memory);
        let task = Task { kind: Kind::Errand, turns, memory, stop: stop.0.clone(), work, limit };
        self.scheduler.add(&self.owner, task);
        match first_error.recv().await {
            Some(error) => Err(error),
            None if stop.0.is_raised() => Err(Halt::Stopped.into()),
            None => Ok(()),
        }
    }

    pub async fn once<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, ServiceError> {
        let (work, value) = (Mutex::new(Some(work)), Arc::new(Mutex::new(None)));
        let place = value.clone();
        self.each(0..1, move |_, _| {
            let work = work.lock().take();
            *place.lock() = work.map(|work| work());
            Ok(())
        })
        .await?;
        Ok(value.lock().take().expect("its one turn has ended"))
    }
}
