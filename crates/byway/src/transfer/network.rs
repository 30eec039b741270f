//! A network as bytes.

use byway_core::{graph::Links, grid::Grid};
use byway_io::model::{Amounts, Atlas};
use serde::{Deserialize, Serialize};

use super::{decode, encode};
use crate::network::{Engine, Roles};
use crate::{Network, Result};

/// What an [`Engine`] is built from.
#[derive(Serialize, Deserialize)]
pub(super) enum Plan {
    Links(Links, Amounts, Roles),
    Grid(Grid),
}

impl Plan {
    pub(super) fn of(engine: &Engine) -> Self {
        engine.grid.clone().map(Self::Grid).unwrap_or_else(|| {
            let (links, costs) = engine.links();
            Self::Links(links, costs, engine.roles.clone())
        })
    }

    pub(super) fn build(self) -> Engine {
        match self {
            Self::Links(links, costs, roles) => Engine::new(&links, costs, roles),
            Self::Grid(grid) => Engine::of_grid(grid),
        }
    }
}

impl Network {
    /// The network as bytes, for another process that runs the same version. It is no storage
    /// format: for that, save [`Network::links_table`].
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1)])?.without_nodes(["c"])?;
    /// let copy = byway::Network::from_bytes(&lane.to_bytes())?;
    /// assert!(copy.route("a", "b")?.is_some() && copy.route("c", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&(&*self.atlas, Plan::of(&self.engine)))
    }

    /// Reads what [`Network::to_bytes`] wrote, and takes it on trust.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (atlas, plan): (Atlas, Plan) = decode(bytes)?;
        Ok(Self::new(atlas, plan.build()))
    }
}
