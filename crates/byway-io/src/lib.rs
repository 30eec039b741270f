//! Reads networks from files, and writes answers to them.
//!
//! [`model`] holds what both directions share.

mod error;
pub mod geometry;
pub mod model;

pub use error::{Error, Result};
