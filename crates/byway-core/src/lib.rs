//! Graphs, searches and analyses on dense `u32` ids and integer costs.
//!
//! This is the engine of the `byway` crate, which adds names, decimals and files. Each module
//! imports only those above it:
//!
//! | Modules | Job |
//! | --- | --- |
//! | [`cost`], [`Control`] | Exact arithmetic; progress and cancellation |
//! | [`graph`] | Links, and the arrays that make them searchable |
//! | [`search`], [`sweep`] | One node at a time; the whole graph at once |
//! | [`routes`] | The best route, its ties, and the next best |
//! | [`detours`], [`redundancy`], [`scan`] | What closures cost |
//! | [`matrix`], [`extent`] | Many searches together |
//! | [`states`], [`grid`] | Spaces that are rules, not lists |

mod branchless;
mod control;
pub mod cost;
pub mod detours;
mod error;
pub mod extent;
pub mod graph;
pub mod grid;
pub mod matrix;
mod memory;
pub mod redundancy;
pub mod routes;
pub mod scan;
pub mod search;
pub mod states;
pub mod sweep;
#[cfg(test)]
mod twins;

pub use control::Control;
pub use error::{Error, Result};

/// Stands where there is no node, link or arc.
pub const NONE: u32 = u32::MAX;
