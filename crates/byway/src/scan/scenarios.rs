//! Putting scenarios in a graph's own units.

use byway_core::cost::{Cost, Wide};
use byway_core::graph::AnyGraph;
use byway_core::scan;
use byway_io::model::{Decimal, Scenario};

use crate::{Error, Index, Network, Result};

/// Scenarios, with a graph fine and wide enough for the costs that they multiply.
pub(super) struct Priced {
    pub(super) scenarios: Vec<scan::Scenario>,
    /// Absent where nothing is slowed, and the network's own graph will do.
    pub(super) graph: Option<AnyGraph>,
}

/// The decimal places that the scenarios' factors add to the costs.
pub(super) fn added_places(scenarios: &[Scenario]) -> i32 {
    let factors = scenarios.iter().flat_map(|scenario| &scenario.slowed_links);
    factors.map(|(_, factor)| -factor.exponent()).fold(0, i32::max)
}

impl Network {
    pub(super) fn price(&self, scenarios: &[Scenario]) -> Result<Priced> {
        self.graph()?;
        let mut priced = Priced { scenarios: Vec::new(), graph: None };
        for Scenario { closed_links, closed_nodes, slowed_links, .. } in scenarios {
            let slowed = slowed_links.iter().map(|(link, _)| link);
            self.link_indices(closed_links.iter().chain(slowed).copied().map(Index))?;
            priced.scenarios.push(scan::Scenario {
                nodes: self.node_indices(closed_nodes.iter().copied().map(Index))?,
                surcharges: closed_links.iter().map(|&link| (link, Wide::INFINITE)).collect(),
            });
        }
        if scenarios.iter().all(|scenario| scenario.slowed_links.is_empty()) {
            return Ok(priced);
        }
        let ((links, mut costs), places) = (self.engine.links(), added_places(scenarios));
        let mut room = Wide::ZERO;
        for (scenario, priced) in scenarios.iter().zip(&mut priced.scenarios) {
            let mut total = Wide::ZERO;
            for &(link, factor) in &scenario.slowed_links {
                if factor < Decimal::ONE || costs.negative.contains(link as usize) {
                    let (name, link) = (&scenario.name, self.atlas.links.get(link));
                    return Err(Error::Invalid(format!(
                        "scenario \"{name}\" would make link {link} cheaper, and it can only slow or close"
                    )));
                }
                let Some(cost) = costs.units.get(link as usize).finite() else { continue };
                let rise = (factor - Decimal::ONE).in_big_units(-places);
                let surcharge = Wide::from_big(&(cost.to_big() * rise.magnitude()));
                priced.surcharges.push((link, surcharge));
                total = total.plus(surcharge);
            }
            room = room.max(total);
        }
        costs.refine(costs.exponent - places);
        let graph = self.engine.lay_out(&links, &costs, room).ok();
        priced.graph = Some(graph.ok_or_else(|| {
            Error::Invalid("the factors have too many digits for negative costs".into())
        })?);
        Ok(priced)
    }
}
