//! Graphs, searches and analyses on dense ids and integer costs.
//!
//! This is the engine of the `byway` crate, which lays a network's nodes and links out as the
//! vertices and edges of a plain graph. Each module imports only those above it:
//!
//! | Modules | Job |
//! | --- | --- |
//! | [`cost`], [`Control`], [`Interner`] | Exact arithmetic; progress and cancellation; numbering |
//! | [`graph`] | Edges, and the arrays that make them searchable |
//! | [`search`], [`sweep`] | One vertex at a time; the whole graph at once |
//! | [`routes`] | The best route, its ties, and the next best |
//! | [`detours`], [`redundancy`], [`scan`] | What closures cost |
//! | [`hierarchy`] | Shortcuts that make many routes quick |
//! | [`flows`], [`equilibrium`] | Where the trips go, at fixed costs and under congestion |
//! | [`matrix`], [`extent`] | Many searches together |
//! | [`states`], [`grid`] | Spaces that are rules, not lists |

mod branchless;
mod control;
pub mod cost;
pub mod detours;
pub mod equilibrium;
mod error;
pub mod extent;
pub mod flows;
pub mod graph;
pub mod grid;
pub mod hierarchy;
mod ids;
mod interner;
pub mod matrix;
pub mod memory;
pub mod redundancy;
#[cfg(test)]
mod reference;
pub mod routes;
pub mod scan;
pub mod search;
pub mod states;
pub mod sweep;

pub use control::Control;
pub use error::{Error, Result};
pub use ids::{ArcId, EdgeId, Ends, NONE, Parent, Terminal, VertexId};
pub use interner::Interner;
