//! What closures cost all trips, and where the trips go.

mod congestion;
mod demand;
mod flows;
mod generation;
mod impact;
mod options;
mod part;
mod ranking;
mod reasons;
mod sample;
mod scenarios;
mod telling;
mod together;

pub use congestion::Congestion;
pub use demand::Demand;
pub use flows::{FlowOptions, Flows, Split};
pub use generation::Zones;
pub use impact::{Impact, Trip};
pub use options::{Closures, Rank, ScanOptions};
pub use part::ScanPart;
pub use ranking::{Loss, Scan};
pub(crate) use {
    congestion::CongestionTask, flows::FlowTask, part::ScanTask, together::TogetherTask,
};
