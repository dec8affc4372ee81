//! Borrowing idle cores, and giving them back.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Barrier};
use std::thread::{self, ThreadId};

use phaseline::numerics::cores::{self, Spare};

/// Which thread took each of 200 pieces. The first `together` wait for one another, so they end
/// only if so many threads take part. `meanwhile` is called while they all wait.
fn takers(spare: &Arc<Spare>, together: usize, meanwhile: impl Fn() + Sync) -> Vec<ThreadId> {
    let barrier = Barrier::new(together);
    let take = |piece| {
        if piece < together {
            if barrier.wait().is_leader() {
                meanwhile();
            }
            barrier.wait();
        }
        thread::yield_now();
        thread::current().id()
    };
    spare.lend_to(|| cores::map(0..200, take))
}

fn count(takers: &[ThreadId]) -> usize {
    takers.iter().collect::<HashSet<_>>().len()
}

#[test]
fn a_solve_takes_the_idle_cores_and_no_more() {
    let spare = Spare::among(4);
    for idle in [3, 0, 1] {
        spare.set_idle(idle);
        assert_eq!(count(&takers(&spare, 1 + idle, || ())), 1 + idle);
    }
}

#[test]
fn a_core_goes_back_when_its_piece_ends() {
    let spare = Spare::among(3);
    let takers = takers(&spare, 3, || spare.set_idle(0));
    assert!(takers[3..].iter().all(|&taker| taker == thread::current().id()));
}

#[test]
fn two_solves_cannot_borrow_the_same_core() {
    let spare = Spare::among(2);
    takers(&spare, 2, || assert_eq!(count(&takers(&spare, 1, || ())), 1));
}

#[test]
fn results_keep_their_order_and_a_panic_loses_no_core() {
    let spare = Spare::among(3);
    let failing = || spare.lend_to(|| cores::each(0..50, |piece| assert!(piece < 10)));
    assert!(catch_unwind(AssertUnwindSafe(failing)).is_err());
    assert_eq!(count(&takers(&spare, 3, || ())), 3);
    let squares = spare.lend_to(|| cores::map(0..1000usize, |piece| piece * piece));
    assert!(squares.into_iter().eq((0..1000).map(|piece| piece * piece)));
}
