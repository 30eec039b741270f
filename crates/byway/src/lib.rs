//! Shortest paths, and what happens to them when something closes.
//!
//! A [`Network`] comes from a file or a list of links, and answers every question exactly:
//!
//! ```
//! use byway::{Close, Network};
//!
//! let town = Network::two_way([("home", "bridge", 4), ("bridge", "work", 3), ("home", "work", 10)])?;
//! assert_eq!(town.route("home", "work")?.unwrap().cost(), 7);
//!
//! let detours = town.detours("home", "work", Close::Nodes)?;
//! let detour = detours.iter().next().unwrap();
//! assert_eq!((detour.closed.to_string(), detour.extra), ("bridge".into(), Some(3.into())));
//! # Ok::<(), byway::Error>(())
//! ```
//!
//! Puzzles need no stored network: see [`StateSpace`], [`Grid`] and [`NumberLine`].
//!
//! Every answer converts to a [`Table`], which the `write` module saves in any format.
//!
//! | Feature | Adds | By default |
//! | --- | --- | --- |
//! | `formats` | `Network::read` and `write` | Yes |
//! | `geopackage`, `parquet` | GeoPackage and Parquet among those formats | Yes |
//! | `report` | The page with a map, and the terminal view | Yes |
//! | `geo` | Places given by their coordinates | Yes |
//! | `serde` | `Serialize` for answers | No |
//! | `petgraph` | `Network::from_petgraph` | No |

mod error;
#[cfg(feature = "formats")]
mod files;
mod grid;
mod interop;
mod line;
mod network;
#[cfg(feature = "geo")]
mod places;
mod queries;
mod scan;
mod transfer;
#[cfg(feature = "formats")]
pub mod write;

pub use byway_core::grid::Moves;
pub use byway_core::states::StateSpace;
pub use byway_core::{Control, Error as Stop};
#[cfg(feature = "formats")]
pub use byway_io::read::{InputFormat, Profile, ReadOptions};
pub use byway_model::table::Table;
pub use byway_model::{Builder, Decimal, Error as FileError, Id, Message, Node, Scenario, Setting};
pub use error::{Error, Result};
pub use grid::Grid;
pub use line::{Move, Need, NumberLine, Scope};
pub use network::{Index, Key, Network, Number, Pages, Parts, Workers};
pub use num_bigint::BigUint;
#[cfg(feature = "geo")]
pub use places::{Places, Snap, SnapOptions};
pub use queries::{
    Close, Detour, Detours, Diameter, Distances, Eccentricities, Farthest, Info, Link, Listing,
    ManyRoutes, Matrix, Members, Reach, Redundancy, Route,
};
pub use scan::{
    Closures, Congestion, Demand, FlowOptions, Flows, Impact, Loss, Rank, Scan, ScanOptions,
    ScanPart, Split, Trip, Zones,
};
pub use transfer::Job;

/// The parts of a [`Table`].
pub mod table {
    pub use byway_model::table::{About, Column, Figure, Role, Unit, Value, Values};
    pub use byway_model::{Amounts, Lists, Texts};
}

/// The parts of a [`StateSpace`].
pub mod states {
    pub use byway_core::cost::Cost;
    pub use byway_core::states::*;
}
