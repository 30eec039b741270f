//! Progress and cancellation of long work, and sharing it among threads.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use crate::{Error, Result};

/// Work on fewer arcs than this is done before another thread would have woken.
const ARCS_FOR_A_THREAD: usize = 1 << 13;

/// Runs two tasks, side by side if the `arcs` that each will look at are worth a thread.
pub(crate) fn join<A: Send, B: Send>(
    arcs: usize,
    first: impl FnOnce() -> A + Send,
    second: impl FnOnce() -> B + Send,
) -> (A, B) {
    if arcs < ARCS_FOR_A_THREAD { (first(), second()) } else { rayon::join(first, second) }
}

/// A handle through which another thread watches or cancels a computation.
#[derive(Debug, Default)]
pub struct Control {
    cancelled: AtomicBool,
    /// Whether the count spans several pieces of work, which must then not begin their own.
    is_whole: AtomicBool,
    done: AtomicU64,
    total: AtomicU64,
}

impl Control {
    /// Makes the computation stop soon with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The steps done and the steps in all. Both are 0 for work that does not count its steps.
    pub fn progress(&self) -> (u64, u64) {
        (self.done.load(Relaxed), self.total.load(Relaxed))
    }

    /// Starts counting toward `total` steps.
    pub fn begin(&self, total: usize) {
        if !self.is_whole.load(Relaxed) {
            self.done.store(0, Relaxed);
            self.total.store(total as u64, Relaxed);
        }
    }

    /// Runs `work`, whose pieces count toward one `total` instead of beginning their own.
    pub fn count_as_one<T>(&self, total: usize, work: impl FnOnce() -> T) -> T {
        self.begin(total);
        self.is_whole.store(true, Relaxed);
        let result = work();
        self.is_whole.store(false, Relaxed);
        result
    }

    /// Counts `steps` as done.
    pub fn advance(&self, steps: usize) {
        self.done.fetch_add(steps as u64, Relaxed);
    }

    /// Fails once [`Control::cancel`] has been called.
    #[inline]
    pub fn check(&self) -> Result<()> {
        if self.cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    /// Runs tasks `0..count` on all threads, each with a worker of its own, and returns the
    /// workers. Which worker takes which task varies, so they must merge alike in any grouping.
    pub(crate) fn share<W: Send>(
        &self,
        count: usize,
        init: impl Fn() -> W + Sync,
        work: impl Fn(&mut W, usize) -> Result<()> + Sync,
    ) -> Result<Vec<W>> {
        let next = AtomicUsize::new(0);
        let shift = |_| {
            let mut worker = init();
            while let task = next.fetch_add(1, Relaxed)
                && task < count
            {
                self.check()?;
                work(&mut worker, task)?;
            }
            Ok(worker)
        };
        (0..rayon::current_num_threads().min(count)).into_par_iter().map(shift).collect()
    }

    /// The results of tasks `0..count` in order, where each looks at about this many `arcs`.
    pub(crate) fn map<T: Send>(
        &self,
        [count, arcs]: [usize; 2],
        work: impl Fn(usize) -> T + Sync,
    ) -> Result<Vec<T>> {
        (0..count)
            .into_par_iter()
            .with_min_len(ARCS_FOR_A_THREAD / (arcs + 1))
            .with_max_len(1)
            .map(|task| self.check().map(|()| work(task)))
            .collect()
    }
}
