//! What closures cost all trips.
//!
//! Work goes by origin. A closure matters to an origin only if it cuts that origin's tree of best
//! routes, and then only to the subtree below the cut, which is repaired from its edges inward.
//! All sums are integers, so origins may be split among threads or machines in any way.

mod crossings;
mod demand;
mod each;
mod outline;
mod repair;
mod scenarios;
mod tally;

pub use demand::Demand;
pub use each::{Close, each, roads};
pub use scenarios::{Change, Scenario, impact, scenarios};
pub use tally::{Loss, Sum, Tally};
