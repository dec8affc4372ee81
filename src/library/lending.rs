//! The cores that tools borrow: the threads of rayon's current pool, less one for each tool at work.

use std::collections::BTreeMap;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::thread;

use parking_lot::Mutex;

use crate::numerics::cores::Spare;

/// As much as the main thread has, on which the command line solves.
const STACK_BYTES: usize = 8 << 20;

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

pub fn with_idle_cores<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let cores = rayon::current_num_threads();
    let lent = move || Running::among(cores).0.lend_to(work);
    if cores == 1 || rayon::current_thread_index().is_none() {
        return lent();
    }
    // A worker that waits for a piece would take up its pool's other jobs, however long they last
    // and whatever locks the caller holds. A plain thread only waits.
    thread::scope(|scope| {
        let own = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, lent);
        own.expect("a thread starts").join().unwrap_or_else(|panic| resume_unwind(panic))
    })
}
