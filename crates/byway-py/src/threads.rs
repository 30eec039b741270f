//! Where work runs. It never holds the GIL, and long work stops at Ctrl-C.
//!
//! Each call has a pool to itself, so that no Python thread waits behind another's scan.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{mem, time::Duration};

use byway::Control;
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::Result;

/// Work of fewer steps than this is over before anyone could interrupt it, or threads could help.
const SMALL: usize = 1 << 15;
const POLL: Duration = Duration::from_millis(50);

/// Pools not in use, each with the number of threads that was asked for.
static IDLE: Mutex<Vec<(usize, ThreadPool)>> = Mutex::new(Vec::new());
/// Zero is one for each core.
static THREADS: AtomicUsize = AtomicUsize::new(0);
static FORKED: AtomicBool = AtomicBool::new(false);

/// A function of the steps done and the steps in all.
pub(crate) type Progress<'py> = Option<Bound<'py, PyAny>>;

#[pyfunction]
pub(crate) fn set_threads(py: Python, count: usize) {
    THREADS.store(count, Relaxed);
    idle(py).clear();
}

/// For the child of a fork, which inherits the pools but not their threads.
#[pyfunction]
pub(crate) fn forget_threads(py: Python) {
    FORKED.store(true, Relaxed);
    mem::forget(mem::take(&mut *idle(py)));
}

/// Runs `work` on this thread, at no cost for handing it over.
pub(crate) fn here<T: Send>(py: Python, work: impl FnOnce() -> T + Send) -> T {
    if FORKED.load(Relaxed) && rayon::current_thread_index().is_none() {
        // Rayon's global pool may have lost its threads, so this one becomes a pool for good.
        mem::forget(ThreadPoolBuilder::new().num_threads(1).use_current_thread().build());
    }
    py.detach(work)
}

/// Runs `work` of about this many `steps` to its end.
pub(crate) fn whole<T: Send>(
    py: Python,
    steps: usize,
    work: impl FnOnce() -> T + Send,
) -> Result<T> {
    if steps < SMALL {
        return Ok(here(py, work));
    }
    with_pool(py, THREADS.load(Relaxed), |pool| Ok(py.detach(|| pool.install(work))))
}

/// As [`whole`], while this thread reports progress and looks out for signals.
pub(crate) fn watched<T: Send + 'static>(
    py: Python,
    steps: usize,
    progress: Progress,
    work: impl FnOnce(Arc<Control>) -> Result<T> + Send + 'static,
) -> Result<T> {
    if steps < SMALL && progress.is_none() {
        return here(py, || work(Arc::default()));
    }
    watched_on(py, THREADS.load(Relaxed), progress, work)
}

/// As [`watched`], on this many threads.
pub(crate) fn watched_on<T: Send + 'static>(
    py: Python,
    threads: usize,
    progress: Progress,
    work: impl FnOnce(Arc<Control>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let control = Arc::<Control>::default();
    let report = || match (&progress, control.progress()) {
        (Some(progress), steps @ (_, 1..)) => progress.call1(steps).map(drop),
        _ => Ok(()),
    };
    with_pool(py, threads, |pool| {
        let ((sender, mut receiver), shared) = (mpsc::channel(), control.clone());
        pool.spawn(move || drop(sender.send(work(shared))));
        loop {
            let waiting = &mut receiver;
            let outcome = py.detach(move || waiting.recv_timeout(POLL));
            // Work that cannot stop at once is left to end by itself.
            py.check_signals().and_then(|()| report()).inspect_err(|_| control.cancel())?;
            match outcome {
                Ok(result) => return result,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(PyRuntimeError::new_err("a thread of byway panicked").into());
                }
            }
        }
    })
}

/// Lends `task` a pool. One that ends in an error may still be busy, and is not lent again.
fn with_pool<T>(
    py: Python,
    threads: usize,
    task: impl FnOnce(&ThreadPool) -> Result<T>,
) -> Result<T> {
    let kept = idle(py).extract_if(.., |(count, _)| *count == threads).next();
    let pool = match kept {
        Some((_, pool)) => pool,
        // Without a handler, a panic would abort the interpreter.
        None => (ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build())
            .map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?,
    };
    task(&pool).inspect(|_| idle(py).push((threads, pool)))
}

/// Locked only under the GIL, and so never at the moment of a fork.
fn idle(_: Python) -> MutexGuard<'static, Vec<(usize, ThreadPool)>> {
    IDLE.lock().unwrap_or_else(PoisonError::into_inner)
}
