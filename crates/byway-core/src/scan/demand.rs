//! Who travels where.

use rayon::iter::Either;
use serde::{Deserialize, Serialize};

/// Trips between distinct nodes, grouped by origin. The amounts sum to less than 2^64.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Demand {
    origins: Vec<u32>,
    /// Absent where one trip runs from every origin to every other.
    listed: Option<Listed>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Listed {
    first: Vec<usize>,
    trips: Vec<(u32, u64)>,
}

impl Demand {
    /// One trip for each ordered pair of `nodes`, which must be distinct.
    pub fn between_all(nodes: Vec<u32>) -> Self {
        Self { origins: nodes, listed: None }
    }

    /// The demand in rows of origin, destination and amount. Repeated pairs add up.
    pub fn from_rows(mut rows: Vec<(u32, u32, u64)>) -> Self {
        rows.retain(|&(origin, destination, amount)| origin != destination && amount > 0);
        rows.sort_unstable();
        let (mut origins, mut listed) = (Vec::new(), Listed { first: vec![0], trips: Vec::new() });
        for from_origin in rows.chunk_by(|a, b| a.0 == b.0) {
            let pairs = from_origin.chunk_by(|a, b| a.1 == b.1);
            listed.trips.extend(pairs.map(|rows| (rows[0].1, rows.iter().map(|row| row.2).sum())));
            listed.first.push(listed.trips.len());
            origins.push(from_origin[0].0);
        }
        Self { origins, listed: Some(listed) }
    }

    /// The nodes at which trips start.
    pub fn origins(&self) -> &[u32] {
        &self.origins
    }

    /// The destinations and amounts of origin number `index`.
    pub(super) fn trips(&self, index: usize) -> impl Iterator<Item = (u32, u64)> {
        match &self.listed {
            Some(Listed { first, trips }) => {
                Either::Left(trips[first[index]..first[index + 1]].iter().copied())
            }
            None => {
                let others = self.origins[..index].iter().chain(&self.origins[index + 1..]);
                Either::Right(others.map(|&destination| (destination, 1)))
            }
        }
    }
}
