//! Whose each connection is, so that nobody can take all of the process's files.
//!
//! A connection is a stranger's until it has sent a request with a caller. From then on it counts
//! towards that caller's share. When files run short, the oldest stranger is closed.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tokio::task::JoinHandle;

use crate::service::{Hold, ServiceError, Shares};

/// Files that owners must leave for strangers: `/health`, the pages, and callers who have just come.
pub const FOR_STRANGERS: u64 = 48;

pub struct Seats {
    owned: Arc<Shares>,
    /// By their order of arrival.
    strangers: Mutex<BTreeMap<u64, Option<JoinHandle<()>>>>,
}

pub struct Seat {
    seats: Arc<Seats>,
    number: u64,
    hold: Mutex<Option<Hold>>,
}

impl Seats {
    pub fn new(owned: Arc<Shares>) -> Arc<Self> {
        Arc::new(Self { owned, strangers: Mutex::default() })
    }

    /// Starts the task that serves a new connection. `number` is above all earlier ones.
    pub async fn seat<F: Future<Output = ()> + Send + 'static>(
        self: &Arc<Self>,
        number: u64,
        converse: impl FnOnce(Arc<Seat>) -> F,
    ) {
        while let Some(oldest) = self.one_too_many() {
            oldest.abort();
            // Its file is closed only once its task has ended.
            drop(oldest.await);
        }
        self.strangers.lock().insert(number, None);
        let seat = Seat { seats: self.clone(), number, hold: Mutex::default() };
        let task = tokio::spawn(converse(Arc::new(seat)));
        self.strangers.lock().entry(number).and_modify(|place| *place = Some(task));
    }

    fn one_too_many(&self) -> Option<JoinHandle<()>> {
        let room = self.owned.capacity.total - self.owned.total() + FOR_STRANGERS;
        let mut strangers = self.strangers.lock();
        if strangers.len() as u64 >= room { strangers.pop_first()?.1 } else { None }
    }
}

impl Seat {
    /// Behind a proxy, one connection may serve one caller after another.
    pub fn give_to(&self, owner: &Arc<str>) -> Result<(), ServiceError> {
        let mut current = self.hold.lock();
        if current.as_ref().is_none_or(|hold| hold.owner != *owner) {
            *current = Some(self.seats.owned.hold_connection(owner)?);
            self.seats.strangers.lock().remove(&self.number);
        }
        Ok(())
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.seats.strangers.lock().remove(&self.number);
    }
}
