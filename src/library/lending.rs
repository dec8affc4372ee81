//! The cores that tools borrow: the threads of rayon's current pool, less one for each tool at work.

use std::collections::BTreeMap;
use std::sync::Arc;

use parking_lot::Mutex;

use crate::numerics::cores::Spare;

struct Lender {
    running: usize,
    /// By the pool's size, since a pool has no name. Pools of one size share their cores.
    spares: BTreeMap<usize, Arc<Spare>>,
}

static LENDER: Mutex<Lender> = Mutex::new(Lender { running: 0, spares: BTreeMap::new() });

impl Lender {
    fn count(&mut self, running: usize) {
        self.running = running;
        self.spares.iter().for_each(|(cores, spare)| spare.set_idle(cores.saturating_sub(running)));
    }
}

/// It is counted until it is dropped, even by a panic.
struct Running(Arc<Spare>);

impl Running {
    fn among(cores: usize) -> Self {
        let lender = &mut *LENDER.lock();
        let spare = lender.spares.entry(cores).or_insert_with(|| Spare::among(cores)).clone();
        lender.count(lender.running + 1);
        Self(spare)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let lender = &mut *LENDER.lock();
        lender.count(lender.running - 1);
    }
}

pub fn with_idle_cores<T>(work: impl FnOnce() -> T) -> T {
    Running::among(rayon::current_num_threads()).0.lend_to(work)
}
