//! The arcs of every node, side by side in flat arrays.

use std::ops::Range;

use rayon::prelude::*;

use super::Links;
use crate::cost::Cost;
use crate::memory::{in_huge_pages, prefetch};

/// Sweeps read up to this many arcs at a time, so the arrays run on by as many.
pub(crate) const PADDING: usize = 32;

/// Below this many links, threads cost more than they save.
const LINKS_FOR_THREADS: usize = 1 << 16;

/// One step along a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hop<C> {
    /// The node at which it arrives.
    pub to: u32,
    /// The link that it follows. Both directions of a two-way link share it.
    pub link: u32,
    /// What it costs.
    pub cost: C,
}

/// Arcs grouped by tail, and in link order within each group.
#[derive(Debug)]
pub(crate) struct Adjacency<C> {
    first_arc: Vec<u32>,
    pub(crate) heads: Vec<u32>,
    pub(crate) costs: Vec<C>,
    /// Twice the arc's link, plus one where it is the way back along a two-way link.
    darts: Vec<u32>,
}

impl<C: Cost> Adjacency<C> {
    /// The arcs out of each node and, unless they are the same, the arcs into it.
    pub(super) fn both_ways(links: &Links, costs: &[C]) -> (Self, Option<Self>) {
        let threads =
            if links.len() < LINKS_FOR_THREADS { 1 } else { rayon::current_num_threads() };
        let forward = |shares| Self::new(links, [&links.tails, &links.heads], costs, shares);
        let backward = |shares| Some(Self::new(links, [&links.heads, &links.tails], costs, shares));
        if links.two_way.count_ones(..) == links.len() {
            (forward(threads), None)
        } else if threads == 1 {
            (forward(1), backward(1))
        } else {
            rayon::join(|| forward(threads / 2), || backward(threads / 2))
        }
    }

    /// A counting sort. Each of `shares` threads reads every link and keeps its own nodes' arcs.
    fn new(links: &Links, [tails, heads]: [&[u32]; 2], costs: &[C], shares: usize) -> Self {
        let usable = || (0..links.len()).filter(|&link| !links.is_idle(link, costs));
        // Shifted by one, so that a node's cursor ends as the start of the next node's arcs.
        let mut first_arc = in_huge_pages(vec![0_u32; links.node_count + 1]);
        for link in usable() {
            first_arc[tails[link] as usize + 1] += 1;
            first_arc[heads[link] as usize + 1] += u32::from(links.two_way.contains(link));
        }
        let mut total = 0;
        for slot in &mut first_arc {
            (*slot, total) = (total, total + *slot);
        }
        let padded = total as usize + PADDING;
        let mut sorted = Self {
            first_arc,
            heads: in_huge_pages(vec![0; padded]),
            costs: in_huge_pages(vec![C::ZERO; padded]),
            darts: in_huge_pages(vec![0; padded]),
        };
        let fill = |mut share: Share<C>| {
            for link in usable() {
                let dart = (link as u32) << 1;
                share.place(tails[link], heads[link], costs[link], dart);
                if links.two_way.contains(link) {
                    share.place(heads[link], tails[link], costs[link], dart | 1);
                }
            }
        };
        match sorted.split(shares) {
            one if shares == 1 => one.into_iter().for_each(fill),
            many => many.into_par_iter().for_each(fill),
        }
        sorted
    }

    /// Cuts the arrays into runs of nodes with about as many arcs each.
    fn split(&mut self, shares: usize) -> Vec<Share<'_, C>> {
        let total = self.heads.len();
        let mut cursors = &mut self.first_arc[1..];
        let (mut heads, mut costs) = (&mut self.heads[..], &mut self.costs[..]);
        let mut darts = &mut self.darts[..];
        let (mut first_node, mut first_arc) = (0, 0);
        let cut = |share| {
            let nodes = cursors.partition_point(|&arc| (arc as usize) < total * share / shares);
            let arcs = cursors.get(nodes).map_or(total, |&arc| arc as usize) - first_arc;
            let share = Share {
                first_node,
                first_arc,
                cursors: cursors.split_off_mut(..nodes)?,
                heads: heads.split_off_mut(..arcs)?,
                costs: costs.split_off_mut(..arcs)?,
                darts: darts.split_off_mut(..arcs)?,
            };
            (first_node, first_arc) = (first_node + nodes as u32, first_arc + arcs);
            Some(share)
        };
        (1..=shares).map_while(cut).collect()
    }

    pub(crate) fn node_count(&self) -> usize {
        self.first_arc.len() - 1
    }

    pub(crate) fn arc_count(&self) -> usize {
        self.heads.len() - PADDING
    }

    #[inline]
    pub(crate) fn arcs(&self, node: u32) -> Range<usize> {
        let ends = &self.first_arc[node as usize..node as usize + 2];
        ends[0] as usize..ends[1] as usize
    }

    /// The first arc of each of `nodes`, and then the end of the last one's.
    pub(crate) fn bounds(&self, nodes: Range<usize>) -> &[u32] {
        &self.first_arc[nodes.start..=nodes.end]
    }

    /// Starts fetching what [`Adjacency::arcs`] will read.
    #[inline]
    pub(crate) fn fetch_bounds(&self, node: u32) {
        prefetch(&self.first_arc, node as usize);
    }

    #[inline]
    pub(crate) fn neighbours(&self, node: u32) -> &[u32] {
        &self.heads[self.arcs(node)]
    }

    #[inline]
    pub(crate) fn link(&self, arc: usize) -> u32 {
        self.darts[arc] >> 1
    }

    #[inline]
    pub(crate) fn hop(&self, arc: usize) -> Hop<C> {
        Hop { to: self.heads[arc], link: self.link(arc), cost: self.costs[arc] }
    }

    #[inline]
    pub(crate) fn hops(&self, node: u32) -> impl ExactSizeIterator<Item = Hop<C>> + Clone + '_ {
        let arcs = self.arcs(node);
        let (heads, costs) = (&self.heads[arcs.clone()], &self.costs[arcs.clone()]);
        let hop = |((&to, &cost), &dart): ((&u32, &C), &u32)| Hop { to, link: dart >> 1, cost };
        heads.iter().zip(costs).zip(&self.darts[arcs]).map(hop)
    }

    /// Whether the same nodes lead to the same nodes at the same costs, by whichever links.
    pub(super) fn has_hops_of(&self, other: &Self) -> bool {
        self.first_arc == other.first_arc && self.heads == other.heads && self.costs == other.costs
    }

    /// Whether the arc is the way back along a two-way link.
    #[inline]
    pub(crate) fn runs_backward(&self, arc: usize) -> bool {
        self.darts[arc] & 1 == 1
    }
}

/// The part of an [`Adjacency`] that one thread fills.
struct Share<'a, C> {
    first_node: u32,
    first_arc: usize,
    cursors: &'a mut [u32],
    heads: &'a mut [u32],
    costs: &'a mut [C],
    darts: &'a mut [u32],
}

impl<C> Share<'_, C> {
    #[inline]
    fn place(&mut self, tail: u32, head: u32, cost: C, dart: u32) {
        if let Some(cursor) = self.cursors.get_mut(tail.wrapping_sub(self.first_node) as usize) {
            let arc = *cursor as usize - self.first_arc;
            (self.heads[arc], self.costs[arc], self.darts[arc]) = (head, cost, dart);
            *cursor += 1;
        }
    }
}
