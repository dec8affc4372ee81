//! One rule for sharing the queue, the disk, memory and connections among owners.
//!
//! An owner must leave free a sixteenth of what they hold. So one alone can have 94%, and whoever
//! comes next always finds room (the dynamic thresholds of Choudhury and Hahne 1998).

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;

use super::ServiceError;

const HELD_FOR_ONE_LEFT: u64 = 16;

#[derive(Clone, Copy, Debug)]
pub struct Capacity {
    pub total: u64,
    /// If not, there is nobody to leave room for.
    pub is_shared: bool,
}

impl Capacity {
    pub const UNLIMITED: Self = Self { total: u64::MAX, is_shared: false };

    /// Whether an owner may hold `own` in all, beside what the others do.
    pub fn allows(self, own: u64, others: u64) -> bool {
        // Or a limit of one job would admit none.
        let left = if self.is_shared && own > 1 { own.div_ceil(HELD_FOR_ONE_LEFT) } else { 0 };
        own.saturating_add(left).saturating_add(others) <= self.total
    }

    /// What one owner may hold at most.
    pub fn largest_share(self) -> u64 {
        let left = if self.is_shared { self.total.div_ceil(HELD_FOR_ONE_LEFT + 1) } else { 0 };
        (self.total - left).max(self.total.min(1))
    }

    /// Whether so much is no more than the largest share leaves to others.
    pub fn is_small(self, own: u64) -> bool {
        own <= self.total / HELD_FOR_ONE_LEFT
    }
}

/// Who holds how much of something that is refused, and not waited for, when it runs short.
pub struct Shares {
    pub capacity: Capacity,
    held: Mutex<HashMap<Arc<str>, u64>>,
}

/// Gives its amount back when it is dropped.
pub struct Hold {
    shares: Arc<Shares>,
    pub owner: Arc<str>,
    amount: u64,
}

impl Shares {
    pub fn new(capacity: Capacity) -> Arc<Self> {
        Arc::new(Self { capacity, held: Mutex::default() })
    }

    /// Of nothing, as yet.
    pub fn hold(self: &Arc<Self>, owner: &Arc<str>) -> Hold {
        Hold { shares: self.clone(), owner: owner.clone(), amount: 0 }
    }

    /// Where these are the shares of connections: one more, or a file that counts as one.
    pub fn hold_connection(self: &Arc<Self>, owner: &Arc<str>) -> Result<Hold, ServiceError> {
        let mut hold = self.hold(owner);
        if hold.grow_to(1) {
            return Ok(hold);
        }
        Err(ServiceError::Busy(format!(
            "You have {} connections open, which is your share of the {} that this server can hold. Close some, such as event streams.",
            self.of(owner),
            self.capacity.total
        )))
    }

    pub fn of(&self, owner: &str) -> u64 {
        self.held.lock().get(owner).copied().unwrap_or(0)
    }

    pub fn total(&self) -> u64 {
        self.held.lock().values().sum()
    }

    pub fn by_owner(&self) -> HashMap<Arc<str>, u64> {
        self.held.lock().clone()
    }
}

impl Hold {
    pub fn amount(&self) -> u64 {
        self.amount
    }

    /// Returns whether the owner's share has room for that.
    #[must_use]
    pub fn grow_to(&mut self, amount: u64) -> bool {
        let Some(more) = amount.checked_sub(self.amount).filter(|&more| more > 0) else {
            return true;
        };
        let mut held = self.shares.held.lock();
        let own = held.get(&self.owner).copied().unwrap_or(0);
        let is_allowed = self.shares.capacity.allows(own + more, held.values().sum::<u64>() - own);
        if is_allowed {
            held.insert(self.owner.clone(), own + more);
            self.amount = amount;
        }
        is_allowed
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        if self.amount > 0 {
            let mut held = self.shares.held.lock();
            held.entry(self.owner.clone()).and_modify(|own| *own -= self.amount);
            held.retain(|_, own| *own > 0);
        }
    }
}
