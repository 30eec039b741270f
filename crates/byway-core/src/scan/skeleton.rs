//! Taking the dead ends out of a graph, in O(n + m).
//!
//! A *dead end* is a vertex whose one way in and one way out join it to the same neighbour, once
//! its own dead ends are gone. Closing anything there strands all who pass, and changes no other
//! route, so the searches need only the rest. Trips to and from a dead end go by its *anchor* in the
//! rest, and all origins with one anchor share a search.

use fixedbitset::FixedBitSet;

use super::sidetracks::Arcs;
use crate::graph::{Close, EdgeList, Graph, OutArc, View};
use crate::{EdgeId, NONE, VertexId, cost::Width};

pub(super) struct Skeleton<'a, C> {
    /// The whole graph, and what closes in it.
    pub(super) whole: View<'a, C>,
    pub(super) close: Close<'a>,
    /// By dead end, its way out.
    pub(super) exits: Vec<Option<OutArc<C>>>,
    pub(super) anchors: Vec<Anchor<C>>,
    /// The dead ends, each before the one that it hangs from.
    pub(super) dead_ends: Vec<VertexId>,
    /// By dead end, the edge that leads into it and its cost.
    pub(super) entrances: Vec<(EdgeId, C)>,
    /// The rest, with an edge for each arc.
    pub(super) edges: EdgeList,
    costs: Vec<C>,
    no_through: FixedBitSet,
    /// By edge or vertex of the rest, whichever closes: the same in the whole.
    pub(super) elements: Vec<u32>,
}

/// Where a vertex hangs from the rest, or its own number there.
#[derive(Clone, Copy)]
pub(super) struct Anchor<C> {
    /// A vertex of the rest.
    pub(super) vertex: VertexId,
    /// The cost from there.
    pub(super) cost: C,
}

impl<'a, C: Width> Skeleton<'a, C> {
    pub(super) fn new(whole: View<'a, C>, close: Close<'a>) -> Self {
        let count = whole.vertex_count();
        let mut skeleton = Self {
            whole,
            close,
            exits: vec![None; count],
            anchors: vec![Anchor { vertex: NONE, cost: C::ZERO }; count],
            dead_ends: Vec::new(),
            entrances: vec![(NONE, C::ZERO); count],
            edges: EdgeList::default(),
            costs: Vec::new(),
            no_through: FixedBitSet::new(),
            elements: Vec::new(),
        };
        skeleton.find_dead_ends();
        skeleton.lay_out_rest();
        skeleton
    }

    /// The rest.
    pub(super) fn graph(&self) -> Graph<C> {
        Graph::new(&self.edges, &self.costs, &self.no_through)
    }

    /// The arcs of a [`Skeleton::graph`].
    pub(super) fn arcs<'g>(&self, graph: &'g Graph<C>) -> Arcs<'g, C> {
        Arcs::new(graph.forward(), |edge| match self.close {
            Close::Edges(groups) => groups.is_shared(self.elements[edge as usize]),
            Close::Vertices(_) => false,
        })
    }

    fn is_dead_end(&self, vertex: VertexId) -> bool {
        self.entrances[vertex as usize].0 != NONE
    }

    /// What closes with something else is left to the searches, which can tell who loses both.
    fn closes_alone(&self, vertex: VertexId, edge: EdgeId) -> bool {
        match self.close {
            Close::Edges(groups) => !groups.is_shared(edge),
            Close::Vertices(groups) => !groups.is_shared(vertex),
        }
    }

    fn find_dead_ends(&mut self) {
        let (whole, vertices) = (self.whole, 0..self.whole.vertex_count() as VertexId);
        let degrees = |vertex| [whole.out.degree(vertex) as u32, whole.into.degree(vertex) as u32];
        let mut degrees: Vec<_> = vertices.clone().map(degrees).collect();
        let last_arc = |skeleton: &Self, view: View<C>, vertex| {
            let arc = view.out_arcs(vertex).find(|arc| !skeleton.is_dead_end(arc.head))?;
            (whole.is_passable(arc.head) && skeleton.closes_alone(vertex, arc.edge)).then_some(arc)
        };
        for mut vertex in vertices {
            while degrees[vertex as usize] == [1, 1]
                && let Some(exit) = last_arc(self, whole, vertex)
                && let Some(entrance) = last_arc(self, whole.reversed(), vertex)
                && entrance.head == exit.head
            {
                self.exits[vertex as usize] = Some(exit);
                self.entrances[vertex as usize] = (entrance.edge, entrance.cost);
                self.dead_ends.push(vertex);
                degrees[vertex as usize] = [0, 0];
                degrees[exit.head as usize] = degrees[exit.head as usize].map(|degree| degree - 1);
                vertex = exit.head;
            }
        }
    }

    fn lay_out_rest(&mut self) {
        let mut rest: Vec<_> = (0..self.whole.vertex_count() as VertexId).collect();
        rest.retain(|&vertex| !self.is_dead_end(vertex));
        (0..)
            .zip(&rest)
            .for_each(|(number, &vertex)| self.anchors[vertex as usize].vertex = number);
        self.edges.vertex_count = rest.len();
        for (tail, &vertex) in (0..).zip(&rest) {
            for arc in self.whole.out_arcs(vertex) {
                if !self.is_dead_end(arc.head) {
                    self.edges.push(tail, self.anchors[arc.head as usize].vertex, false);
                    self.costs.push(arc.cost);
                    self.elements.push(arc.edge);
                }
            }
            if !self.whole.is_passable(vertex) {
                self.no_through.grow_and_insert(tail as usize);
            }
        }
        for &vertex in self.dead_ends.iter().rev() {
            let above = self.anchors[self.hangs_from(vertex) as usize];
            let cost = above.cost.plus(self.entrances[vertex as usize].1);
            self.anchors[vertex as usize] = Anchor { cost, ..above };
        }
        if let Close::Vertices(_) = self.close {
            self.elements = rest;
        }
    }

    /// The one neighbour of a dead end.
    #[inline]
    pub(super) fn hangs_from(&self, dead_end: VertexId) -> VertexId {
        self.exits[dead_end as usize].expect("a dead end has an exit").head
    }
}
