//! The memory that reading takes, which a compressed file or a header can make far more than the
//! file's size. Readers claim it as they go, and those claims are also where they can be stopped.

use std::cell::Cell;

use super::{Read, unreadable};
use crate::grid::Stop;

/// At their peaks, when a list that has grown is copied into its final form.
pub(super) const DENSE_ENTRY_BYTES: usize = 16;
pub(super) const SPARSE_ENTRY_BYTES: usize = 40;
/// A frame's column, with the copies of its name.
pub(super) const COLUMN_BYTES: usize = 200;
pub(super) const EDGE_BYTES: usize = 64;
/// Besides the name itself.
pub(super) const NODE_BYTES: usize = 100;

thread_local! {
    static CLAIMED: Cell<u64> = const { Cell::new(0) };
    static ALLOWED: Cell<u64> = const { Cell::new(u64::MAX) };
}

/// What `reading` gives, and the bytes that it claimed. If those are more than `allowed`, it was cut
/// short before it took them, and its error means nothing.
pub fn metered<T>(allowed: u64, reading: impl FnOnce() -> T) -> (T, u64) {
    struct Unmeter;

    impl Drop for Unmeter {
        fn drop(&mut self) {
            ALLOWED.set(u64::MAX);
        }
    }

    let _even_after_a_panic = Unmeter;
    CLAIMED.set(0);
    ALLOWED.set(allowed);
    (reading(), CLAIMED.get())
}

#[inline]
pub(super) fn claim(bytes: usize) -> Read<()> {
    CLAIMED.set(CLAIMED.get().saturating_add(bytes as u64));
    if CLAIMED.get() > ALLOWED.get() || Stop::of_this_thread(Stop::check).is_err() {
        return Err(unreadable("Reading it was cut short."));
    }
    Ok(())
}

/// For a long loop that takes no more memory.
#[inline]
pub(super) fn go_on() -> Read<()> {
    claim(0)
}
