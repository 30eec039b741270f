//! Time and memory, measured as `contenders/measure.py` does.

use std::hint::black_box;
use std::time::Instant;

use anyhow::{Context, Result};
use serde::Serialize;

const LEAST_SECONDS: f64 = 0.2;
const LEAST_RUNS: usize = 3;
const MOST_SECONDS: f64 = 8.0;

#[derive(Default, Serialize)]
pub(crate) struct Timing {
    pub(crate) query: Option<f64>,
    pub(crate) read: Option<f64>,
    pub(crate) peak: u64,
    pub(crate) reading_peak: Option<u64>,
    pub(crate) loaded: Option<u64>,
}

/// A timing, and the answer to compare with those of the other contenders.
pub(crate) type Outcome = Result<(Timing, Vec<f64>)>;

pub(crate) fn once<T>(work: impl FnOnce() -> Result<T>) -> Result<(f64, T)> {
    let started = Instant::now();
    let result = black_box(work()?);
    Ok((started.elapsed().as_secs_f64(), result))
}

/// The least time of a few runs, and the last result.
pub(crate) fn best<T>(mut work: impl FnMut() -> Result<T>) -> Result<(f64, T)> {
    let (started, mut least, mut runs) = (Instant::now(), f64::INFINITY, 0);
    loop {
        let (seconds, result) = once(&mut work)?;
        (least, runs) = (least.min(seconds), runs + 1);
        let enough = if runs < LEAST_RUNS { MOST_SECONDS } else { LEAST_SECONDS };
        if started.elapsed().as_secs_f64() > enough {
            return Ok((least, result));
        }
    }
}

/// Times `work`, then turns its result into an answer off the clock.
pub(crate) fn measure<T>(
    work: impl FnMut() -> Result<T>,
    answer: impl FnOnce(T) -> Vec<f64>,
) -> Outcome {
    let (seconds, result) = best(work)?;
    let timing = Timing { query: Some(seconds), peak: memory("VmHWM")?, ..Timing::default() };
    Ok((timing, answer(result)))
}

/// One of the kernel's counts of this process's memory, in bytes.
pub(crate) fn memory(name: &str) -> Result<u64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let mut words = status.split_whitespace().skip_while(|word| !word.starts_with(name));
    Ok(words.nth(1).with_context(|| format!("no {name}"))?.parse::<u64>()? * 1024)
}

/// The answer for costs that were found in no particular order.
pub(crate) fn by_node(nodes: usize, found: impl IntoIterator<Item = (usize, u32)>) -> Vec<f64> {
    let mut costs = vec![f64::INFINITY; nodes];
    found.into_iter().for_each(|(node, cost)| costs[node] = cost.into());
    costs
}
