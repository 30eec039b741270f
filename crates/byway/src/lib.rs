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
//! Every answer converts to a [`Table`], which [`write`](mod@write) saves in any format.

mod error;
mod grid;
mod line;
mod network;
mod queries;
mod scan;
mod transfer;

pub use byway_core::detours::Close;
pub use byway_core::grid::Moves;
pub use byway_core::states::StateSpace;
pub use byway_core::{Control, Error as Stop};
pub use byway_io::model::{Decimal, Id, Table};
pub use byway_io::read::ReadOptions;
pub use byway_io::{Error as FileError, model, read, write};
pub use error::{Error, Result};
pub use grid::Grid;
pub use line::{Move, NumberLine};
pub use network::{Index, Key, Network, Number, Pages};
pub use num_bigint::BigUint;
pub use queries::{
    Detour, Detours, Diameter, Distances, Eccentricities, Farthest, Info, Link, Listing, Matrix,
    Members, Reach, Redundancy, Route,
};
pub use scan::{Closures, Demand, Impact, Loss, Scan, ScanPart, Trip};
pub use transfer::{Job, Parts, Workers};

/// The parts of a [`StateSpace`].
pub mod states {
    pub use byway_core::cost::Cost;
    pub use byway_core::states::*;
}
