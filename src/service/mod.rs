//! The point cache, the job lifecycle, the scheduler and the store, with no knowledge of HTTP.
//!
//! Which thread does what:
//! - Tokio's threads only wait. They call the store through [`Errand::briefly`].
//! - `work` threads take the turns that the [`rotation`] deals: all computing, reading of files and
//!   encoding of results. `clock` has the cores dealt anew as time passes.
//! - `housekeeping` expires jobs and retries what a full disk held back.

mod admission;
mod data_dir;
mod direct;
mod disk;
mod errand;
mod error;
mod housekeeping;
mod inputs;
mod job;
mod jobs;
mod ledger;
mod metrics;
mod pace;
mod points;
mod results;
pub mod rotation;
mod run;
mod scheduler;
mod sending;
mod shares;
mod store;
pub mod task;
mod uploads;
mod usage;
mod work;

use std::sync::Arc;
use std::time::Duration;

pub use data_dir::DataDir;
pub use errand::Errand;
pub use error::{OpenError, ServiceError, StoreError};
pub use job::{Failure, FailureCode, Job, Progress, State, Trials};
pub use jobs::{Filter, Jobs, Page, Submission};
pub use metrics::Metrics;
pub use points::Answer;
pub use shares::{Capacity, Hold, Shares};
pub use store::packing;
pub use uploads::{Attendance, PartFile, Received, Upload};
pub use usage::Usage;

use crate::catalogue::Catalogue;
use direct::Direct;
use housekeeping::Housekeeping;
use points::Points;
use scheduler::Scheduler;
use sending::Sending;
use store::Store;

#[derive(Clone, Debug)]
pub struct Limits {
    pub threads: usize,
    pub cache_entries: usize,
    /// Jobs that are queued or running.
    pub waiting_jobs: usize,
    pub disk_bytes: u64,
    /// What the solves in progress may hold together.
    pub memory_bytes: u64,
    /// With the files that they hold open.
    pub connections: u64,
    /// Whether there may be several owners, so that each must leave room for the rest.
    pub is_shared: bool,
    /// How long the work for one answer of `/solve` or `/grid` may run, over all cores.
    pub patience: Duration,
    /// How long an ended job is kept; `None` keeps it for ever.
    pub expire_after: Option<Duration>,
}

/// For request bodies that are in memory, of which each is at most 4 MiB.
const BODY_BYTES: u64 = 256 << 20;

impl Limits {
    fn capacity(&self, total: u64) -> Capacity {
        Capacity { total, is_shared: self.is_shared }
    }

    fn queue(&self) -> Capacity {
        self.capacity(self.waiting_jobs as u64)
    }

    fn disk(&self) -> Capacity {
        self.capacity(self.disk_bytes)
    }
}

pub struct Service {
    pub limits: Limits,
    pub connections: Arc<Shares>,
    pub bodies: Arc<Shares>,
    pub sending: Sending,
    pub catalogue: Catalogue,
    pub points: Arc<Points>,
    pub direct: Direct,
    pub jobs: Arc<Jobs>,
    pub metrics: Arc<Metrics>,
    scheduler: Arc<Scheduler>,
    housekeeping: Housekeeping,
}

impl Service {
    /// Opens the store and resumes its unfinished jobs.
    pub fn open(
        directory: DataDir,
        catalogue: Catalogue,
        limits: &Limits,
    ) -> Result<Self, OpenError> {
        let metrics = Arc::new(Metrics::default());
        let spool_directory = directory.path().to_owned();
        let store = Store::open(directory)?;
        let scheduler = Scheduler::start(limits.threads, limits.capacity(limits.memory_bytes))?;
        let [connections, bodies] =
            [limits.connections, BODY_BYTES].map(|total| Shares::new(limits.capacity(total)));
        let points = Points::new(limits.cache_entries, metrics.clone());
        let sending = Sending::new();
        let direct =
            Direct::new(spool_directory, sending.clone(), connections.clone(), metrics.clone());
        let jobs = Arc::new(Jobs::new(store, scheduler.clone(), limits.clone(), metrics.clone()));
        jobs.remove_stray_inputs()?;
        jobs.resume(catalogue)?;
        let housekeeping = Housekeeping::start(jobs.clone())?;
        let limits = limits.clone();
        Ok(Self {
            limits,
            connections,
            bodies,
            sending,
            catalogue,
            points,
            direct,
            jobs,
            metrics,
            scheduler,
            housekeeping,
        })
    }

    pub fn errand(&self, owner: &Arc<str>) -> Errand {
        Errand::new(&self.scheduler, owner)
    }

    /// Stops all work. Unfinished jobs stay so in the store, and resume at the next start.
    pub fn close(&self) {
        self.jobs.closing.raise();
        self.scheduler.close();
        self.housekeeping.close();
    }

    /// The current metrics in the OpenMetrics text format. It reads the store.
    pub fn report(&self) -> Result<String, ServiceError> {
        self.metrics.cache_entries.set(self.points.cached() as i64);
        self.jobs.measure()?;
        Ok(self.metrics.encode())
    }
}
