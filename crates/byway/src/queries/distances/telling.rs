//! Distances as a table, with the tree that a report draws.

use std::sync::Arc;

use byway_core::cost::Cost;
use byway_core::memory::collected;
use byway_core::{NONE, VertexId, sweep, with_units};
use byway_model::table::{Reasons, Role, RouteTree, Table, Unit, Value, Values};
use byway_model::{NodeId, Shared, words};

use super::{Distances, Reach};
use crate::{Result, network::search};

impl Distances {
    /// The source that each node's best route starts at.
    fn source_nodes(&self) -> Vec<u32> {
        if let [source] = self.sources[..] {
            return with_units!(&self.costs().units, costs => {
                collected(costs.iter().map(|cost| cost.finite().map_or(NONE, |_| source)))
            });
        }
        self.sources_of(0..self.costs.len() as NodeId)
    }

    fn previous_nodes(&self) -> Vec<NodeId> {
        (0..self.costs.len() as NodeId).map(|node| self.previous_node(node)).collect()
    }

    /// The tree by vertex, which alone says which link and which turn each route takes.
    fn route_tree(&self) -> Result<RouteTree> {
        let (layout, vertices) = (self.network.layout(), 0..self.tree().len() as VertexId);
        let links = search!(&self.network, |searcher| {
            let view = self.reach.view(searcher.graph);
            let parent = |vertex| sweep::parent_in(view, self.tree(), vertex);
            vertices
                .clone()
                .map(|vertex| parent(vertex).map_or(NONE, |it| layout.links.of(it.0.edge)))
                .collect()
        });
        Ok(RouteTree {
            last_steps: self
                .rows((0..self.costs.len() as NodeId).map(|node| self.end(node)).collect()),
            previous: self.tree().to_vec(),
            nodes: vertices.map(|vertex| layout.nodes.of(vertex)).collect(),
            links,
        })
    }

    /// The entries of `by_node` that the table has rows for.
    fn rows<T: Copy>(&self, by_node: Vec<T>) -> Vec<T> {
        if self.reach.within.is_none() {
            return by_node;
        }
        let is_kept = |node: &usize| self.costs().units.get(*node).finite().is_some();
        (0..by_node.len()).filter(is_kept).map(|node| by_node[node]).collect()
    }
}

impl From<Distances> for Table {
    fn from(distances: Distances) -> Self {
        let distances = Arc::new(distances);
        let column = |make: fn(&Distances) -> Values| {
            let distances = distances.clone();
            Shared::lazy(move || make(&distances))
        };
        let Reach { within, reverse } = distances.reach;
        let costs = match within {
            None => distances.costs.clone(),
            Some(_) => column(|all| {
                let rows = all.rows(Vec::from_iter(0..all.costs.len()));
                Values::Amounts(all.costs().select(rows.into_iter()))
            }),
        };
        let previous = match (distances.network.layout().keeps_nodes(), within) {
            (true, None) => distances.previous.clone(),
            (true, Some(_)) => column(|all| Values::Nodes(all.rows(all.tree().to_vec()))),
            (false, _) => column(|all| Values::Nodes(all.rows(all.previous_nodes()))),
        };
        let mut table = distances
            .network
            .table("Distances", "node")
            .with_option("within", within)
            .with_option("reverse", reverse.then_some("yes"))
            .with_figure("reached", "nodes reached", Value::count(distances.reached()))
            .with_column(
                "node",
                Role::Subject,
                column(|all| Values::Nodes(all.rows(collected(0..all.costs.len() as u32)))),
            )
            .with_column("cost", Role::Measure(Unit::Cost), costs)
            .with_column(
                "source",
                Role::Detail,
                column(|all| Values::Nodes(all.rows(all.source_nodes()))),
            )
            .with_column("previous", Role::Detail, previous);
        table.about.starts.clone_from(&distances.sources);
        table.about.cut_off = "Unreachable".into();
        let traced = distances.clone();
        let trace = move |_: &Table| Reasons {
            tree: traced.route_tree().unwrap_or_default(),
            ..Reasons::default()
        };
        table.explained_by(trace).told_by(move |table| {
            let (network, verb) =
                (&table.network, if reverse { "reach" } else { "be reached from" });
            let (reached, sources) = (
                words::counted(distances.reached(), "node"),
                words::nearest_of(network, &distances.sources),
            );
            let most = words::cost(network, distances.costs().greatest().unwrap_or_default().1);
            let reach = format!("{reached} can {verb} {sources}, at a cost of up to {most}.");
            let missed = Some(table.len() - distances.reached()).filter(|&count| count > 0);
            let missed = missed.map(|count| format!("{} cannot.", words::counted(count, "other")));
            [words::given_closed(table, &reach)].into_iter().chain(missed).collect()
        })
    }
}
