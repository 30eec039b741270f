//! The benchmark's contenders in Rust. `byway-bench CONTENDER` runs one, as `task.py` describes.

mod arcs;
mod measure;
mod puzzles;
mod task;
mod with_byway;
mod with_fast_paths;
mod with_pathfinding;
mod with_petgraph;

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let task = serde_json::from_slice(&std::fs::read("task.json")?)?;
    match std::env::args().nth(1).unwrap_or_default().as_str() {
        "byway" => with_byway::run(&task),
        "hashed-states" => puzzles::run(&task, with_byway::Hashed),
        "dense-states" => with_byway::dense_states(&task),
        "fast_paths" => with_fast_paths::run(&task),
        "pathfinding" => with_pathfinding::run(&task),
        "petgraph" => with_petgraph::run(&task),
        other => bail!("no contender is named {other:?}"),
    }
}
