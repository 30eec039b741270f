//! Compressed sparse row (CSR) form: the arcs of every vertex, side by side in flat arrays.
//!
//! A counting sort builds it in O(n + m).

use std::ops::Range;

use rayon::prelude::*;

use super::EdgeList;
use crate::branchless::{mask, ones};
use crate::cost::Cost;
use crate::memory::{in_huge_pages, prefetch};
use crate::{ArcId, EdgeId, VertexId};

/// Sweeps read up to this many arcs at a time, so the arrays run on by as many.
const PADDING: usize = 32;

/// Below this many edges, threads cost more than they save.
const EDGES_FOR_THREADS: usize = 1 << 16;

/// An arc, as its tail sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutArc<C> {
    /// The vertex at which it arrives.
    pub head: VertexId,
    /// The edge that it follows. Both directions of a two-way edge share it.
    pub edge: EdgeId,
    /// What it costs.
    pub cost: C,
}

/// Arcs grouped by tail, and in edge order within each group.
#[derive(Debug)]
pub(crate) struct Csr<C> {
    /// By vertex, its first arc, and then the number of arcs.
    pub(crate) first_out: Vec<u32>,
    pub(crate) heads: Vec<VertexId>,
    pub(crate) costs: Vec<C>,
    /// Twice the arc's edge, plus one where it is the way back along a two-way edge.
    darts: Vec<u32>,
}

impl<C: Cost> Csr<C> {
    /// The arcs out of each vertex and, unless they are the same, the arcs into it.
    pub(super) fn both_ways(edges: &EdgeList, costs: &[C]) -> (Self, Option<Self>) {
        let threads =
            if edges.len() < EDGES_FOR_THREADS { 1 } else { rayon::current_num_threads() };
        let forward = |shares| Self::new(edges, [&edges.tails, &edges.heads], costs, shares);
        let backward = |shares| Some(Self::new(edges, [&edges.heads, &edges.tails], costs, shares));
        if edges.two_way.count_ones(..) == edges.len() {
            (forward(threads), None)
        } else if threads == 1 {
            (forward(1), backward(1))
        } else {
            rayon::join(|| forward(threads / 2), || backward(threads / 2))
        }
    }

    /// A counting sort. Each of `shares` threads reads every edge and keeps its own vertices' arcs.
    fn new(edges: &EdgeList, [tails, heads]: [&[u32]; 2], costs: &[C], shares: usize) -> Self {
        let usable = || (0..edges.len()).filter(|&edge| !edges.is_idle(edge, costs));
        // Shifted by one, so that a vertex's cursor ends as the start of the next vertex's arcs.
        let mut first_out = in_huge_pages(vec![0_u32; edges.vertex_count + 1]);
        for edge in usable() {
            first_out[tails[edge] as usize + 1] += 1;
            first_out[heads[edge] as usize + 1] += u32::from(edges.two_way.contains(edge));
        }
        let mut total = 0;
        for slot in &mut first_out {
            (*slot, total) = (total, total + *slot);
        }
        let padded = total as usize + PADDING;
        let mut sorted = Self {
            first_out,
            heads: in_huge_pages(vec![0; padded]),
            costs: in_huge_pages(vec![C::ZERO; padded]),
            darts: in_huge_pages(vec![0; padded]),
        };
        let fill = |mut share: Share<C>| {
            for edge in usable() {
                let dart = (edge as u32) << 1;
                share.place(tails[edge], heads[edge], costs[edge], dart);
                if edges.two_way.contains(edge) {
                    share.place(heads[edge], tails[edge], costs[edge], dart | 1);
                }
            }
        };
        match sorted.split(shares) {
            one if shares == 1 => one.into_iter().for_each(fill),
            many => many.into_par_iter().for_each(fill),
        }
        sorted
    }

    /// Cuts the arrays into runs of vertices with about as many arcs each.
    fn split(&mut self, shares: usize) -> Vec<Share<'_, C>> {
        let total = self.heads.len();
        let mut cursors = &mut self.first_out[1..];
        let (mut heads, mut costs) = (&mut self.heads[..], &mut self.costs[..]);
        let mut darts = &mut self.darts[..];
        let (mut first_vertex, mut first_arc) = (0, 0);
        let cut = |share| {
            let vertices = cursors.partition_point(|&arc| (arc as usize) < total * share / shares);
            let arcs = cursors.get(vertices).map_or(total, |&arc| arc as usize) - first_arc;
            let share = Share {
                first_vertex,
                first_arc,
                cursors: cursors.split_off_mut(..vertices)?,
                heads: heads.split_off_mut(..arcs)?,
                costs: costs.split_off_mut(..arcs)?,
                darts: darts.split_off_mut(..arcs)?,
            };
            (first_vertex, first_arc) = (first_vertex + vertices as u32, first_arc + arcs);
            Some(share)
        };
        (1..=shares).map_while(cut).collect()
    }

    /// The arcs that cost less than `limit`, without their edges. It suits a limit that few are below.
    pub(super) fn below(&self, limit: C) -> Self {
        const ARCS_A_TASK: usize = 1 << 16;
        let cheap_from = |first: usize| {
            let end = self.arc_count().min(first + ARCS_A_TASK);
            let mut cheap = Vec::new();
            for arc in (first..end).step_by(PADDING) {
                let prices = self.costs[arc..].first_chunk().expect("arcs are padded");
                let within = u32::MAX >> PADDING.saturating_sub(end - arc);
                let lanes = ones((mask(prices, |price| price < limit) & within).into());
                cheap.extend(lanes.map(|lane| (arc + lane) as u32));
            }
            cheap
        };
        let firsts = (0..self.arc_count()).into_par_iter().step_by(ARCS_A_TASK);
        let kept = firsts.map(cheap_from).collect::<Vec<_>>().concat();
        let mut before = 0;
        let rank = |&first: &u32| {
            before += kept[before..].iter().take_while(|&&arc| arc < first).count();
            before as u32
        };
        let padded = || kept.par_iter().map(|&arc| arc as usize).chain([0; PADDING]);
        Self {
            first_out: self.first_out.iter().map(rank).collect(),
            heads: padded().map(|arc| self.heads[arc]).collect(),
            costs: padded().map(|arc| self.costs[arc]).collect(),
            darts: Vec::new(),
        }
    }

    pub(crate) fn vertex_count(&self) -> usize {
        self.first_out.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.heads.len() - PADDING
    }

    #[inline]
    pub(crate) fn arc_ids(&self, vertex: VertexId) -> Range<ArcId> {
        let ends = &self.first_out[vertex as usize..vertex as usize + 2];
        ends[0] as usize..ends[1] as usize
    }

    #[inline]
    pub(crate) fn degree(&self, vertex: VertexId) -> usize {
        self.arc_ids(vertex).len()
    }

    /// Starts fetching what [`Csr::arc_ids`] will read.
    #[inline]
    pub(crate) fn fetch_bounds(&self, vertex: VertexId) {
        prefetch(&self.first_out, vertex as usize);
    }

    #[inline]
    pub(crate) fn neighbours(&self, vertex: VertexId) -> &[VertexId] {
        &self.heads[self.arc_ids(vertex)]
    }

    #[inline]
    pub(crate) fn edge(&self, arc: ArcId) -> EdgeId {
        self.darts[arc] >> 1
    }

    #[inline]
    pub(crate) fn arc(&self, arc: ArcId) -> OutArc<C> {
        OutArc { head: self.heads[arc], edge: self.edge(arc), cost: self.costs[arc] }
    }

    #[inline]
    pub(crate) fn out_arcs(
        &self,
        vertex: VertexId,
    ) -> impl ExactSizeIterator<Item = OutArc<C>> + Clone + '_ {
        let arcs = self.arc_ids(vertex);
        let (heads, costs) = (&self.heads[arcs.clone()], &self.costs[arcs.clone()]);
        let arc =
            |((&head, &cost), &dart): ((&u32, &C), &u32)| OutArc { head, edge: dart >> 1, cost };
        heads.iter().zip(costs).zip(&self.darts[arcs]).map(arc)
    }

    /// Whether the same vertices lead to the same vertices at the same costs, by whichever edges.
    pub(super) fn has_arcs_of(&self, other: &Self) -> bool {
        self.first_out == other.first_out && self.heads == other.heads && self.costs == other.costs
    }

    /// Whether the arc is the way back along a two-way edge.
    #[inline]
    pub(crate) fn runs_backward(&self, arc: ArcId) -> bool {
        self.darts[arc] & 1 == 1
    }
}

/// The part of an [`Csr`] that one thread fills.
struct Share<'a, C> {
    first_vertex: VertexId,
    first_arc: ArcId,
    cursors: &'a mut [u32],
    heads: &'a mut [u32],
    costs: &'a mut [C],
    darts: &'a mut [u32],
}

impl<C> Share<'_, C> {
    #[inline]
    fn place(&mut self, tail: VertexId, head: VertexId, cost: C, dart: u32) {
        if let Some(cursor) = self.cursors.get_mut(tail.wrapping_sub(self.first_vertex) as usize) {
            let arc = *cursor as usize - self.first_arc;
            (self.heads[arc], self.costs[arc], self.darts[arc]) = (head, cost, dart);
            *cursor += 1;
        }
    }
}
