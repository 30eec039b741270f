//! Graphs, searches and analyses on dense `u32` ids and integer costs.

pub mod cost;
pub mod graph;
