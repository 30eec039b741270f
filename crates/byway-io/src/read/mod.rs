//! Reads networks, and the demand, scenarios and node lists that go with them.

mod attributes;
mod columns;
mod declared;
mod demand;
mod dimacs;
mod direction;
mod edges;
mod field;
mod format;
mod frame;
mod geojson;
mod gmns;
mod graphs;
mod layers;
mod lines;
mod matrix_market;
mod moving_ai;
mod names;
mod network;
mod nodes;
mod number;
mod open;
mod options;
mod osm;
mod overrides;
mod pairs;
mod places;
mod records;
mod scenarios;
mod sites;
mod source;
mod syntax;
mod table;
mod text;
mod tntp;
mod turns;
mod units;
mod xml;

pub use demand::{read_trips, read_trips_between};
pub use format::InputFormat;
pub use network::{read_network, read_network_from};
pub use nodes::read_id_list;
pub(crate) use open::file_and_part;
pub use options::ReadOptions;
pub use osm::{Profile, read_tagged};
pub use pairs::read_pairs;
pub use scenarios::{ScenarioFile, read_scenarios};
pub use sites::{SiteKind, read_sites};
pub use table::{Frame, Series};

use crate::crs;

/// As much of `text` as a message should quote.
fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
