//! The questions that a [`Network`](crate::Network) answers without demand, one to a file.

mod detours;
mod distances;
mod extent;
mod farthest;
mod info;
mod links;
mod matrix;
mod pairs;
mod redundancy;
mod route;
mod routes;

pub use detours::{Close, Detour, Detours};
pub use distances::{Distances, Reach};
pub use extent::{Diameter, Eccentricities, Members};
pub use farthest::Farthest;
pub use info::Info;
pub use links::Link;
pub(crate) use links::with_links;
pub use matrix::Matrix;
pub(crate) use matrix::MatrixTask;
pub(crate) use matrix::check_room;
pub use pairs::ManyRoutes;
pub(crate) use pairs::PairsTask;
pub use redundancy::Redundancy;
pub use route::Route;
pub use routes::Listing;

/// A report explains this many of the worst rows.
pub(crate) const EXPLAINED_ROWS: usize = 300;
