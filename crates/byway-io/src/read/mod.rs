//! Reads networks, and the demand, scenarios and node lists that go with them.

#![allow(dead_code)]

mod builder;
mod cell;
mod columns;
mod direction;
mod edges;
mod format;
mod geojson;
mod graphs;
mod names;
mod network;
mod number;
mod options;
mod osm;
mod places;
mod records;
mod source;
mod syntax;
mod xml;

pub use builder::{Builder, Node};
pub use format::InputFormat;
pub use network::{read_network, read_network_from};
pub use options::ReadOptions;
pub use osm::Profile;

/// As much of `text` as a message should quote.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
