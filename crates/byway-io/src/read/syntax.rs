//! Faults that any format with nested parts can have.

use crate::{Error, Result};

/// No real network nests a tenth as deep, and a reader can recurse this far on any thread.
const DEEPEST: usize = 100;

pub(super) fn check_depth(depth: usize) -> Result<()> {
    if depth > DEEPEST {
        return Err(Error::new(format!("the nesting is over {DEEPEST} levels deep")));
    }
    Ok(())
}

pub(super) fn cut_short() -> Error {
    Error::new("the file is cut short")
}
