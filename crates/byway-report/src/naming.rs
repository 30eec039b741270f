//! What a row is called, on the page and in a terminal.

use byway_model::table::{Role, Table, Values};
use byway_model::words::{Gazetteer, Name, departure, listed};
use foldhash::HashSet;

pub(crate) struct RowNames<'a> {
    pub(crate) gazetteer: Gazetteer<'a>,
    /// The nodes and links of the route that others are told apart from.
    pub(crate) best: (&'a [u32], &'a [u32]),
}

impl<'a> RowNames<'a> {
    /// For the pages of the answer that starts with `table`.
    pub(crate) fn new(table: &'a Table) -> Self {
        let best = match &table.about.route {
            Some((nodes, links)) => Some((&nodes[..], &links[..])),
            None => table.playing(Role::Rank).filter(|_| !table.is_empty()).and(route(table, 0)),
        };
        Self { gazetteer: Gazetteer::new(&table.network), best: best.unwrap_or_default() }
    }

    /// A title, which the links of one road share, and a lesser note.
    pub(crate) fn of(&self, table: &Table, row: usize) -> [String; 2] {
        if let Some(Values::Counts(ranks)) = table.playing(Role::Rank) {
            return [format!("Route {}", ranks[row]), self.difference(table, row)];
        }
        let names = self.gazetteer.row(table, row);
        let joined = |part: fn(&Name) -> String| {
            let joint = if table.playing(Role::Subject).is_some() { " and " } else { " → " };
            Vec::from_iter(names.iter().map(part).filter(|it| !it.is_empty())).join(joint)
        };
        let is_trip = table.playing(Role::Subject).is_none();
        let mut note = joined(if is_trip { |name| name.whereabouts.clone() } else { Name::note });
        if table.about.connectors.contains(row) {
            note += if note.is_empty() { "zone" } else { " · zone connector" };
        }
        [joined(|name| name.title.clone()), note]
    }

    /// Where a route differs from the best: its own streets, or else its own nodes, or its links.
    fn difference(&self, table: &Table, row: usize) -> String {
        let Some((nodes, links)) = route(table, row).filter(|route| route.1 != self.best.1) else {
            return String::new();
        };
        let own = |all: &[u32], best: &[u32]| {
            let shared = HashSet::from_iter(best);
            Vec::from_iter(
                all[departure(all, best)].iter().copied().filter(|it| !shared.contains(it)),
            )
        };
        let (nodes, links) = (own(nodes, self.best.0), own(links, self.best.1));
        let streets = self.gazetteer.streets(links.iter().copied());
        let (phrases, other) = if !streets.is_empty() {
            (streets.into_iter().map(Into::into).collect(), "other street")
        } else if !nodes.is_empty() {
            (nodes.iter().map(|&node| self.gazetteer.node(node).title).collect(), "other node")
        } else {
            (links.iter().map(|&link| self.gazetteer.own_link(link).id).collect(), "other link")
        };
        format!("through {}", listed(phrases, other))
    }
}

/// The nodes and links of a row's route, if rows have routes.
pub(crate) fn route(table: &Table, row: usize) -> Option<(&[u32], &[u32])> {
    match [Role::RouteNodes, Role::RouteLinks].map(|role| table.playing(role)) {
        [Some(Values::NodeLists(nodes)), Some(Values::LinkLists(links))] if row < nodes.len() => {
            Some((nodes.get(row), links.get(row)))
        }
        _ => None,
    }
}
