//! GraphML and GML, which declare nodes and edges and give each its attributes.

pub(super) mod gml;
mod gml_tokens;
mod graph;
pub(super) mod graphml;
