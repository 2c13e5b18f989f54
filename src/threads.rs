//! Work that mostly waits, for a network or a disk, gets threads of its own. Work that computes
//! belongs in rayon's pool, which has only a thread for each core.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::{iter, panic, thread};

/// How many more threads may be started, by all callers together.
static SPARE: AtomicUsize = AtomicUsize::new(31);

/// The right to one of the spare threads, until it is dropped.
struct ThreadPermit;

impl ThreadPermit {
    fn take() -> Option<Self> {
        SPARE.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).ok().map(|_| Self)
    }
}

impl Drop for ThreadPermit {
    fn drop(&mut self) {
        SPARE.fetch_add(1, Relaxed);
    }
}

/// Lets a task wait for work that computes.
pub(crate) async fn offload<T: Send + 'static>(job: impl FnOnce() -> T + Send + 'static) -> T {
    // A program that calls from the pool may have left none of its threads free.
    if rayon::current_thread_index().is_some() {
        return job();
    }
    let (sender, result) = tokio::sync::oneshot::channel();
    rayon::spawn_fifo(move || {
        if !sender.is_closed() {
            _ = sender.send(panic::catch_unwind(panic::AssertUnwindSafe(job)));
        }
    });
    let result = result.await.expect("the pool runs every job");
    result.unwrap_or_else(|cause| panic::resume_unwind(cause))
}

/// Maps items several at a time, and keeps their order. The caller's thread takes part, so the
/// work gets done even where no other can be started.
pub(crate) fn side_by_side<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<_> = items.into_iter().enumerate().collect();
    let count = items.len();
    let queue = Mutex::new(items.into_iter());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = &|| iter::from_fn(next).map(|(at, item)| (at, work(item))).collect::<Vec<_>>();
    let mut results = thread::scope(|scope| {
        let start = |_| {
            let permit = ThreadPermit::take()?;
            let run = move || (drain(), permit).0;
            thread::Builder::new().spawn_scoped(scope, run).ok()
        };
        let others: Vec<_> = (1..count).map_while(start).collect();
        let mut results = drain();
        for other in others {
            results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
        }
        results
    });
    results.sort_unstable_by_key(|(at, _)| *at);
    results.into_iter().map(|(_, result)| result).collect()
}
