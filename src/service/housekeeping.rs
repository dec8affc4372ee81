//! Work that no request waits for: expiry, and whatever a crash or a full disk left undone.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime};

use parking_lot::{Mutex, MutexGuard};

use super::error::StoreError;
use super::store::Writer;
use super::{Job, Jobs, ServiceError};

const PERIOD: Duration = Duration::from_secs(1);

pub struct Housekeeping(Mutex<Option<JoinHandle<()>>>);

impl Housekeeping {
    pub fn start(jobs: Arc<Jobs>) -> io::Result<Self> {
        let thread = thread::Builder::new().name("housekeeping".into()).spawn(move || {
            let mut was_failing = false;
            while !jobs.closing.is_raised() {
                let outcome = jobs.tidy();
                if let (Err(error), false) = (&outcome, was_failing) {
                    tracing::warn!(%error, "housekeeping failed, and will keep trying");
                }
                was_failing = outcome.is_err();
                thread::park_timeout(PERIOD);
            }
            if let Err(error) = jobs.save_endings(&mut jobs.store.write()) {
                tracing::warn!(%error, "jobs whose ending is not stored will resume at the next start");
            }
        })?;
        Ok(Self(Mutex::new(Some(thread))))
    }

    /// Call once the jobs' `closing` is raised.
    pub fn close(&self) {
        if let Some(thread) = self.0.lock().take() {
            thread.thread().unpark();
            // A panic there has been reported already.
            let _ = thread.join();
        }
    }
}

impl Jobs {
    fn tidy(&self) -> Result<(), ServiceError> {
        self.save_endings(&mut self.store.write())?;
        if let Some(oldest) =
            self.limits.expire_after.and_then(|age| SystemTime::now().checked_sub(age))
        {
            let expired = self.store.read().jobs_ended_before(oldest)?;
            for job in expired {
                self.store.write().delete_job(&job)?;
                self.remove_inputs(&job.id);
                tracing::info!(job = job.id, "expired");
            }
        }
        self.in_steps(Duration::MAX, |writer| writer.sweep(None))?;
        self.store.write().empty_log_of_secrets()?;
        Ok(self.in_steps(PERIOD * 10, Writer::shrink)?)
    }

    /// Frees a deleted job's share of the budget. Shortening the file can mean moving other
    /// jobs' pages, so whatever of that takes long is left to the next round.
    pub(super) fn reclaim(&self, job: &Job) -> Result<(), StoreError> {
        self.in_steps(Duration::MAX, |writer| writer.sweep(Some(job.keys.grid)))?;
        self.store.write().empty_log_of_secrets()?;
        let patience = Duration::from_micros(job.bytes_stored() / 10).min(PERIOD);
        self.in_steps(patience, Writer::shrink)
    }

    /// Repeats a small step while it asks for that and patience lasts, letting others write in between.
    pub(super) fn in_steps(
        &self,
        patience: Duration,
        step: impl Fn(&mut Writer) -> rusqlite::Result<bool>,
    ) -> Result<(), StoreError> {
        let (started, mut again) = (Instant::now(), true);
        while again && !self.closing.is_raised() && started.elapsed() <= patience {
            let mut writer = self.store.write();
            again = step(&mut writer)?;
            MutexGuard::unlock_fair(writer);
        }
        Ok(())
    }
}
