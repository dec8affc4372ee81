//! Work that no request waits for: expiry, and whatever a crash or a full disk left undone.

use std::io;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use parking_lot::{Mutex, MutexGuard};

use super::error::StoreError;
use super::store::Writer;
use super::{Jobs, ServiceError};

const PERIOD: Duration = Duration::from_secs(1);

pub struct Housekeeping(Mutex<Option<JoinHandle<()>>>);

impl Housekeeping {
    pub fn start(jobs: Arc<Jobs>) -> io::Result<Self> {
        let thread = thread::Builder::new().name("housekeeping".into()).spawn(move || {
            let mut was_failing = false;
            while jobs.closing.check().is_ok() {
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
                tracing::info!(job = job.id, "expired");
            }
        }
        Ok(self.reclaim()?)
    }

    /// Frees the space of deleted jobs in small steps, letting others write in between.
    pub(super) fn reclaim(&self) -> Result<(), StoreError> {
        for step in [Writer::sweep, Writer::shrink] {
            let mut again = true;
            while again && self.closing.check().is_ok() {
                let mut writer = self.store.write();
                again = step(&mut writer)?;
                MutexGuard::unlock_fair(writer);
            }
        }
        Ok(())
    }
}
