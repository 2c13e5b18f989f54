//! Runs work that mostly waits, for a network or a disk. Work that computes belongs in rayon's
//! pool, which has only a thread for each core.

use std::{panic, thread};

/// Maps all items at once, each on a thread of its own, and keeps their order.
pub(crate) fn side_by_side<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (mut items, work) = (items.into_iter(), &work);
    let first = items.next();
    thread::scope(|scope| {
        let others: Vec<_> = items.map(|item| scope.spawn(move || work(item))).collect();
        let others = others.into_iter().map(|other| other.join());
        let others =
            others.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        first.map(work).into_iter().chain(others).collect()
    })
}
