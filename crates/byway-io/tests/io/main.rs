//! Tests of the readers and writers, through the crate's public items.

mod maps;
mod reading;
mod tables;
mod writing;
