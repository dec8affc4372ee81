//! The results that are held while they are sent, which lasts as long as their reader likes.

use std::sync::Arc;

use super::{Capacity, Hold, Job, ServiceError, Shares};

const BYTES_PER_OWNER: u64 = 1 << 30;

#[derive(Clone)]
pub struct Sending(pub(super) Arc<Shares>);

impl Sending {
    pub(super) fn new() -> Self {
        Self(Shares::new(Capacity::UNLIMITED))
    }

    pub(super) fn hold(&self, owner: &Arc<str>, bytes: u64) -> Result<Hold, ServiceError> {
        let mut hold = self.0.hold(owner);
        if hold.grow_to(bytes) && self.0.of(owner) <= BYTES_PER_OWNER {
            return Ok(hold);
        }
        let detail = "The results that are being sent to you would hold over 1 GiB. Finish reading \
                      them. For a grid, ask for fewer fields, or POST the same request to /jobs.";
        Err(ServiceError::Busy(detail.into()))
    }

    /// An upload's result is in memory as a whole.
    pub fn hold_report(&self, owner: &Arc<str>, job: &Job) -> Result<Hold, ServiceError> {
        self.hold(owner, job.bytes_stored())
    }
}
