//! All that is known about a network and plays no part in a search.

use std::{ffi::OsString, path::PathBuf};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Ids, Lists, Texts};

/// `[x, y]`, or `[longitude, latitude]` in degrees. NaN stands for an unknown position.
pub type Point = [f64; 2];

/// What coordinates are measured on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Surface {
    /// Longitude and latitude.
    Earth,
    /// Projected or abstract coordinates, with `y` upward.
    #[default]
    Plane,
    /// Columns and rows, with `y` downward.
    Grid,
}

/// The ids, names and geometry of a network.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Atlas {
    /// Node ids, in node order.
    pub nodes: Ids,
    /// Link ids, in file order.
    pub links: Ids,
    /// A name for each node, or none at all.
    pub node_names: Texts,
    /// Columns that tie each link to the user's data, such as `name`, `way` or `key`.
    pub link_labels: Vec<(String, Texts)>,
    /// A position for each node, or none at all.
    pub positions: Vec<Point>,
    /// A line for each link, from its tail to its head, or none at all. An empty one is straight.
    pub shapes: Lists<Point>,
    /// What `positions` and `shapes` are measured on.
    pub surface: Surface,
    /// Where the network came from.
    pub provenance: Provenance,
}

/// Where a network came from, and how it was read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provenance {
    /// What to call the network: as a rule, its file's name.
    pub title: String,
    /// The files that were read, which no output may replace.
    #[serde(serialize_with = "write_paths", deserialize_with = "read_paths")]
    pub files: Vec<PathBuf>,
    /// The name of the format.
    pub format: String,
    /// The column or measure that gives the costs, or `hops`.
    pub weight: String,
    /// Whether the data is OpenStreetMap's, and so must be credited.
    pub openstreetmap: bool,
}

/// Serde's own form for a path refuses one that is not UTF-8.
fn write_paths<S: Serializer>(paths: &[PathBuf], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(paths.iter().map(|path| path.as_os_str()))
}

fn read_paths<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<PathBuf>, D::Error> {
    Ok(Vec::<OsString>::deserialize(deserializer)?.into_iter().map(Into::into).collect())
}
