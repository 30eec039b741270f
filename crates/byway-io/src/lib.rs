//! Reads networks from files, and writes answers to them.
//!
//! [`model`] holds what both directions share.

mod error;
pub mod escape;
pub mod geometry;
pub mod model;
pub mod read;
pub mod write;

pub use error::{Error, Result};
