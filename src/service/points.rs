//! Single points, behind a bounded cache.

use std::collections::VecDeque;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use bytes::Bytes;
use dashmap::{DashMap, Entry};
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, WeakShared};
use parking_lot::Mutex;
use sha2::{Digest, Sha256};

use super::{Errand, Metrics, ServiceError};
use crate::catalogue::{Halt, Progressing, Request};
use crate::parameter::{Reason, Refusal};
use crate::write::point_json;

/// By the estimate, which saves waiting for the clock's limit.
const MAX_COST: Duration = Duration::from_secs(5);

/// The SHA-256 of the model's name and the normalised parameters.
type Key = [u8; 32];
type Computing = BoxFuture<'static, Result<Bytes, Unanswered>>;

/// The errors of a point, which several callers may be waiting for.
#[derive(Clone)]
enum Unanswered {
    Refused(Refusal),
    Halted(Halt),
}

pub struct Answer {
    pub json: Bytes,
    /// Whether another request paid for it.
    pub cached: bool,
}

pub struct Points {
    ready: DashMap<Key, Vec<u8>>,
    /// Of those, oldest first. A popular point is computed again once for each turnover.
    order: Mutex<VecDeque<Key>>,
    capacity: usize,
    /// An owner's identical requests share one computation, which ends when the last has left. Two
    /// owners do not, or one would wait in the other's queue.
    computing: DashMap<(Key, Arc<str>), WeakShared<Computing>>,
    metrics: Arc<Metrics>,
}

/// Forgets a computation, however it ends.
struct Listed {
    points: Arc<Points>,
    name: (Key, Arc<str>),
}

impl Drop for Listed {
    fn drop(&mut self) {
        self.points.computing.remove(&self.name);
    }
}

impl Points {
    pub(super) fn new(capacity: usize, metrics: Arc<Metrics>) -> Arc<Self> {
        let (ready, order, computing) = Default::default();
        Arc::new(Self { ready, order, capacity, computing, metrics })
    }

    pub async fn solve(
        self: &Arc<Self>,
        errand: Errand,
        request: Request,
    ) -> Result<Answer, ServiceError> {
        errand.check_memory(request.memory())?;
        if request.cost() > MAX_COST {
            let detail = "This point is too costly to wait for. POST the same request to /jobs.";
            return Err(Refusal::general(Reason::TooCostly, detail).into());
        }
        let key = Sha256::new_with_prefix(request.model.name).chain_update(request.params().get());
        let key: Key = key.finalize().into();
        if let Some(json) = self.ready.get(&key) {
            self.metrics.cache_hits.inc();
            return Ok(Answer { json: json.clone().into(), cached: true });
        }
        let name = (key, errand.owner.clone());
        let (computing, cached) = {
            let listed = self.computing.entry(name.clone());
            let earlier = match &listed {
                Entry::Occupied(entry) => entry.get().upgrade(),
                Entry::Vacant(_) => None,
            };
            match earlier {
                Some(earlier) => (earlier, true),
                None => {
                    let own = self.clone().compute(name, errand, request).boxed().shared();
                    listed.insert(own.downgrade().expect("it has not been polled"));
                    (own, false)
                }
            }
        };
        if cached { &self.metrics.cache_hits } else { &self.metrics.cache_misses }.inc();
        match computing.await {
            Ok(json) => Ok(Answer { json, cached }),
            Err(Unanswered::Refused(refusal)) => Err(refusal.into()),
            Err(Unanswered::Halted(halt)) => Err(halt.into()),
        }
    }

    async fn compute(
        self: Arc<Self>,
        name: (Key, Arc<str>),
        errand: Errand,
        request: Request,
    ) -> Result<Bytes, Unanswered> {
        let listed = Listed { points: self, name };
        let (errand, point) = (errand.holding(request.memory()), Progressing::new(request));
        let json = Arc::new(OnceLock::new());
        let place = json.clone();
        let computed = errand.each(point.turns(|_| true), move |turn, stop| {
            if let Some((_, columns)) = point.take_turn(turn, stop)? {
                place.get_or_init(|| Bytes::from(point_json(&point.request, &columns)));
            }
            Ok(())
        });
        computed.await.map_err(|error| match error {
            ServiceError::Refused(refusal) => Unanswered::Refused(refusal),
            ServiceError::Halted(halt) => Unanswered::Halted(halt),
            other => unreachable!("a point is not stored or queued: {other}"),
        })?;
        let json = json.get().expect("its last turn has made the cell");
        listed.points.keep(listed.name.0, json);
        Ok(json.clone())
    }

    fn keep(&self, key: Key, json: &[u8]) {
        let mut order = self.order.lock();
        if self.capacity == 0 || self.ready.contains_key(&key) {
            return;
        }
        order.push_back(key);
        let oldest = if order.len() > self.capacity { order.pop_front() } else { None };
        // Taking over the evicted buffer keeps a full cache from fragmenting the heap.
        let evicted = oldest.and_then(|oldest| self.ready.remove(&oldest));
        let mut buffer = evicted.map(|(_, buffer)| buffer).unwrap_or_default();
        buffer.clear();
        buffer.reserve_exact(json.len().next_multiple_of(64));
        buffer.extend_from_slice(json);
        self.ready.insert(key, buffer);
    }

    pub fn cached(&self) -> usize {
        self.ready.len()
    }
}
