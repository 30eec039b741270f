//! Reads networks from files, and writes answers to them. It knows no query.

mod crs;
pub mod read;
mod well_known;
pub mod write;
