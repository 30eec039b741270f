//! Small extracts from a large dense graph, which spare its sweeps from reading most of its arcs.
//!
//! Making one reads the arcs once and in order, which is several times faster than a sweep can.

use rayon::prelude::*;

use super::{Csr, View};
use crate::{VertexId, cost::Width, memory::prefetch};

/// A vertex's hub is the best of this many neighbours, which lie in a cache line or two.
const CANDIDATES: usize = 16;
const VERTICES_FETCHED_AHEAD: usize = 32;

/// Both are empty for a graph that is small or sparse.
#[derive(Debug, Default)]
pub(crate) struct Extracts<C> {
    /// Where all arcs cost the same and something: by vertex, a neighbour that has many arcs, or
    /// itself if it has no neighbour.
    pub(crate) hubs: Vec<VertexId>,
    /// Where costs vary: one that few arcs are below, and those arcs.
    pub(crate) light: Option<(C, Csr<C>)>,
}

impl<C: Width> Extracts<C> {
    pub(super) fn to_hubs(arcs: &Csr<C>) -> Self {
        let vertices = || (0..arcs.vertex_count() as VertexId).into_par_iter();
        // A byte for each keeps these in the cache.
        let size = |vertex| (8.0 * (1.0 + arcs.degree(vertex) as f32).log2()) as u8;
        let sizes: Vec<u8> = vertices().map(size).collect();
        let hub = |vertex: VertexId| {
            let soon = (vertex as usize + VERTICES_FETCHED_AHEAD).min(sizes.len() - 1);
            prefetch(&arcs.heads, arcs.arc_ids(soon as VertexId).start);
            let candidates = arcs.neighbours(vertex).iter().take(CANDIDATES);
            let ranked =
                candidates.map(|&head| u64::from(sizes[head as usize]) << 32 | u64::from(head));
            ranked.max().map_or(vertex, |best| best as VertexId)
        };
        Self { hubs: vertices().map(hub).collect(), light: None }
    }

    pub(super) fn below(band: C, arcs: &Csr<C>) -> Self {
        Self { hubs: Vec::new(), light: Some((band, arcs.below(band))) }
    }
}

impl<'a, C> View<'a, C> {
    /// The extracts among the arcs out of each vertex.
    pub(crate) fn extracts(&self) -> &'a Extracts<C> {
        let (forward, backward) = &self.profile.extracts;
        backward.as_ref().filter(|_| self.is_reversed).unwrap_or(forward)
    }
}
