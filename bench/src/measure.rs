//! Timings and answers, recorded as `task.py` describes.

use std::{fs::File, hint::black_box, io::Write, time::Instant};

use anyhow::{Context, Result};

pub(crate) fn timed<T>(phase: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let started = Instant::now();
    let result = black_box(work()?);
    let (seconds, peak, held) =
        (started.elapsed().as_secs_f64(), memory("VmHWM")?, memory("VmRSS")?);
    let mut timings = File::options().append(true).create(true).open("timings")?;
    writeln!(timings, "{phase},{seconds},1,{peak},{held}")?;
    Ok(result)
}

pub(crate) fn answer(phase: &str, values: impl IntoIterator<Item = f64>) -> Result<()> {
    let bytes: Vec<u8> = values.into_iter().flat_map(f64::to_ne_bytes).collect();
    Ok(std::fs::write(format!("{phase}.answer"), bytes)?)
}

/// Times a job's one query, then turns its result into an answer off the clock.
pub(crate) fn measure<T>(
    work: impl FnOnce() -> Result<T>,
    values: impl FnOnce(T) -> Vec<f64>,
) -> Result<()> {
    answer("query", values(timed("query", work)?))
}

/// One of the kernel's counts of this process's memory, in bytes.
fn memory(name: &str) -> Result<u64> {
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
