//! GraphML and GML, which declare nodes and edges and give each its attributes.

mod declared;
pub(super) mod gml;
mod gml_tokens;
pub(super) mod graphml;
