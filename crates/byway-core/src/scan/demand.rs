//! Who travels where.

use rayon::iter::Either;
use serde::{Deserialize, Serialize};

use crate::{Terminal, VertexId};

/// Trips grouped by origin. The amounts sum to less than 2^64.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Demand {
    origins: Vec<VertexId>,
    destinations: Destinations,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Destinations {
    /// One for each origin, which gets a trip from every other origin.
    Shared(Vec<VertexId>),
    /// Each origin's own with their amounts, and where each origin's start.
    Listed { trips: Vec<(VertexId, u64)>, first: Vec<usize> },
}

impl Demand {
    /// One trip for each ordered pair of `vertices`.
    pub fn between_all(vertices: Vec<VertexId>) -> Self {
        Self { origins: vertices.clone(), destinations: Destinations::Shared(vertices) }
    }

    /// The demand in rows of origin, destination and amount. Repeated pairs add up, and trips that
    /// go nowhere are dropped.
    pub fn from_rows(mut rows: Vec<(VertexId, VertexId, u64)>) -> Self {
        rows.retain(|&(origin, destination, amount)| origin != destination && amount > 0);
        rows.sort_unstable();
        let (mut origins, mut trips, mut first) = (Vec::new(), Vec::new(), vec![0]);
        for from_origin in rows.chunk_by(|a, b| a.0 == b.0) {
            let pairs = from_origin.chunk_by(|a, b| a.1 == b.1);
            trips.extend(pairs.map(|rows| (rows[0].1, rows.iter().map(|row| row.2).sum())));
            first.push(trips.len());
            origins.push(from_origin[0].0);
        }
        Self { origins, destinations: Destinations::Listed { trips, first } }
    }

    /// The same trips in the same order, between the vertices that `terminal` gives for each end.
    #[must_use]
    pub fn renumbered(&self, terminal: impl Fn(u32) -> Terminal) -> Self {
        let mut demand = self.clone();
        let arrive = |end: &mut VertexId| *end = terminal(*end).arrival;
        demand.origins.iter_mut().for_each(|end| *end = terminal(*end).departure);
        match &mut demand.destinations {
            Destinations::Shared(all) => all.iter_mut().for_each(arrive),
            Destinations::Listed { trips, .. } => trips.iter_mut().for_each(|to| arrive(&mut to.0)),
        }
        demand
    }

    /// The same trips, each from its destination to its origin.
    #[must_use]
    pub fn transposed(&self) -> Self {
        if let Destinations::Shared(all) = &self.destinations {
            return Self {
                origins: all.clone(),
                destinations: Destinations::Shared(self.origins.clone()),
            };
        }
        let rows = self.origins.iter().enumerate().flat_map(|(index, &origin)| {
            self.trips(index).map(move |(destination, amount)| (destination, (origin, amount)))
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_unstable();
        let (mut origins, mut first) = (Vec::new(), vec![0]);
        for to_destination in rows.chunk_by(|a, b| a.0 == b.0) {
            first.push(first[origins.len()] + to_destination.len());
            origins.push(to_destination[0].0);
        }
        let trips = rows.into_iter().map(|row| row.1).collect();
        Self { origins, destinations: Destinations::Listed { trips, first } }
    }

    /// Whether all origins have the same trips, apart from any to themselves.
    pub(super) fn is_uniform(&self) -> bool {
        matches!(self.destinations, Destinations::Shared(_))
    }

    /// The trips of the first `count` origins in `order`, which lists them all by number.
    #[must_use]
    pub fn reordered(&self, order: &[usize], count: usize) -> Self {
        let destinations = match &self.destinations {
            Destinations::Shared(all) => {
                Destinations::Shared(order.iter().map(|&index| all[index]).collect())
            }
            Destinations::Listed { .. } => {
                let (mut trips, mut first) = (Vec::new(), vec![0]);
                for &index in &order[..count] {
                    trips.extend(self.trips(index));
                    first.push(trips.len());
                }
                Destinations::Listed { trips, first }
            }
        };
        Self {
            origins: order[..count].iter().map(|&index| self.origins[index]).collect(),
            destinations,
        }
    }

    /// The vertices at which trips start.
    pub fn origins(&self) -> &[VertexId] {
        &self.origins
    }

    /// The destinations and amounts of origin number `index`.
    pub fn trips(&self, index: usize) -> impl Iterator<Item = (VertexId, u64)> {
        match &self.destinations {
            Destinations::Listed { trips, first } => {
                Either::Left(trips[first[index]..first[index + 1]].iter().copied())
            }
            Destinations::Shared(all) => {
                Either::Right(all[..index].iter().chain(&all[index + 1..]).map(|&end| (end, 1)))
            }
        }
    }
}
