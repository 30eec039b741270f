//! How points join a network.

use std::str::FromStr;

use byway_model::{Reserved, message};

use crate::{Error, Result};

/// What a point joins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Snap {
    /// The nearest link, at its nearest point.
    #[default]
    Links,
    /// The nearest node.
    Nodes,
}

impl FromStr for Snap {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "links" => Ok(Self::Links),
            "nodes" => Ok(Self::Nodes),
            _ => Err(Error::Usage(message!("{} is links or nodes, not \"{}\"", Snap, name))),
        }
    }
}

/// How points join a network. More may be added, so end with `..Default::default()`.
#[derive(Clone, Copy, Debug)]
pub struct SnapOptions {
    /// What they join.
    pub snap: Snap,
    /// The most metres that a point may be from it.
    pub max_snap: f64,
    #[doc(hidden)]
    pub reserved: Reserved,
}

impl Default for SnapOptions {
    fn default() -> Self {
        Self { snap: Snap::Links, max_snap: 1000.0, reserved: Reserved::default() }
    }
}
