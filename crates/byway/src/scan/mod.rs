//! What closures cost all trips.

mod demand;
mod impact;
mod part;
mod ranking;
mod scenarios;

pub use demand::Demand;
pub use impact::{Impact, Trip};
pub use part::{Closures, ScanPart};
pub use ranking::{Loss, Scan};
