//! Stored graphs.

mod links;

pub use links::Links;
