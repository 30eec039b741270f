//! Searching states that a rule generates, without storing a graph.

mod numbering;
mod rule;
mod space;

pub use numbering::{Dense, Hashed, Numbering};
pub use rule::{Fallible, Rule};
pub use space::{DEFAULT_MAX_STATES, Reached, StateRoute, StateSpace};
