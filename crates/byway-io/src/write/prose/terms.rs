//! What to call the things that an answer is about.

use super::numbers::brief;
use crate::model::{Amounts, Atlas, Decimal, Question, Table, Value, Values};

/// A table, as a source of words and figures.
#[derive(Clone, Copy)]
pub(super) struct Terms<'a>(pub(super) &'a Table);

impl<'a> Terms<'a> {
    /// The closure in `row`, as the subject of a sentence.
    pub(super) fn closing(self, row: usize) -> String {
        let end = |column| match self.0.column(column) {
            Some(Values::Nodes(nodes)) => self.place(nodes[row]),
            _ => String::new(),
        };
        let atlas = &*self.0.atlas;
        match self.0.columns.first().map(|column| &*column.values) {
            Some(Values::Links(links)) => {
                let (id, from, to) = (atlas.links.get(links[row]), end("from"), end("to"));
                match (link_name(atlas, links[row]), noun(self.0)) {
                    (Some(name), _) => format!("Closing {name} (link {id})"),
                    (None, "road") => format!("Closing the road between {from} and {to}"),
                    (None, _) if runs_both_ways(self.0, links[row]) => {
                        format!("Closing link {id} ({from} ↔ {to})")
                    }
                    (None, _) => format!("Closing link {id} ({from} → {to})"),
                }
            }
            Some(Values::Nodes(nodes)) => format!("Closing {}", self.node(nodes[row])),
            Some(Values::Texts(names)) => format!("Scenario “{}”", names.get(row)),
            _ => format!("Closure {}", row + 1),
        }
    }

    /// A node's name, or else its id.
    pub(super) fn place(self, node: u32) -> String {
        let atlas = &self.0.atlas;
        node_name(atlas, node).map_or_else(|| atlas.nodes.get(node).to_string(), str::to_owned)
    }

    /// Like [`Self::place`], but a bare number is not left to be taken for a cost.
    pub(super) fn node(self, node: u32) -> String {
        let place = self.place(node);
        if place.contains(char::is_alphabetic) { place } else { format!("node {place}") }
    }

    /// The one node of `nodes`, or the nearest of several.
    pub(super) fn nearest_of(self, nodes: &[u32]) -> String {
        match nodes {
            [only] => self.node(*only),
            _ => format!("the nearest of {}", super::counted(nodes.len(), "node")),
        }
    }

    /// A cost, with its unit where that is known.
    pub(super) fn cost(self, cost: Decimal) -> String {
        unit(&self.0.atlas).map_or_else(|| brief(cost), |unit| super::counted_amount(cost, unit))
    }

    /// An amount of the summary, unless it is unreachable.
    pub(super) fn amount(self, figure: &str) -> Option<Decimal> {
        if let Some(Value::Amount(amount)) = self.0.figure(figure) { *amount } else { None }
    }

    pub(super) fn amounts(self, column: &str) -> Option<&'a Amounts> {
        if let Some(Values::Amounts(amounts)) = self.0.column(column) {
            Some(amounts)
        } else {
            None
        }
    }
}

/// What each row is about.
pub(in crate::write) fn noun(table: &Table) -> &'static str {
    match table.columns.first().map(|column| column.name.as_str()) {
        Some("link") if table.option("close") == Some("roads") => "road",
        Some("link") => "link",
        Some("node") => "node",
        Some("scenario") => "scenario",
        Some("rank") => "route",
        _ => "pair",
    }
}

/// Whether a row about `link` is about both its directions. A detour's is about the one travelled.
pub(in crate::write) fn runs_both_ways(table: &Table, link: u32) -> bool {
    !matches!(table.question, Question::Detours { .. })
        && (noun(table) == "road" || table.links.two_way.contains(link as usize))
}

/// The unit of the costs, which only hops and OpenStreetMap's own measures are sure to have.
pub(in crate::write) fn unit(atlas: &Atlas) -> Option<&'static str> {
    match (atlas.provenance.weight.as_str(), atlas.provenance.format.as_str()) {
        ("hops", _) => Some("hop"),
        ("time", "osm" | "pbf") => Some("second"),
        ("length", "osm" | "pbf") => Some("metre"),
        _ => None,
    }
}

pub(in crate::write) fn node_name(atlas: &Atlas, node: u32) -> Option<&str> {
    let names = &atlas.node_names;
    (!names.is_empty()).then(|| names.get(node as usize)).filter(|name| !name.is_empty())
}

fn link_name(atlas: &Atlas, link: u32) -> Option<&str> {
    let (_, names) = atlas.link_labels.iter().find(|(label, _)| label == "name")?;
    Some(names.get(link as usize)).filter(|name| !name.is_empty())
}
