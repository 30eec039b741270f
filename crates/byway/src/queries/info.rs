//! How a network was read, and what it is like.

use std::fmt;

use byway_core::graph::{Components, sums_are_exact};
use byway_model::table::{Names, Table, Value, spaced};
use byway_model::words::counted;

use crate::{Index, Network};

/// A part with this many nodes is no scrap, even if another is larger.
const LARGE: u32 = 200;

/// Facts about a network.
#[derive(Clone, Debug)]
pub struct Info {
    network: Network,
    /// The number of links that run one way only.
    pub one_way_links: usize,
    /// Whether every sum of costs is exact.
    pub exact: bool,
    /// The number of parts that no open link joins. Closed nodes are left out.
    pub components: usize,
    /// The number of parts within which links lead from every node to every other.
    pub strong_components: usize,
    /// The first node of each small part that has links, but is not joined to the largest.
    pub scraps: Vec<Index>,
}

impl Network {
    /// Counts what the network holds.
    ///
    /// ```
    /// let info = byway::Network::one_way([(1, 2, 5), (3, 4, 5)])?.info();
    /// assert_eq!((info.components, info.strong_components, info.exact), (2, 4, true));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn info(&self) -> Info {
        let (layout, closed) = (self.layout(), self.data.closed.nodes.count_ones(..));
        // A grid's links take many times the memory of its cells, and so stay unlisted.
        let (weak, strong, is_exact) = match &self.data.grid {
            Some(grid) => (grid.components(), None, true),
            None => {
                let ((weak, strong), costs) =
                    (self.components(), layout.costs_with(&self.data.closed));
                (weak, Some(strong), sums_are_exact(&layout.edges, &costs.units))
            }
        };
        Info {
            network: self.clone(),
            one_way_links: self.one_way_links(),
            exact: is_exact && !self.data.metadata.approximate,
            components: weak.count - closed,
            strong_components: strong.as_ref().unwrap_or(&weak).count - closed,
            scraps: scraps(&weak),
        }
    }

    pub(crate) fn one_way_links(&self) -> usize {
        let two_way = || self.data.links.ends.two_way.count_ones(..);
        if self.data.grid.is_some() { 0 } else { self.link_count() - two_way() }
    }
}

fn scraps(parts: &Components) -> Vec<Index> {
    let mut sizes = parts.sizes();
    if let Some(largest) = sizes.iter_mut().rev().max() {
        *largest = LARGE;
    }
    let is_first_of_scrap =
        |&(_, &part): &(u32, &u32)| (2..LARGE).contains(&std::mem::take(&mut sizes[part as usize]));
    (0..).zip(&parts.of_vertex).filter(is_first_of_scrap).map(|(node, _)| Index(node)).collect()
}

impl From<Info> for Table {
    fn from(info: Info) -> Self {
        let (network, data) = (&info.network, &info.network.data);
        let figures = [
            ("nodes", Value::count(network.node_count())),
            ("links", Value::count(network.link_count())),
            ("one_way_links", Value::count(info.one_way_links)),
            ("weight", Value::Text(data.metadata.weight.clone())),
            ("exact", Value::Flag(info.exact)),
            ("components", Value::count(info.components)),
            ("strong_components", Value::count(info.strong_components)),
            ("zones", Value::count(data.roles.zones.len())),
            ("no_through_nodes", Value::count(data.roles.no_through.count_ones(..))),
            ("format", Value::Text(data.metadata.format.clone())),
        ];
        let add = |table: Self, (name, value): (&str, _)| {
            table.with_figure(name, &name.replace('_', " "), value)
        };
        let mut table = figures.into_iter().fold(network.table("Network", "link"), add);
        let (metadata, rules) = (&data.metadata, &data.rules);
        let texts =
            [("unit", metadata.unit.as_ref()), ("crs", metadata.crs.as_ref().map(|crs| &crs.name))];
        let texts =
            texts.into_iter().filter_map(|(name, text)| Some((name, Value::Text(text?.clone()))));
        table = texts.fold(table, add);
        table.summary.extend_from_slice(&metadata.facts);
        let counts = [
            ("turn_rules", rules.turns.len()),
            ("barriers", rules.barriers.count_ones(..)),
            ("destination_only_links", rules.destination_only.count_ones(..)),
            ("scraps", info.scraps.len()),
        ];
        for (name, count) in counts {
            if count > 0 && table.figure(name).is_none() {
                table = add(table, (name, Value::count(count)));
            }
        }
        if !info.scraps.is_empty() {
            let first = info.scraps.iter().take(10).map(|&node| node.0).collect::<Vec<_>>();
            table =
                add(table, ("scraps_at", Value::Text(spaced(Names::Ids(&data.nodes.ids), &first))));
        }
        table.told_by(tell_size)
    }
}

pub(super) fn tell_size(Table { network, .. }: &Table) -> Vec<String> {
    let (nodes, links) =
        (counted(network.nodes.ids.len(), "node"), counted(network.links.len(), "link"));
    vec![format!("The network has {nodes} and {links}.")]
}

/// One line, such as `416 nodes, 914 one-way links, cost: free_flow_time`. With `{:#}` it goes on to
/// the reader's other choices.
impl fmt::Display for Network {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (nodes, links) = (self.node_count(), self.link_count());
        let plural = |count| if count == 1 { "" } else { "s" };
        write!(f, "{nodes} node{}, {links} ", plural(nodes))?;
        match self.one_way_links() {
            0 => write!(f, "two-way link{}", plural(links)),
            all if all == links => write!(f, "one-way link{}", plural(links)),
            some => write!(f, "links ({some} one-way)"),
        }?;
        let metadata = &self.data.metadata;
        write!(f, ", cost: {}", metadata.weight)?;
        if f.alternate() {
            let mut unit = metadata.unit.iter().filter(|&unit| unit != "hop");
            unit.try_for_each(|unit| write!(f, "; unit: {unit}"))?;
            for fact in &metadata.facts {
                if let ("ends" | "ids" | "direction", Value::Text(choice)) =
                    (&*fact.name, &fact.value)
                {
                    write!(f, "; {}: {choice}", fact.name)?;
                }
            }
        }
        Ok(())
    }
}
