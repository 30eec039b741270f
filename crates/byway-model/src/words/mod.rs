//! What to call the things that an answer is about, for the sentences that each query writes.

mod numbers;

pub use numbers::{brief, counted, counted_amount, grouped, of_whole, places_for, rounded};

use crate::table::{Directions, Role, Table, Values};
use crate::{Decimal, LinkId, NetworkData, NodeId};

/// The closure in one row of `table`, as the subject of a sentence.
pub fn closing(table: &Table, row: usize) -> String {
    let is_scenario = matches!(table.playing(Role::Subject), Some(Values::Texts(_)));
    if is_scenario {
        capitalised(&subject(table, row))
    } else {
        format!("Closing {}", subject(table, row))
    }
}

/// The link, node or scenario that one row of `table` is about.
pub fn subject(table: &Table, row: usize) -> String {
    let network = &*table.network;
    let link = |link: LinkId, [from, to]: [NodeId; 2]| {
        let (id, from, to) =
            (network.links.ids.get(link), place(network, from), place(network, to));
        let arrow = if table.runs_both_ways(link) { '↔' } else { '→' };
        match (network.links.name(link), table.about.directions) {
            (Some(name), _) => format!("{name} (link {id})"),
            (None, Directions::Both) => format!("the road between {from} and {to}"),
            (None, _) => format!("link {id} ({from} {arrow} {to})"),
        }
    };
    let own = |id: LinkId| {
        link(
            id,
            [&network.links.ends.tails, &network.links.ends.heads].map(|ends| ends[id as usize]),
        )
    };
    use Values::{Links, Nodes, Texts};
    match [Role::Subject, Role::Partner, Role::From, Role::To].map(|role| table.playing(role)) {
        [Some(Links(first)), Some(Links(second)), ..] => {
            format!("{} and {}", own(first[row]), own(second[row]))
        }
        [Some(Links(links)), _, Some(Nodes(from)), Some(Nodes(to))] => {
            link(links[row], [from[row], to[row]])
        }
        [Some(Nodes(nodes)), ..] => node(network, nodes[row]),
        [Some(Texts(names)), ..] => format!("scenario “{}”", names.get(row)),
        _ => format!("row {}", row + 1),
    }
}

/// `text` as the start of a sentence.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A node's name, or else its id.
fn place(network: &NetworkData, node: NodeId) -> String {
    let nodes = &network.nodes;
    nodes.name(node).map_or_else(|| nodes.ids.get(node).to_string(), str::to_owned)
}

/// A node's name or id. A bare number is not left to be taken for a cost.
pub fn node(network: &NetworkData, node: NodeId) -> String {
    let place = place(network, node);
    if place.contains(char::is_alphabetic) { place } else { format!("node {place}") }
}

/// The one node of `nodes`, or the nearest of several.
pub fn nearest_of(network: &NetworkData, nodes: &[NodeId]) -> String {
    match *nodes {
        [only] => node(network, only),
        _ => format!("the nearest of {}", counted(nodes.len(), "node")),
    }
}

/// A cost, with its unit where that is known.
pub fn cost(network: &NetworkData, cost: Decimal) -> String {
    network.metadata.unit.as_ref().map_or_else(|| brief(cost), |unit| counted_amount(cost, unit))
}
