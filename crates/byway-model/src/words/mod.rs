//! What to call the things that an answer is about, for the sentences that each query writes.

mod gazetteer;
mod numbers;
mod units;

use std::ops::Range;

pub use gazetteer::{Gazetteer, MOST_TOWNS, Name};
pub use numbers::{about, brief, counted, counted_amount, grouped, of_whole, places_for, rounded};
pub use units::{quantity, seconds_in};

use crate::table::{Role, Table, Values};
use crate::{Decimal, NetworkData, NodeId};

/// A sentence names this many things, and counts the rest.
const MOST_NAMED: usize = 3;

/// The closure in one row of `table`, as the subject of a sentence.
pub fn closing(table: &Table, row: usize) -> String {
    match table.playing(Role::Subject) {
        Some(Values::Texts(names)) => format!("Scenario “{}”", names.get(row)),
        _ => format!("Closing {}", subject(table, row)),
    }
}

/// The links or the node that one row of `table` is about.
pub fn subject(table: &Table, row: usize) -> String {
    let names = Gazetteer::new(&table.network).row(table, row);
    Vec::from_iter(names.iter().map(Name::cited)).join(" and ")
}

/// What is closed or slowed in `table`, such as `Old Bridge (link 3) closed`, if anything is.
pub fn closed(table: &Table) -> Option<String> {
    let (names, [links, nodes, slowed]) = (Gazetteer::new(&table.network), table.closed());
    let clause = |links: &[u32], nodes: &[u32], state: &str| {
        let mut phrases = Vec::from_iter(nodes.iter().map(|&node| names.node(node).cited()));
        let mut streets = Vec::from_iter(links.iter().filter_map(|&link| names.street(link)));
        streets.sort_unstable();
        let mut roads = Vec::from_iter(streets.chunk_by(|a, b| a == b));
        roads.sort_by_key(|road| std::cmp::Reverse(road.len()));
        if links.len() <= MOST_NAMED {
            phrases.extend(links.iter().map(|&link| names.own_link(link).cited()));
        } else if roads.is_empty() {
            phrases.push(counted(links.len(), "link"));
        } else {
            let roads = listed(roads.iter().map(|road| road[0].into()).collect(), "other road");
            phrases.push(format!("{} of {roads}", counted(links.len(), "link")));
        }
        (!phrases.is_empty()).then(|| format!("{} {state}", listed(phrases, "other")))
    };
    let clauses = [clause(&links, &nodes, "closed"), clause(&slowed, &[], "slowed")];
    Some(Vec::from_iter(clauses.into_iter().flatten()).join(", and ")).filter(|it| !it.is_empty())
}

/// `sentence`, after what is closed if anything is.
pub fn given_closed(table: &Table, sentence: &str) -> String {
    closed(table)
        .map_or_else(|| capitalised(sentence), |closed| format!("With {closed}, {sentence}"))
}

/// The part of `route` from where it first leaves `base` to where it last rejoins it.
pub fn departure(route: &[u32], base: &[u32]) -> Range<usize> {
    let start = route.iter().zip(base).take_while(|(a, b)| a == b).count();
    let rests = route[start..].iter().rev().zip(base[start..].iter().rev());
    start..route.len() - rests.take_while(|(a, b)| a == b).count()
}

/// Such as `a, b and c`, or `a, b and 5 others`.
pub fn listed(mut phrases: Vec<String>, other: &str) -> String {
    if phrases.len() > MOST_NAMED {
        let rest = phrases.drain(MOST_NAMED - 1..).len();
        phrases.push(counted(rest, other));
    }
    let last = phrases.pop().unwrap_or_default();
    if phrases.is_empty() { last } else { format!("{} and {last}", phrases.join(", ")) }
}

/// `text` as the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A node, for a sentence.
pub fn node(network: &NetworkData, node: NodeId) -> String {
    Gazetteer::new(network).node(node).phrase
}

/// The one node of `nodes`, or the nearest of several.
pub fn nearest_of(network: &NetworkData, nodes: &[NodeId]) -> String {
    match *nodes {
        [only] => node(network, only),
        _ => format!("the nearest of {}", counted(nodes.len(), "place")),
    }
}

/// A cost, with its unit where that is known.
pub fn cost(network: &NetworkData, cost: Decimal) -> String {
    quantity(cost, network.metadata.unit.as_deref())
}
