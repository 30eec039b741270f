//! Networks, answers and work as bytes, for another process that runs the same version.

mod job;
mod network;
mod table;

pub use job::{Job, Parts, Workers};
use serde::{Deserialize, Serialize};

use crate::{Error, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");

fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(&(VERSION, value)).expect("plain data always serialises")
}

fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let damaged = |cause| Error::Invalid(format!("these bytes are not what byway wrote: {cause}"));
    match postcard::take_from_bytes(bytes).map_err(damaged)? {
        (VERSION, rest) => postcard::from_bytes(rest).map_err(damaged),
        (other, _) => Err(Error::Invalid(format!(
            "byway {other} wrote these bytes, and byway {VERSION} reads only its own"
        ))),
    }
}
