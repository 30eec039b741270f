//! A finished scan, ranked worst first.

use std::path::PathBuf;

use byway_core::graph::Links;
use byway_core::scan;
use byway_io::model::{Column, Decimal, Id, Question, Table, Value, Values};

use super::scenarios::added_places;
use super::{Closures, Demand, ScanPart};
use crate::Network;
use crate::queries::link_columns;

/// What one closure costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Loss {
    /// The demand that used it, along one fixed choice among tied routes.
    pub flow: Decimal,
    /// Demand × added cost, over the trips that still get through.
    pub extra_cost: Decimal,
    /// The demand whose cost rises.
    pub delayed_demand: Decimal,
    /// The demand that is cut off, including trips that start or end at a closed node.
    pub stranded_demand: Decimal,
}

impl Loss {
    pub(super) fn new(loss: &scan::Loss, demand: &Demand, cost_exponent: i32) -> Self {
        Self {
            flow: demand.amount(loss.flow),
            extra_cost: demand.product(&loss.extra, cost_exponent),
            delayed_demand: demand.amount(loss.delayed),
            stranded_demand: demand.amount(loss.stranded),
        }
    }
}

/// Every closure and its loss, by stranded demand and then by extra cost.
#[derive(Debug)]
pub struct Scan {
    network: Network,
    links: Links,
    closures: Closures,
    /// A link, the first link of a road, a node or a scenario, and its loss.
    rows: Vec<(u32, Loss)>,
    demand_is_rounded: bool,
    inputs: Vec<PathBuf>,
    /// The pairs of distinct nodes that have demand and a route.
    pub pairs: u64,
    /// Their demand.
    pub demand: Decimal,
    /// Their demand × cost, with nothing closed.
    pub base_cost: Decimal,
    /// The demand that has no route even with nothing closed.
    pub unreachable_demand: Decimal,
}

impl Network {
    /// Ranks the merged parts of a scan. See [`Network::scan_part`].
    pub fn finish_scan(&self, demand: &Demand, closures: &Closures, whole: ScanPart) -> Scan {
        let (ScanPart { mut tally, bias }, links) = (whole, self.engine.links().0);
        let (count, exponent) = match closures {
            Closures::Links | Closures::Roads => (links.len(), self.engine.exponent),
            Closures::Nodes => (self.node_count(), self.engine.exponent),
            Closures::Scenarios(all) => (all.len(), self.engine.exponent - added_places(all)),
        };
        tally.losses.resize(count, scan::Loss::default());
        let mut elements: Vec<u32> = (0..count as u32).collect();
        if *closures == Closures::Roads {
            let roads = scan::roads(&links);
            for link in elements.extract_if(.., |&mut link| roads[link as usize] != link) {
                let loss = std::mem::take(&mut tally.losses[link as usize]);
                tally.losses[roads[link as usize] as usize] += &loss;
            }
        }
        elements.sort_by_cached_key(|&element| {
            let loss = &tally.losses[element as usize];
            std::cmp::Reverse((loss.stranded, loss.extra.value()))
        });
        let row =
            |element: u32| (element, Loss::new(&tally.losses[element as usize], demand, exponent));
        Scan {
            network: self.clone(),
            links,
            closures: closures.clone(),
            rows: elements.into_iter().map(row).collect(),
            demand_is_rounded: demand.rounded,
            inputs: demand.files_with(if let Closures::Scenarios(all) = closures {
                all
            } else {
                &[]
            }),
            pairs: tally.pairs,
            demand: demand.amount(tally.demand),
            base_cost: demand.product(&tally.base_cost, exponent) - demand.product(&bias, exponent),
            unreachable_demand: demand.amount(tally.unreachable),
        }
    }
}

impl Scan {
    /// Each closure and its loss, worst first. A road goes by the id of its first link.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<'_>, Loss)> {
        self.rows.iter().map(|&(element, loss)| match &self.closures {
            Closures::Links | Closures::Roads => (self.network.atlas.links.get(element), loss),
            Closures::Nodes => (self.network.node_id(element), loss),
            Closures::Scenarios(all) => (Id::Text(&all[element as usize].name), loss),
        })
    }

    /// Leaves out the links and roads that touch a zone, or in a scan of nodes the zones.
    #[must_use]
    pub fn without_connectors(mut self) -> Self {
        let roles = &self.network.engine.roles;
        let is_zone = |node: u32| {
            roles.no_through.contains(node as usize) || roles.zones.binary_search(&node).is_ok()
        };
        self.rows.retain(|&(element, _)| match self.closures {
            Closures::Links | Closures::Roads => {
                !is_zone(self.links.tails[element as usize])
                    && !is_zone(self.links.heads[element as usize])
            }
            Closures::Nodes => !is_zone(element),
            Closures::Scenarios(_) => true,
        });
        self
    }

    /// Keeps only the worst `count` closures.
    #[must_use]
    pub fn top(mut self, count: usize) -> Self {
        self.rows.truncate(count);
        self
    }
}

impl From<Scan> for Table {
    fn from(scan: Scan) -> Self {
        let elements = scan.rows.iter().map(|&(element, _)| element);
        let (close, mut columns) = match &scan.closures {
            Closures::Links => ("links", link_columns(&scan.links, elements.collect())),
            Closures::Roads => ("roads", link_columns(&scan.links, elements.collect())),
            Closures::Nodes => {
                ("nodes", vec![Column::new("node", Values::Nodes(elements.collect()))])
            }
            Closures::Scenarios(all) => {
                let names = elements.map(|scenario| &all[scenario as usize].name).collect();
                ("scenarios", vec![Column::new("scenario", Values::Texts(names))])
            }
        };
        let mut add = |name, figure: fn(&Loss) -> Decimal| {
            let amounts = scan.rows.iter().map(|(_, loss)| Some(figure(loss))).collect();
            columns.push(Column::new(name, Values::Amounts(amounts)));
        };
        add("flow", |loss| loss.flow);
        add("extra_cost", |loss| loss.extra_cost);
        add("delayed_demand", |loss| loss.delayed_demand);
        add("stranded_demand", |loss| loss.stranded_demand);
        let mut summary = vec![
            ("pairs", Value::Count(scan.pairs.into())),
            ("demand", Value::Amount(Some(scan.demand))),
            ("base_cost", Value::Amount(Some(scan.base_cost))),
            ("unreachable_demand", Value::Amount(Some(scan.unreachable_demand))),
        ];
        summary.extend(scan.demand_is_rounded.then_some(("demand_rounded", Value::Flag(true))));
        let options = vec![("close".into(), close.into())];
        Self {
            options,
            inputs: scan.inputs,
            ..scan.network.table(Question::Scan, summary, columns)
        }
    }
}
