//! A finished scan, ranked worst first.

use byway_core::{graph::EdgeList, scan};
use byway_model::table::{Figure, worst_first};
use byway_model::{Amounts, Decimal, Id, LinkId, message};
use fixedbitset::FixedBitSet;
use foldhash::HashMap;

use super::{Closures, Demand, Rank, ScanOptions};
use crate::network::components;
use crate::{Error, Network, Result};

/// What one closure costs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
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

/// What one way of scanning has found, in no order.
#[derive(Clone, Debug, Default)]
pub(super) struct Losses {
    /// A link, the first link of a road, a node or a scenario.
    pub(super) subjects: Vec<u32>,
    /// The link that closes with each, in a scan of pairs.
    pub(super) others: Option<Vec<LinkId>>,
    /// The figures of a [`Loss`] in its order, and how far each may be out.
    pub(super) columns: [Amounts; 4],
    pub(super) errors: [Option<Amounts>; 4],
    pub(super) pairs: u64,
    pub(super) demand: Decimal,
    pub(super) base_cost: Decimal,
    pub(super) unreachable_demand: Decimal,
    /// What else belongs in the summary.
    pub(super) figures: Vec<Figure>,
    pub(super) caveat: Option<String>,
}

/// Every closure and its loss, worst first.
#[derive(Clone, Debug)]
pub struct Scan {
    pub(super) network: Network,
    pub(super) trips: Demand,
    pub(super) closures: Closures,
    pub(super) options: ScanOptions,
    pub(super) losses: Losses,
    /// The entries of `losses` that are listed.
    pub(super) rows: Vec<usize>,
    /// By entry: the extra cost with a price for each trip that is cut off.
    pub(super) totals: Option<Amounts>,
    pub(super) stretches: Option<Stretches>,
    /// The pairs of distinct nodes that have demand and a route.
    pub pairs: u64,
    /// Their demand.
    pub demand: Decimal,
    /// Their demand × cost, with nothing closed.
    pub base_cost: Decimal,
    /// The demand that has no route even with nothing closed.
    pub unreachable_demand: Decimal,
}

/// The connected runs of links that share a value.
#[derive(Clone, Debug)]
pub(super) struct Stretches {
    pub(super) of_link: Vec<u32>,
    pub(super) sizes: Vec<u64>,
}

impl Scan {
    pub(super) fn new(
        network: Network,
        trips: &Demand,
        closures: Closures,
        losses: Losses,
        options: ScanOptions,
        stretches: Option<Stretches>,
    ) -> Self {
        let [_, extra, _, stranded] = &losses.columns;
        let totals = options.stranded_cost.map(|price| {
            Amounts::from_iter(
                extra
                    .iter()
                    .zip(stranded.iter())
                    .map(|(extra, stranded)| Some(extra? + price * stranded?)),
            )
        });
        let rows = worst_first(
            0..losses.subjects.len(),
            match (&totals, options.rank.unwrap_or_default()) {
                (Some(totals), _) => [totals, stranded],
                (_, Rank::Stranded) => [stranded, extra],
                (_, Rank::Delay) => [extra, stranded],
            },
        );
        let Losses { pairs, demand, base_cost, unreachable_demand, .. } = losses;
        let trips = trips.clone();
        let mut scan = Self {
            network,
            trips,
            closures,
            options,
            losses,
            rows,
            totals,
            stretches,
            pairs,
            demand,
            base_cost,
            unreachable_demand,
        };
        if scan.options.skip_connectors {
            scan = scan.without_connectors();
        }
        if let Some(Stretches { of_link, sizes }) = &scan.stretches {
            let mut listed = FixedBitSet::with_capacity(sizes.len());
            scan.rows
                .retain(|&row| !listed.put(of_link[scan.losses.subjects[row] as usize] as usize));
        }
        scan.rows.truncate(scan.options.top.unwrap_or(usize::MAX));
        scan
    }

    /// Each closure and its loss, worst first. A road goes by the id of its first link.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Id<'_>, Loss)> {
        self.rows.iter().map(|&row| {
            let [flow, extra_cost, delayed_demand, stranded_demand] =
                self.losses.columns.each_ref().map(|column| column.get(row).unwrap_or_default());
            let id = match (&self.closures, self.losses.subjects[row]) {
                (Closures::Links | Closures::Roads, link) => self.network.data.links.ids.get(link),
                (Closures::Nodes, node) => self.network.node_id(node),
                (Closures::Scenarios(all), scenario) => Id::Text(&all[scenario as usize].name),
            };
            (id, Loss { flow, extra_cost, delayed_demand, stranded_demand })
        })
    }

    /// In a scan of pairs, the link that closes with each of [`Scan::iter`].
    pub fn other_links(&self) -> impl Iterator<Item = Id<'_>> {
        let others =
            self.losses.others.iter().flat_map(|others| self.rows.iter().map(|&row| others[row]));
        others.map(|link| self.network.data.links.ids.get(link))
    }

    /// Leaves out the links and roads that touch a zone, or in a scan of nodes the zones.
    #[must_use]
    pub fn without_connectors(mut self) -> Self {
        self.options.skip_connectors = true;
        let (network, closures, subjects) = (&self.network, &self.closures, &self.losses.subjects);
        self.rows.retain(|&row| !network.is_connector(closures, subjects[row]));
        self
    }

    /// Keeps only the worst `count` closures.
    #[must_use]
    pub fn top(mut self, count: usize) -> Self {
        self.rows.truncate(count);
        self.options.top = Some(count);
        self
    }
}

impl Network {
    /// Whether a link or road touches a zone, or a node is one.
    pub(super) fn is_connector(&self, closures: &Closures, subject: u32) -> bool {
        let (roles, links) = (&self.data.roles, &self.data.links.ends);
        let is_zone = |node: u32| {
            roles.no_through.contains(node as usize) || roles.zones.binary_search(&node).is_ok()
        };
        match closures {
            Closures::Links | Closures::Roads => {
                is_zone(links.tails[subject as usize]) || is_zone(links.heads[subject as usize])
            }
            Closures::Nodes => is_zone(subject),
            Closures::Scenarios(_) => false,
        }
    }

    /// The stretches by a column. A link whose value is blank is a stretch of its own.
    pub(super) fn stretches(&self, column: &str) -> Result<Stretches> {
        let links = &*self.data.links;
        let Some(values) = links.attribute(column) else {
            let names =
                Vec::from_iter(links.attributes.iter().map(|column| format!("`{}`", column.name)));
            let names = if names.is_empty() { "none".into() } else { names.join(", ") };
            return Err(Error::Invalid(message!(
                "{} names no column; the links have {}",
                GroupBy.of(column),
                names
            )));
        };
        // In this graph, links meet only where they share both a node and a value.
        let (mut graph, mut numbers) = (EdgeList::default(), HashMap::default());
        for link in 0..links.len() {
            let [tail, head] = [links.ends.tails[link], links.ends.heads[link]].map(|node| {
                let next = numbers.len() as u32;
                *numbers.entry((node, values.text(link).ok_or(link))).or_insert(next)
            });
            graph.push(tail, head, true);
        }
        graph.vertex_count = numbers.len();
        let parts = components(&graph, false, |_| true);
        let (of_link, mut sizes) = (
            Vec::from_iter(graph.tails.iter().map(|&tail| parts.of_vertex[tail as usize])),
            vec![0; parts.count],
        );
        of_link.iter().for_each(|&stretch| sizes[stretch as usize] += 1);
        Ok(Stretches { of_link, sizes })
    }
}
