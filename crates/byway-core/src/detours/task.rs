//! What both methods for detours are asked.

use crate::graph::{Close, View};
use crate::{VertexId, search::Route, sweep::Tree};

pub(super) struct Task<'a, C> {
    pub(super) view: View<'a, C>,
    pub(super) route: &'a Route<C>,
    pub(super) from_source: &'a Tree<C>,
    pub(super) to_target: &'a Tree<C>,
    pub(super) close: Close<'a>,
    /// Whether the route round a group is wanted, and not only its cost.
    pub(super) is_routed: &'a (dyn Fn(u32) -> bool + Sync),
}

/// The cost with one thing closed and, if there is one and it was asked for, the route.
pub(super) type Detour<C> = (C, Option<Box<Route<C>>>);

impl<C> Task<'_, C> {
    /// Closure `i` leaves route vertices up to `i` on the near side, and those from `i + gap()` on
    /// the far side.
    pub(super) fn gap(&self) -> usize {
        match self.close {
            Close::Edges(_) => 1,
            Close::Vertices(_) => 2,
        }
    }

    pub(super) fn closures(&self) -> usize {
        self.route.vertices.len().saturating_sub(self.gap())
    }

    pub(super) fn wants_route(&self, closure: usize) -> bool {
        (self.is_routed)(self.close.groups().of(self.close.elements(self.route)[closure]))
    }

    pub(super) fn target(&self) -> VertexId {
        self.route.vertices[self.route.edges.len()]
    }
}
