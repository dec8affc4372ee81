//! Whether an owner's shares of the queue and of the disk have room for more.

use std::collections::HashMap;

use bytesize::ByteSize;

use super::{Job, Jobs, ServiceError};

/// An owner's unfinished jobs.
#[derive(Clone, Copy, Default)]
pub(super) struct Backlog {
    pub jobs: u64,
    /// What they will still store.
    pub bytes: u64,
}

impl Jobs {
    pub(super) fn backlogs(&self) -> HashMap<String, Backlog> {
        let mut backlogs = HashMap::<String, Backlog>::new();
        for run in self.runs.lock().values() {
            let job = run.job.borrow();
            let backlog = backlogs.entry(job.owner.clone()).or_default();
            backlog.jobs += u64::from(!job.state.has_ended());
            backlog.bytes += job.bytes_to_come();
        }
        backlogs
    }

    /// For one more job, and so many more bytes. Hold the writer from here until they are counted.
    pub(super) fn admit(&self, owner: &str, bytes_needed: u64) -> Result<(), ServiceError> {
        let backlogs = self.backlogs();
        let own = backlogs.get(owner).copied().unwrap_or_default();
        let waiting: u64 = backlogs.values().map(|backlog| backlog.jobs).sum();
        if !self.limits.queue().allows(own.jobs + 1, waiting - own.jobs) {
            return Err(ServiceError::Busy(format!(
                "{waiting} jobs are waiting, {} of them yours, which is your share of the limit of {}. Try again when one has ended.",
                own.jobs, self.limits.waiting_jobs
            )));
        }
        self.admit_bytes(owner, bytes_needed)
    }

    pub(super) fn admit_bytes(&self, owner: &str, bytes_needed: u64) -> Result<(), ServiceError> {
        let backlogs = self.backlogs();
        let own = backlogs.get(owner).copied().unwrap_or_default();
        let to_come: u64 = backlogs.values().map(|backlog| backlog.bytes).sum();
        let claimed = self.store.read().bytes_used()? + to_come + self.incoming.total();
        let disk = self.limits.disk();
        // Adding up an owner's jobs takes time, and is needless if it would fit were all theirs.
        if disk.allows(claimed + bytes_needed, 0) {
            return Ok(());
        }
        let stored = self.store.read().bytes_by_owner()?.remove(owner).unwrap_or(0);
        let own = claimed.min(stored + own.bytes + self.incoming.of(owner));
        if disk.allows(own + bytes_needed, claimed - own) {
            return Ok(());
        }

        let advice = self.advice(owner, bytes_needed)?;
        let is_full = claimed + bytes_needed > disk.total;
        let rest = if is_full { "" } else { " What would be left is too little for the others." };
        let [needed, claimed, own, arriving, budget] =
            [bytes_needed, claimed, own, self.incoming.total(), disk.total].map(ByteSize);
        Err(ServiceError::OverBudget(format!(
            "This job needs {needed}, and {claimed} of the disk budget of {budget} is taken: {own} is yours, and {arriving} is uploads still arriving.{rest} {advice}"
        )))
    }

    fn advice(&self, owner: &str, bytes_needed: u64) -> Result<String, ServiceError> {
        // A resubmitted job shares its tiles, which go only with the last of the jobs that have them.
        let describe = |sharers: &[Job]| -> Result<String, ServiceError> {
            let inputs: u64 = sharers.iter().map(Job::input_bytes).sum();
            let saved = self.store.read().saved_bytes(sharers[0].keys)?;
            let cells =
                sharers[0].bytes_stored().saturating_sub(saved) + sharers[0].bytes_to_come();
            let size = ByteSize(cells + sharers[0].trial_bytes + inputs);
            let ids: Vec<_> = sharers.iter().map(|job| job.id.as_str()).collect();
            Ok(format!("{} ({size}, owned by {})", ids.join(" together with "), sharers[0].owner))
        };
        let largest = self.store.read().largest_jobs(owner)?;
        let has_own = largest.first().is_some_and(|job| job.owner == owner);
        let remedy = if has_own { "Free some" } else { "Ask an admin or the owners to free some" };
        let largest: Vec<_> = largest
            .chunk_by(|a, b| a.keys.grid == b.keys.grid)
            .map(describe)
            .collect::<Result<_, _>>()?;
        Ok(if bytes_needed > self.limits.disk().largest_share() || largest.is_empty() {
            "Ask for less, or have --disk-budget raised.".to_owned()
        } else {
            format!("{remedy} with DELETE /jobs/{{id}}. The largest are {}.", largest.join(", "))
        })
    }
}
