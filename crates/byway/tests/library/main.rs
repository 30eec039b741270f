//! The library as its users meet it.

mod exactness;
mod limits;
mod plain;
mod published;
