//! Who holds what.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Service, ServiceError};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Usage {
    /// Queued or running.
    pub waiting_jobs: u64,
    /// With unfinished jobs at their full size, and `arriving_bytes`.
    pub disk_bytes: u64,
    pub arriving_bytes: u64,
    pub memory_bytes: u64,
    /// Answers of `/grid` and results of uploads that are being sent.
    pub sending_bytes: u64,
    pub connections: u64,
    /// Since the server started.
    pub cpu_seconds: f64,
}

impl Service {
    /// Of every owner who has any. It reads the store.
    pub fn usages(&self) -> Result<BTreeMap<String, Usage>, ServiceError> {
        let mut all = BTreeMap::<String, Usage>::new();
        let mut record = |owner: &str, change: &dyn Fn(&mut Usage)| {
            change(all.entry(owner.to_owned()).or_default());
        };
        let stored = self.jobs.store.read().bytes_by_owner()?;
        for (owner, bytes) in stored {
            record(&owner, &|usage| usage.disk_bytes += bytes);
        }
        for (owner, backlog) in self.jobs.backlogs() {
            record(&owner, &|usage| {
                usage.waiting_jobs = backlog.jobs;
                usage.disk_bytes += backlog.bytes;
            });
        }
        for (owner, bytes) in self.jobs.incoming.by_owner() {
            record(&owner, &|usage| {
                usage.arriving_bytes = bytes;
                usage.disk_bytes += bytes;
            });
        }
        for (owner, used) in self.scheduler.uses() {
            record(&owner, &|usage| {
                usage.memory_bytes = used.memory;
                usage.cpu_seconds = used.time.as_millis() as f64 / 1e3;
            });
        }
        for (owner, bytes) in self.bodies.by_owner() {
            record(&owner, &|usage| usage.memory_bytes += bytes);
        }
        for (owner, bytes) in self.sending.0.by_owner() {
            record(&owner, &|usage| usage.sending_bytes = bytes);
        }
        for (owner, count) in self.connections.by_owner() {
            record(&owner, &|usage| usage.connections = count);
        }
        Ok(all)
    }
}
