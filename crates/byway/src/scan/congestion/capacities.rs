//! The columns that say how each link slows under traffic.

use byway_core::equilibrium::{Road, RoadId};
use byway_model::{AttributeValues, Decimal, LinkId, Links, message};
use serde::{Deserialize, Serialize};

use crate::{Error, Network, Result};

/// Each list is in order of preference. GMNS's reader multiplies its capacity by its lanes.
const CAPACITY: &[&str] = &["total_capacity", "capacity", "capacity_ab"];
const REVERSE_CAPACITY: &[&str] = &["reverse_capacity", "capacity_ba"];
const B: &[&str] = &["b", "vdf_alpha", "alpha"];
const POWER: &[&str] = &["power", "vdf_beta", "beta"];
const TOLL: &[&str] = &["fixed_cost"];

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Capacities {
    /// Two for each link.
    pub(super) roads: Vec<Road>,
    /// By link, the part of its cost that traffic does not change.
    pub(super) tolls: Vec<f64>,
}

/// One direction of a link.
pub(super) fn road_of(link: LinkId, backward: bool) -> RoadId {
    2 * link + u32::from(backward)
}

impl Capacities {
    pub(super) fn are_in(links: &Links) -> bool {
        CAPACITY.iter().any(|name| links.attribute(name).is_some())
    }

    pub(super) fn of(network: &Network, column: Option<&str>) -> Result<Self> {
        let links = &*network.data.links;
        let fault = |link: usize, cause: String| {
            Error::invalid(format!("link {} {cause}", links.ids.get(link as LinkId)))
        };
        if let Some(edge) = network.layout().costs.negative.minimum() {
            return Err(fault(
                network.layout().links.of(edge as u32) as usize,
                "has a negative cost, which congestion cannot take".into(),
            ));
        }
        let names = column.as_ref().map_or(CAPACITY, std::slice::from_ref);
        if !names.iter().any(|name| links.attribute(name).is_some()) {
            let name = column.unwrap_or("capacity");
            return Err(Error::Invalid(message!(
                "congestion needs capacities, and the links have no column `{}`: name one with {}",
                name,
                Capacity
            )));
        }
        // The number in the first of these columns that there is, unless it is blank.
        let number = |names: &[&str], link: usize| {
            let Some((name, values)) =
                names.iter().find_map(|&name| Some((name, links.attribute(name)?)))
            else {
                return Ok(None);
            };
            let number = match values {
                AttributeValues::Numbers(numbers) => Ok(numbers.get(link)),
                AttributeValues::Texts(_) => {
                    values.text(link).map(|text| text.parse::<Decimal>()).transpose()
                }
            };
            match number {
                Ok(number) if !number.is_some_and(Decimal::is_negative) => {
                    Ok(number.map(Decimal::to_f64))
                }
                _ => Err(fault(link, format!("has a `{name}` that is negative or no number"))),
            }
        };
        let (mut roads, mut tolls) = (Vec::new(), Vec::new());
        for link in 0..links.len() {
            let (toll, own) = (number(TOLL, link)?.unwrap_or(0.0), number(names, link)?);
            let (b, power) =
                (number(B, link)?.unwrap_or(0.15), number(POWER, link)?.unwrap_or(4.0));
            let reverse =
                if column.is_none() { number(REVERSE_CAPACITY, link)?.or(own) } else { own };
            let reverse_cost = links
                .reverse_costs
                .as_ref()
                .unwrap_or(&links.costs)
                .get(link)
                .filter(|_| links.ends.two_way.contains(link));
            for (cost, capacity) in [(links.costs.get(link), own), (reverse_cost, reverse)] {
                let capacity = match capacity {
                    _ if cost.is_none() => f64::INFINITY,
                    Some(capacity) if capacity > 0.0 => capacity,
                    Some(_) => {
                        return Err(fault(
                            link,
                            "has a capacity of zero: close it, or give it one".into(),
                        ));
                    }
                    None => return Err(fault(link, "has no capacity".into())),
                };
                roads.push(Road {
                    free_flow: (cost.map_or(0.0, Decimal::to_f64) - toll).max(0.0),
                    capacity,
                    b,
                    power,
                });
            }
            tolls.push(toll);
        }
        Ok(Self { roads, tolls })
    }
}
