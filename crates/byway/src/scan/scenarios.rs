//! Making scenarios, and putting them in a graph's own terms.

use byway_core::cost::{Cost, Wide, Width};
use byway_core::scan;
use byway_model::{
    Amounts, Decimal, Ids, LinkId, NetworkData, Scenario, closest, composed, message, table::Table,
};

use crate::{Error, Index, Key, Network, Number, Result, error::abridge, network::Layout};

impl Network {
    /// The scenario in which these links close. [`Scenario::and`] joins it to others.
    pub fn link_closure(&self, links: impl IntoIterator<Item = impl Key>) -> Result<Scenario> {
        self.closure(links, None::<Index>)
    }

    /// The scenario in which these nodes close.
    pub fn node_closure(&self, nodes: impl IntoIterator<Item = impl Key>) -> Result<Scenario> {
        self.closure(None::<Index>, nodes)
    }

    /// The scenario in which these links and these nodes close.
    pub fn closure(
        &self,
        links: impl IntoIterator<Item = impl Key>,
        nodes: impl IntoIterator<Item = impl Key>,
    ) -> Result<Scenario> {
        let mut scenario = Scenario::new("", &self.data);
        (scenario.closed_links, scenario.closed_nodes) =
            (self.link_indices(links)?, self.node_indices(nodes)?);
        Ok(scenario)
    }

    /// The scenario in which these links cost `factor` times as much, which is at least 1.
    pub fn slowing(
        &self,
        links: impl IntoIterator<Item = impl Key>,
        factor: impl Number,
    ) -> Result<Scenario> {
        let mut scenario = self.link_closure(links)?;
        if let Some(factor) = factor.exact()? {
            scenario.slowed_links =
                scenario.closed_links.drain(..).map(|link| (link, factor)).collect();
        }
        Ok(scenario)
    }

    /// The scenario in which these links have `factor` times their capacity, as when a lane closes.
    pub fn narrowing(
        &self,
        links: impl IntoIterator<Item = impl Key>,
        factor: impl Number,
    ) -> Result<Scenario> {
        let factor = factor.exact()?.filter(|&factor| factor > Decimal::ZERO);
        let factor =
            factor.ok_or_else(|| Error::invalid("a factor on capacity is a number above 0"))?;
        let mut scenario = self.link_closure(links)?;
        scenario.narrowed_links =
            scenario.closed_links.drain(..).map(|link| (link, factor)).collect();
        Ok(scenario)
    }

    /// The network while `scenario` lasts, at fixed costs.
    pub(super) fn under(&self, scenario: &Scenario) -> Result<Self> {
        let mut network = self.clone();
        if !scenario.slowed_links.is_empty() {
            let mut data = NetworkData::clone(&self.data);
            let slowed = |costs: &Amounts| {
                let mut costs = Vec::from_iter(costs.iter());
                for &(link, factor) in &scenario.slowed_links {
                    costs[link as usize] = costs[link as usize].map(|cost| cost * factor);
                }
                Amounts::from_iter(costs)
            };
            (data.links.costs, data.links.reverse_costs) =
                (slowed(&data.links.costs).into(), data.links.reverse_costs.as_ref().map(slowed));
            data.grid = None;
            network = self.with_layout(data.clone().into(), Layout::of(&data), Wide::ZERO);
        }
        let at = |indices: &[u32]| Vec::from_iter(indices.iter().copied().map(Index));
        network.without_links(at(&scenario.closed_links))?.without_nodes(at(&scenario.closed_nodes))
    }

    /// Records in a table the one scenario that it is about.
    pub(super) fn describe_scenario(&self, mut table: Table, scenario: &Scenario) -> Table {
        let listed = |ids: &Ids, closed: &[u32]| {
            let ids: Vec<_> = closed.iter().map(|&index| ids.get(index).to_string()).collect();
            (!ids.is_empty()).then(|| abridge(&ids, ", "))
        };
        table.about.scenario = Some(scenario.clone());
        table
            .with_option("scenario", Some(&scenario.name).filter(|name| !name.is_empty()))
            .with_option("without-link", listed(&self.data.links.ids, &scenario.closed_links))
            .with_option("without-node", listed(&self.data.nodes.ids, &scenario.closed_nodes))
    }

    /// What a user asks to have explained: `closed`, and the one of `scenarios` that has this
    /// `name` or is alone.
    pub fn choose_scenario(
        &self,
        closed: Scenario,
        scenarios: Option<&[Scenario]>,
        name: Option<&str>,
    ) -> Result<Scenario> {
        let closes_nothing = closed.closed_links.is_empty() && closed.closed_nodes.is_empty();
        let all = match scenarios {
            Some(all) => all,
            None if name.is_none() && !closes_nothing => return Ok(closed),
            None => {
                return Err(Error::Usage(message!(
                    "something must close: give {}, {} or {}",
                    WithoutLink,
                    WithoutNode,
                    Scenarios
                )));
            }
        };
        let chosen = match (name, all) {
            (None, [only]) => Some(only),
            _ => all.iter().find(|scenario| Some(composed(&scenario.name)) == name.map(composed)),
        };
        chosen.map(|chosen| closed.and(chosen)).ok_or_else(|| {
            let names = || all.iter().map(|scenario| scenario.name.as_str());
            let likely =
                name.and_then(|name| closest(name, names())).or(names().next()).unwrap_or_default();
            Error::Invalid(message!(
                "{} must name one of the scenarios, such as \"{}\"",
                Scenario,
                likely
            ))
        })
    }

    pub(super) fn check_scenarios(&self, scenarios: &[Scenario], is_congested: bool) -> Result<()> {
        for scenario in scenarios {
            if !scenario.belongs_to(&self.data) {
                return Err(Error::invalid("the scenario belongs to another network"));
            }
            if !is_congested && !scenario.narrowed_links.is_empty() {
                return Err(Error::Usage(message!(
                    "scenario \"{}\" changes a capacity, which matters only with {}",
                    scenario.name,
                    Congestion
                )));
            }
            if let Some(&(link, _)) = scenario.slowed_links.iter().find(|&&(link, factor)| {
                factor < Decimal::ONE || self.data.links.costs.negative.contains(link as usize)
            }) {
                return Err(cheaper(self, scenario, link));
            }
            let slowed =
                scenario.slowed_links.iter().chain(&scenario.narrowed_links).map(|(link, _)| link);
            self.link_indices(scenario.closed_links.iter().chain(slowed).copied().map(Index))?;
            self.node_indices(scenario.closed_nodes.iter().copied().map(Index))?;
        }
        Ok(())
    }

    /// The scenarios on the graph of a network whose costs are fine and wide enough for them.
    pub(super) fn price(&self, scenarios: &[Scenario]) -> Result<(Self, Vec<scan::Scenario>)> {
        let (layout, places) = (self.layout(), added_places(scenarios));
        let (mut priced, mut room) = (Vec::new(), Wide::ZERO);
        for scenario in scenarios {
            let closed = scenario.closed_links.iter().flat_map(|&link| layout.links.members(link));
            let mut surcharges: Vec<_> = closed.map(|edge| (edge, Wide::INFINITE)).collect();
            let mut total = Wide::ZERO;
            for &(link, factor) in &scenario.slowed_links {
                for edge in layout.links.members(link) {
                    if layout.costs.negative.contains(edge as usize) {
                        return Err(cheaper(self, scenario, link));
                    }
                    let Some(cost) = layout.costs.units.get(edge as usize).finite() else {
                        continue;
                    };
                    let cost = cost.minus(
                        Amounts::units_of(layout.turn_cost(edge), layout.costs.exponent).min(cost),
                    );
                    let rise = (factor - Decimal::ONE).in_big_units(-places);
                    let surcharge = Wide::from_big(&(cost.to_big() * rise.magnitude()));
                    surcharges.push((edge, surcharge));
                    total = total.plus(surcharge);
                }
            }
            let vertices =
                scenario.closed_nodes.iter().flat_map(|&node| layout.nodes.members(node));
            priced.push(scan::Scenario { vertices: vertices.collect(), surcharges });
            room = room.max(total);
        }
        if room == Wide::ZERO && places == 0 {
            return Ok((self.clone(), priced));
        }
        let mut finer = layout.clone();
        finer.costs.refine(layout.costs.exponent - places);
        Ok((self.with_layout(self.data.clone(), finer, room), priced))
    }
}

fn cheaper(network: &Network, scenario: &Scenario, link: LinkId) -> Error {
    let (name, link) = (&scenario.name, network.data.links.ids.get(link));
    Error::invalid(format!(
        "scenario \"{name}\" would make link {link} cheaper, and it can only slow or close"
    ))
}

/// The decimal places that the scenarios' factors add to the costs.
pub(super) fn added_places(scenarios: &[Scenario]) -> i32 {
    let factors = scenarios.iter().flat_map(|scenario| &scenario.slowed_links);
    factors.map(|(_, factor)| -factor.exponent()).fold(0, i32::max)
}
