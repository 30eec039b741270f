//! What readers produce and writers consume.

mod amounts;
mod atlas;
mod decimal;
mod floats;
mod ids;
mod inputs;
mod lists;
mod table;

pub use amounts::Amounts;
pub use atlas::{Atlas, Point, Provenance, Surface};
pub use decimal::{Decimal, ParseDecimalError};
pub(crate) use ids::plain_integer;
pub use ids::{Id, Ids, closest};
pub use inputs::{GridMap, Input, Inventory, Scenario, Trips};
pub(crate) use lists::set_of;
pub use lists::{Lists, Texts};
pub use table::{Column, Lazy, Question, Table, Value, Values};
