//! Single points: a bounded cache in front of a rayon pool of their own.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use dashmap::{DashMap, Entry};
use futures_util::FutureExt;
use futures_util::future::Shared;
use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tokio::sync::oneshot;

use super::{Limits, Metrics, ServiceError};
use crate::formats::point_json;
use crate::grid::Stop;
use crate::models::{Halt, Reason, Refusal, Request};

const MAX_COST: Duration = Duration::from_secs(1);

/// Entered in the cache before it is computed, so that identical requests share the work.
type Pending = Shared<oneshot::Receiver<Result<Bytes, Halt>>>;

pub struct Answer {
    pub json: Bytes,
    /// Whether another request paid for it.
    pub cached: bool,
}

pub struct Points {
    cache: DashMap<Arc<str>, Pending>,
    /// Oldest first. A popular point is computed again once for each turnover of the cache.
    order: Mutex<VecDeque<Arc<str>>>,
    capacity: usize,
    pool: ThreadPool,
    metrics: Arc<Metrics>,
}

impl Points {
    pub(super) fn new(limits: &Limits, metrics: Arc<Metrics>) -> io::Result<Self> {
        let pool = ThreadPoolBuilder::new().num_threads(limits.threads);
        let pool =
            pool.thread_name(|index| format!("point-{index}")).build().map_err(io::Error::other)?;
        let capacity = limits.cache_entries;
        Ok(Self { cache: DashMap::new(), order: Mutex::default(), capacity, pool, metrics })
    }

    pub async fn solve(&self, request: Request) -> Result<Answer, ServiceError> {
        if request.cost() > MAX_COST {
            let detail = "This point is too costly to wait for. POST the same request to /jobs.";
            return Err(Refusal::general(Reason::TooCostly, detail).into());
        }
        let key: Arc<str> = format!("{}{}", request.model.name, request.params()).into();
        let (pending, sender) = match self.cache.entry(key.clone()) {
            Entry::Occupied(entry) => (entry.get().clone(), None),
            Entry::Vacant(entry) => {
                let (sender, receiver) = oneshot::channel();
                (entry.insert(receiver.shared()).clone(), Some(sender))
            }
        };
        let cached = sender.is_none();
        if let Some(sender) = sender {
            self.metrics.cache_misses.inc();
            self.pool.spawn(move || {
                let columns = request.compute(0, &Stop::default());
                // Nobody is listening if the entry was evicted and its callers have left.
                let _ = sender.send(columns.map(|columns| point_json(&request, &columns).into()));
            });
            self.make_room_for(key);
        } else {
            self.metrics.cache_hits.inc();
        }
        let json = pending.await.unwrap_or(Err(Halt::Stopped))?;
        Ok(Answer { json, cached })
    }

    fn make_room_for(&self, key: Arc<str>) {
        let mut order = self.order.lock();
        order.push_back(key);
        if order.len() > self.capacity
            && let Some(oldest) = order.pop_front()
        {
            drop(order);
            self.cache.remove(&oldest);
        }
    }

    pub fn cached(&self) -> usize {
        self.cache.len()
    }
}
