//! Sharing one large solve with cores that are idle.
//!
//! Work is cut into pieces by its size alone, and each piece has its own result. So which thread
//! takes a piece, and how many threads there are, changes no bit.
//!
//! A borrowed core goes back when its piece ends. So a piece lasts some milliseconds at most, and
//! never polls a `Stop`.

use std::cell::{OnceCell, RefCell};
use std::convert::Infallible;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// In operations on numbers: about a tenth of a millisecond, which is ten times a thread's waking.
const PIECE_WORK: usize = 1 << 18;

/// The cores that solves may borrow between them.
#[derive(Debug)]
pub struct Spare {
    most: usize,
    idle: AtomicUsize,
    borrowed: AtomicUsize,
}

impl Spare {
    /// All but one of so many cores, since a solve has its own.
    pub fn among(cores: usize) -> Arc<Self> {
        let most = cores.saturating_sub(1);
        Arc::new(Self { most, idle: most.into(), borrowed: 0.into() })
    }

    /// If more than these are borrowed, the rest come back as their pieces end.
    pub fn set_idle(&self, idle: usize) {
        self.idle.store(idle.min(self.most), Relaxed);
    }

    /// Runs `work` on this thread, and lets it borrow.
    pub fn lend_to<T>(self: &Arc<Self>, work: impl FnOnce() -> T) -> T {
        let borrower = Borrower { spare: self.clone(), threads: OnceCell::new() };
        let _restore = Restore(BORROWER.replace(Some(Rc::new(borrower))));
        work()
    }

    fn borrow(&self) -> Option<Loan<'_>> {
        let one_more = |borrowed| (borrowed < self.idle.load(Relaxed)).then_some(borrowed + 1);
        self.borrowed.fetch_update(Relaxed, Relaxed, one_more).ok().map(|_| Loan(self))
    }
}

struct Loan<'a>(&'a Spare);

impl Loan<'_> {
    fn stands(&self) -> bool {
        self.0.borrowed.load(Relaxed) <= self.0.idle.load(Relaxed)
    }
}

impl Drop for Loan<'_> {
    fn drop(&mut self) {
        self.0.borrowed.fetch_sub(1, Relaxed);
    }
}

struct Borrower {
    spare: Arc<Spare>,
    /// The solve's own, so that none outlives it and a forked process misses none.
    threads: OnceCell<Option<ThreadPool>>,
}

impl Borrower {
    fn threads(&self) -> Option<&ThreadPool> {
        let builder = || ThreadPoolBuilder::new().thread_name(|_| "borrowed".into());
        self.threads.get_or_init(|| builder().num_threads(self.spare.most).build().ok()).as_ref()
    }
}

thread_local! {
    static BORROWER: RefCell<Option<Rc<Borrower>>> = const { RefCell::new(None) };
}

struct Restore(Option<Rc<Borrower>>);

impl Drop for Restore {
    fn drop(&mut self) {
        BORROWER.set(self.0.take());
    }
}

/// How many items make a piece, if each takes about so many operations.
pub fn piece_length(work_of_each: usize) -> usize {
    PIECE_WORK.div_ceil(work_of_each.max(1))
}

/// Does `work` on every piece, in no fixed order.
pub fn each<P>(pieces: impl ExactSizeIterator<Item = P> + Send, work: impl Fn(P) + Sync) {
    let Ok(()) = try_each(pieces, || Ok::<_, Infallible>(()), work);
}

/// The same for long work. This thread calls `check` between its pieces, and an error drops the rest.
pub fn try_each<P, E>(
    pieces: impl ExactSizeIterator<Item = P> + Send,
    check: impl Fn() -> Result<(), E>,
    work: impl Fn(P) + Sync,
) -> Result<(), E> {
    let wanted = pieces.len().saturating_sub(1);
    let queue = Mutex::new(Some(pieces));
    let take_one = || {
        let next = queue.lock().as_mut().and_then(Iterator::next);
        next.map(&work).is_some()
    };
    let mut outcome = Ok(());
    share(wanted, &take_one, &mut || {
        outcome = check().inspect_err(|_| *queue.lock() = None);
        outcome.is_ok() && take_one()
    });
    outcome
}

/// What `work` makes of each piece, in their order.
pub fn map<P, R: Send>(
    pieces: impl ExactSizeIterator<Item = P> + Send,
    work: impl Fn(P) -> R + Sync,
) -> Vec<R> {
    let mut results: Vec<Option<R>> = (0..pieces.len()).map(|_| None).collect();
    each(pieces.zip(&mut results), |(piece, result)| *result = Some(work(piece)));
    results.into_iter().flatten().collect()
}

/// Takes pieces until there is none, here and on at most `wanted` borrowed cores.
fn share(wanted: usize, take_one: &(dyn Fn() -> bool + Sync), take_here: &mut dyn FnMut() -> bool) {
    let borrower = BORROWER.with_borrow(Option::clone);
    let loans: Vec<_> =
        borrower.iter().flat_map(|own| (0..wanted).map_while(|_| own.spare.borrow())).collect();
    let threads = borrower.as_ref().filter(|_| !loans.is_empty()).and_then(|own| own.threads());
    let Some(threads) = threads else {
        while take_here() {}
        return;
    };
    threads.in_place_scope(|scope| {
        for loan in loans {
            scope.spawn(move |_| while loan.stands() && take_one() {});
        }
        while take_here() {}
    });
}
