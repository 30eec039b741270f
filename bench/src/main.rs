//! The benchmark's contenders in Rust. `byway-bench CONTENDER TASK` prints a timing as JSON.

mod arcs;
mod heap;
mod measure;
mod task;
mod with_byway;
mod with_pathfinding;
mod with_petgraph;

use anyhow::{Result, bail};

use crate::task::Task;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [contender, task] = &arguments[..] else { bail!("usage: byway-bench CONTENDER TASK") };
    let task: Task = serde_json::from_str(task)?;
    let (timing, answer) = match contender.as_str() {
        "byway" => with_byway::run(&task),
        "dense-states" => with_byway::dense_states(&task),
        "hashed-states" => with_byway::hashed_states(&task),
        "pathfinding" => with_pathfinding::run(&task),
        "petgraph" => with_petgraph::run(&task),
        "heap" => heap::run(&task),
        _ => bail!("no contender is named {contender}"),
    }?;
    let bytes: Vec<u8> = answer.into_iter().flat_map(f64::to_ne_bytes).collect();
    std::fs::write(&task.answer, bytes)?;
    println!("{}", serde_json::to_string(&timing)?);
    Ok(())
}
