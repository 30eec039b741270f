//! The parts of a network, and the main one within which routes lead everywhere.

use byway_core::cost::{Cost, Units, Wide};
use byway_core::graph::{AnyGraph, Components, EdgeList};
use byway_core::sweep::{self, Until};
use byway_core::{VertexId, with_graph, with_units};
use byway_model::{Amounts, Closed, Message, NodeId, message, words};
use fixedbitset::FixedBitSet;

use super::{Layout, Network};

/// The largest strong component under the rules of the road, and perhaps other large ones.
pub(crate) struct Mainland {
    layout: Layout,
    /// The vertices that a route from it can get to.
    reached: FixedBitSet,
    /// Those from which a route can get to it.
    returning: FixedBitSet,
}

impl Network {
    /// The weak and the strong components of the open links, whatever the rules.
    pub(crate) fn components(&self) -> (Components, Components) {
        let of = |any: &AnyGraph| with_graph!(any, graph => rayon::join(|| Components::weak(graph), || Components::strong(graph)));
        let (links, layout) = (&self.data.links, self.layout());
        match (layout.keeps_nodes() && layout.costs.negative.is_clear()).then(|| self.graph()) {
            Some(Ok(graph)) => of(graph),
            _ => {
                of(&unweighted(&links.ends, &self.with_closures(&links.costs), &FixedBitSet::new()))
            }
        }
    }

    /// Why there is no route between `ends`, if one of them is outside the main network.
    pub(crate) fn why_unreachable(&self, [from, to]: [NodeId; 2]) -> Option<Message> {
        let is_ordinary = self.data.grid.is_none() && self.data.metadata.unlisted_nodes == 0;
        let mainland = is_ordinary.then(|| self.mainland(&self.data.closed, u32::MAX))?;
        let (end, cause) = match (mainland.joins(from), mainland.joins(to)) {
            _ if !self.is_open(from) || !self.is_open(to) => return None,
            ([_, false], _) => (from, "from it to"),
            (_, [false, _]) => (to, "to it from"),
            _ => return None,
        };
        Some(message!(
            "{} lies outside the main network: no route leads {} the largest part",
            words::node(&self.data, end),
            cause
        ))
    }

    /// The largest component with these things `closed`, and any others of `least` vertices.
    pub(crate) fn mainland(&self, closed: &Closed, least: u32) -> Mainland {
        let layout = self.layout();
        let (edges, costs, no_through) =
            (&*layout.edges, layout.costs_with(closed), &layout.no_through);
        let whole = unweighted(edges, &costs, no_through);
        let passable = (!no_through.is_clear()).then(|| {
            let is_shut = |&edge: &usize| {
                [edges.tails[edge], edges.heads[edge]]
                    .iter()
                    .any(|&end| no_through.contains(end as usize))
            };
            let mut costs = Amounts::clone(&costs);
            costs.set_infinite((0..edges.len()).filter(is_shut));
            unweighted(edges, &costs, no_through)
        });
        let parts =
            with_graph!(passable.as_ref().unwrap_or(&whole), graph => Components::strong(graph));
        let sizes = parts.sizes();
        let is_open = |&vertex: &VertexId| matches!(layout.nodes.of(vertex) as usize, node if node < self.node_count() && !closed.nodes.contains(node));
        let vertices = || (0..edges.vertex_count as VertexId).filter(is_open);
        let size = |vertex: VertexId| {
            (
                sizes[parts.of_vertex[vertex as usize] as usize],
                !no_through.contains(vertex as usize),
            )
        };
        let largest = vertices().rev().max_by_key(|&vertex| size(vertex));
        let roots = vertices().filter(|&vertex| size(vertex).0 >= least).chain(largest);
        with_graph!(&whole, graph => {
            let roots: Vec<_> = roots.map(|vertex| (vertex, Cost::ZERO)).collect();
            let spread = |backward: bool| { let view = if backward { graph.backward() } else { graph.forward() }; let costs = sweep::costs(view, &roots, Until::Everywhere);
                (0..costs.len()).filter(|&vertex| costs[vertex].finite().is_some()).collect()
            };
            let (reached, returning) = rayon::join(|| spread(false), || spread(true));
            Mainland { layout: layout.clone(), reached, returning }
        })
    }
}

impl Mainland {
    /// Whether routes lead from the mainland to a node, and from the node back.
    pub(crate) fn joins(&self, node: NodeId) -> [bool; 2] {
        let terminal = self.layout.terminal(node);
        [
            self.reached.contains(terminal.arrival as usize),
            self.returning.contains(terminal.departure as usize),
        ]
    }

    /// Whether routes lead from the mainland to the middle of a link, and from there back.
    #[cfg(feature = "geo")]
    pub(crate) fn holds(&self, link: byway_model::LinkId) -> bool {
        let layout = &self.layout;
        let edges = layout
            .links
            .members(link)
            .filter(|&edge| layout.costs.units.get(edge as usize).finite().is_some());
        let arcs = edges.flat_map(|edge| {
            let ends = layout.edges.ends(edge);
            let both = [[ends.source, ends.target], [ends.target, ends.source]];
            both.into_iter().take(1 + usize::from(layout.edges.two_way.contains(edge as usize)))
        });
        let passes = |set: &FixedBitSet, vertex: VertexId| {
            set.contains(vertex as usize) && !layout.no_through.contains(vertex as usize)
        };
        let leaves = |[tail, head]: [VertexId; 2]| {
            layout.nodes.of(tail) == tail && passes(&self.returning, head)
        };
        arcs.clone().any(|[tail, _]| passes(&self.reached, tail)) && arcs.clone().any(leaves)
    }
}

/// The `strong` or weak components of the edges that are kept.
pub(crate) fn components(
    edges: &EdgeList,
    strong: bool,
    is_kept: impl Fn(usize) -> bool,
) -> Components {
    let costs = (0..edges.len()).map(|edge| if is_kept(edge) { 0 } else { u32::INFINITE });
    let any = AnyGraph::new(edges, &Units::U32(costs.collect()), &FixedBitSet::new(), Wide::ZERO);
    with_graph!(&any, graph => if strong { Components::strong(graph) } else { Components::weak(graph) })
}

/// The graph in which each edge of finite cost costs 1.
fn unweighted(edges: &EdgeList, costs: &Amounts, no_through: &FixedBitSet) -> AnyGraph {
    let hops = with_units!(&costs.units, all => all.iter().map(|cost| cost.finite().map_or(u32::INFINITE, |_| 1)).collect());
    AnyGraph::new(edges, &Units::U32(hops), no_through, Wide::ZERO)
}
