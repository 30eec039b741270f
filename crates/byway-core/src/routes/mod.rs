//! The routes between two nodes: the best, all that tie with it, and the next best.

mod corridor;
mod count;
mod ranked;
mod tied;

pub use corridor::Corridor;
pub(crate) use count::count_paths;
pub use ranked::Ranked;
pub use tied::Tied;
