//! What byway's readers produce, its queries use and its writers consume: ids, exact decimals,
//! the tables of a network, and the [`table::Table`] of an answer.

mod builder;
mod error;
pub mod escape;
pub mod geometry;
mod ids;
mod lists;
mod message;
mod network;
mod numbers;
mod scenario;
mod shared;
mod sites;
pub mod table;
pub mod words;

pub use builder::{Builder, Node};
pub use error::{Error, Result};
pub use ids::{Id, Ids, LinkId, NodeId, closest, composed, look_alikes, plain_integer};
pub use lists::{Lists, Texts, set_of};
pub use message::{Message, Piece, Reserved, Setting};
pub use network::{
    Access, Attribute, AttributeValues, Closed, Links, Metadata, NetworkData, Nodes, Place, Roles,
    Rules, Step, Town, Turn,
};
pub use numbers::{Amounts, Decimal, ParseDecimalError};
pub use scenario::{Scenario, Trips};
pub use shared::Shared;
pub use sites::{Location, PairEnd, Pairs, Sites};
