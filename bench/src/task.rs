//! The part of a task that the Rust contenders use. `task.py` describes the fields.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
pub(crate) struct Facts {
    pub(crate) file: PathBuf,
    pub(crate) layout: String,
    pub(crate) folder: PathBuf,
    pub(crate) nodes: usize,
    pub(crate) links: usize,
    pub(crate) directed: bool,
    pub(crate) narrow: bool,
    pub(crate) trips: Option<PathBuf>,
}

#[derive(Deserialize)]
pub(crate) struct Task {
    pub(crate) query: String,
    pub(crate) network: Facts,
    pub(crate) sources: Vec<usize>,
    pub(crate) targets: Vec<usize>,
    source_ids: Vec<Value>,
    target_ids: Vec<Value>,
    pub(crate) hops: bool,
    pub(crate) close: String,
    pub(crate) count: usize,
    pub(crate) closed_links: Vec<u32>,
    pub(crate) answer: PathBuf,
}

impl Task {
    /// The ids of the sources, and those of the targets.
    pub(crate) fn ids(&self) -> [Vec<String>; 2] {
        let text = |id: &Value| id.as_str().map_or_else(|| id.to_string(), String::from);
        [&self.source_ids, &self.target_ids].map(|ids| ids.iter().map(text).collect())
    }

    /// Each source with its own target.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.sources.iter().copied().zip(self.targets.iter().copied())
    }

    /// Where `x` leads on the number line.
    pub(crate) fn moves(&self, x: usize) -> impl Iterator<Item = usize> + use<> {
        let count = self.network.nodes;
        [x.wrapping_sub(1), x + 1, 2 * x].into_iter().filter(move |&next| next < count)
    }
}
