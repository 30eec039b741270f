//! OpenStreetMap, as PBF or XML.

mod block;
mod extract;
mod junctions;
mod links;
mod pbf;
mod profile;
mod schema;
mod speed;
mod tags;
mod xml;

pub(super) use links::{read_pbf, read_xml};
pub use profile::Profile;
