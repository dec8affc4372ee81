//! A share of a grid's turns: taking them on threads, and what they leave for another process.

use std::num::NonZeroUsize;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use parking_lot::Mutex;
use phaseline::Stop;
use phaseline::catalogue::{Batch, Halt, Pieces, Progressing};
use phaseline::grid::Columns;

pub fn every_core() -> usize {
    thread::available_parallelism().map_or(1, NonZeroUsize::get)
}

/// Takes the turns at these places in the order, by default on every core. Rayon's threads would be
/// missing in a process that Python has forked, so these last only for the call.
pub fn take_turns(
    work: &Progressing,
    places: Range<usize>,
    threads: Option<usize>,
    stop: &Stop,
    keep: impl Fn(usize, Columns) + Sync,
) -> Result<(), Halt> {
    let (all, left, done) = (places.len(), Mutex::new(places), AtomicUsize::new(0));
    // A trial's solver reports its own progress, which is none of the whole.
    let muted = stop.stage(0.0, 0.0);
    let next = || left.lock().next();
    let take_all = || {
        while let Some(place) = next() {
            let finished = work.take_turn(work.turn_at(place), &muted);
            // After a failure, the other threads need not go on.
            if let Some((tile, columns)) = finished.inspect_err(|_| *left.lock() = 0..0)? {
                keep(tile, columns);
            }
            stop.advance_to((1 + done.fetch_add(1, Ordering::Relaxed)) as f64 / all as f64);
        }
        Ok(())
    };
    let threads = if all > 1 { threads.unwrap_or_else(every_core).min(all) } else { 1 };
    thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(take_all)).collect();
        let own = take_all();
        others
            .into_iter()
            .try_for_each(|other| other.join().expect("a turn catches panics"))
            .and(own)
    })
}

/// As bytes, it is a line of JSON with the first three, and then the last.
#[derive(Default)]
pub struct Share {
    pub tiles: Vec<usize>,
    pub pieces: Vec<Pieces>,
    /// If each trial is asked for.
    pub trials: Vec<Batch>,
    /// Of those tiles, end to end.
    pub columns: Vec<u8>,
}

impl Share {
    pub fn into_bytes(self) -> Vec<u8> {
        let line = serde_json::to_vec(&(self.tiles, self.pieces, self.trials)).expect("plain JSON");
        [&line[..], b"\n", &self.columns].concat()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let end = bytes.iter().position(|&byte| byte == b'\n')?;
        let (tiles, pieces, trials) = serde_json::from_slice(&bytes[..end]).ok()?;
        Some(Self { tiles, pieces, trials, columns: bytes[end + 1..].into() })
    }
}
