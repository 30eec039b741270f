//! The part of a task that the Rust contenders use. `task.py` describes the fields.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Deserialize)]
pub(crate) struct Facts {
    pub(crate) file: String,
    pub(crate) layout: String,
    pub(crate) folder: PathBuf,
    pub(crate) nodes: usize,
    pub(crate) links: usize,
    pub(crate) directed: bool,
    pub(crate) trips: Option<PathBuf>,
}

#[derive(Deserialize)]
pub(crate) struct Task {
    pub(crate) question: String,
    pub(crate) network: Facts,
    pub(crate) sources: Vec<usize>,
    pub(crate) targets: Vec<usize>,
    pub(crate) source_ids: Vec<serde_json::Value>,
    pub(crate) target_ids: Vec<serde_json::Value>,
    pub(crate) closed_links: Vec<u32>,
    pub(crate) hops: bool,
    pub(crate) close: String,
    pub(crate) count: usize,
    pub(crate) side: usize,
}

impl Task {
    /// Each source with its own target.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.sources.iter().copied().zip(self.targets.iter().copied())
    }
}
