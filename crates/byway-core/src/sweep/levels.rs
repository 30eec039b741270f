//! The wide levels of a breadth-first search, held as bit sets and shared among threads.
//!
//! A frontier *pushes* to its neighbours. Once it holds a good share of the arcs, it is cheaper for
//! each unreached vertex to *pull*: to look for one neighbour in the frontier, and stop there. Its
//! best-connected neighbour is the likeliest, and asking that first spares most from reading any arc.
//!
//! Beamer, Asanović and Patterson, "Direction-optimizing breadth-first search", SC, 2012.

use std::hint::select_unpredictable;
use std::sync::atomic::AtomicU32;

use rayon::prelude::*;

use super::dense::VERTICES_A_TASK;
use super::{Label, Tree, shared::SharedCosts, sparse::CAPACITY};
use crate::branchless::{mask, ones};
use crate::{NONE, VertexId, cost::Width, graph::View, memory::prefetch};

/// A frontier is wide while it has more than one in this many of the vertices.
const WIDE_SHARE: usize = 40;
const PUSHES_FETCHED_AHEAD: usize = 4;
const PULLS_FETCHED_AHEAD: usize = 64;
/// The arcs into a vertex that one round of a pull tries.
const TRIED: usize = 2;
const WORD: usize = u64::BITS as usize;

pub(super) struct Levels<'a, C> {
    view: View<'a, C>,
    step: C,
    /// The cost of the frontier.
    pub(super) cost: C,
    frontier: Vec<u64>,
    /// The vertices that have no cost yet.
    open: Vec<u64>,
}

impl<'a, C: Width> Levels<'a, C> {
    /// Starts at `frontier`, all of which has one cost.
    pub(super) fn at(view: View<'a, C>, step: C, frontier: &[Label<C>], costs: &[C]) -> Self {
        let open: Vec<_> = costs.par_chunks(WORD).with_min_len(WORD).map(unreached).collect();
        let mut bits = vec![0; open.len()];
        frontier.iter().for_each(|&(vertex, _)| insert(&mut bits, vertex));
        Self { view, step, cost: frontier[0].1, frontier: bits, open }
    }

    pub(super) fn is_wide(&self) -> bool {
        let count: usize = self.frontier.iter().map(|word| word.count_ones() as usize).sum();
        count > self.view.vertex_count() / WIDE_SHARE
    }

    pub(super) fn frontier(&self) -> impl Iterator<Item = Label<C>> {
        members(&self.frontier).map(|vertex| (vertex as VertexId, self.cost))
    }

    /// Goes one level on, along the arcs out of the frontier.
    pub(super) fn push(&mut self, tree: &mut Tree<C>) {
        let tails: Vec<_> = self.frontier().map(|label| label.0).collect();
        let shares = tails.par_chunks(tails.len() / (2 * rayon::current_num_threads()) + 1);
        let previous = SharedCosts::<AtomicU32>::from(std::mem::take(&mut tree.previous));
        let unite = |mut all: Vec<u64>, more: Vec<u64>| {
            all.iter_mut().zip(more).for_each(|(word, more)| *word |= more);
            all
        };
        let reached = shares.map(|share| self.reach(share, &previous)).reduce_with(unite);
        let (cost, reached) =
            (self.cost.plus(self.step), reached.expect("a frontier is not empty"));
        members(&reached).for_each(|vertex| tree.costs[vertex] = cost);
        tree.previous = previous.into_vec();
        self.advance_to(reached);
    }

    /// The open vertices that `tails` lead to. The least tail of each becomes its parent, however
    /// the frontier is shared.
    fn reach(&self, tails: &[VertexId], previous: &SharedCosts<AtomicU32>) -> Vec<u64> {
        let (arcs, mut unseen) = (self.view.out, self.open.clone());
        let mut new = [NONE; CAPACITY];
        for (turn, &tail) in tails.iter().enumerate() {
            if let Some(&soon) = tails.get(turn + PUSHES_FETCHED_AHEAD) {
                prefetch(&arcs.heads, arcs.arc_ids(soon).start);
            }
            if previous.is_empty() {
                arcs.neighbours(tail).iter().for_each(|&head| remove(&mut unseen, head));
                continue;
            }
            for heads in arcs.neighbours(tail).chunks(CAPACITY) {
                let mut count = 0;
                for &head in heads {
                    new[count % CAPACITY] = head;
                    count += usize::from(contains(&unseen, head));
                    remove(&mut unseen, head);
                }
                new[..count].iter().for_each(|&head| _ = previous.lower(head, tail));
            }
        }
        unseen.iter().zip(&self.open).map(|(unseen, open)| open & !unseen).collect()
    }

    /// Goes one level on, along the arcs into the open vertices.
    pub(super) fn pull(&mut self, tree: &mut Tree<C>) {
        let (cost, mut reached) = (self.cost.plus(self.step), vec![0; self.open.len()]);
        let mut previous = tree.previous.chunks_mut(VERTICES_A_TASK);
        let tasks: Vec<_> = (tree.costs.chunks_mut(VERTICES_A_TASK))
            .zip(reached.chunks_mut(VERTICES_A_TASK / WORD))
            .map(|(costs, reached)| (costs, reached, previous.next().unwrap_or_default()))
            .collect();
        tasks.into_par_iter().enumerate().for_each(|(task, (costs, reached, previous))| {
            let doubts = self.ask_hubs(task * VERTICES_A_TASK, reached, previous);
            self.ask_the_rest(doubts, reached, previous);
            members(reached).for_each(|vertex| costs[vertex] = cost);
        });
        self.advance_to(reached);
    }

    /// Marks as `reached` the open vertices, from `first` on, whose hub is in the frontier, and
    /// returns the others.
    fn ask_hubs(&self, first: usize, reached: &mut [u64], previous: &mut [VertexId]) -> Vec<Doubt> {
        let (hubs, mut doubts) = (&self.view.reversed().extracts().hubs[first..], Vec::new());
        for (word, (reached, &open)) in
            reached.iter_mut().zip(&self.open[first / WORD..]).enumerate()
        {
            let by_hub = |bit| u64::from(contains(&self.frontier, hubs[word * WORD + bit])) << bit;
            *reached = ones(open).map(by_hub).sum();
            for vertex in ones(open & !*reached).map(|bit| word * WORD + bit) {
                let arcs = self.view.into.arc_ids((first + vertex) as VertexId);
                let [vertex, arc, end] = [vertex, arcs.start, arcs.end].map(|index| index as u32);
                // A lone arc comes from the hub.
                doubts.extend((arcs.len() > 1).then_some(Doubt { vertex, arc, end }));
            }
        }
        if !previous.is_empty() {
            members(reached).for_each(|vertex| previous[vertex] = hubs[vertex]);
        }
        doubts
    }

    /// Rounds take a few arcs of each vertex without a branch, since most are soon decided.
    fn ask_the_rest(&self, mut doubts: Vec<Doubt>, reached: &mut [u64], previous: &mut [VertexId]) {
        let (tails, frontier) = (&self.view.into.heads[..], &self.frontier[..]);
        let fetch = |soon: &Doubt| prefetch(tails, soon.arc as usize);
        doubts.iter().take(PULLS_FETCHED_AHEAD).for_each(fetch);
        while !doubts.is_empty() {
            let mut kept = 0;
            for turn in 0..doubts.len() {
                doubts.get(turn + PULLS_FETCHED_AHEAD).into_iter().for_each(fetch);
                let Doubt { vertex, arc, end } = doubts[turn];
                let tried: &[_; TRIED] =
                    tails[arc as usize..].first_chunk().expect("arcs are padded");
                let parent = (arc..).zip(tried).fold(NONE, |parent, (arc, &tail)| {
                    select_unpredictable(contains(frontier, tail) & (arc < end), tail, parent)
                });
                reached[vertex as usize / WORD] |=
                    u64::from(parent != NONE) << (vertex as usize % WORD);
                if let Some(slot) = previous.get_mut(vertex as usize) {
                    *slot = parent;
                }
                doubts[kept] = Doubt { vertex, arc: arc + TRIED as u32, end };
                kept += usize::from((parent == NONE) & (end - arc > TRIED as u32));
            }
            doubts.truncate(kept);
        }
    }

    fn advance_to(&mut self, mut reached: Vec<u64>) {
        self.open.iter_mut().zip(&reached).for_each(|(open, reached)| *open &= !reached);
        self.view.no_through.ones().for_each(|vertex| remove(&mut reached, vertex as VertexId));
        (self.frontier, self.cost) = (reached, self.cost.plus(self.step));
    }
}

/// An open vertex, counted from its task's first, and the arcs into it that have yet to be tried.
#[derive(Clone, Copy)]
struct Doubt {
    vertex: u32,
    arc: u32,
    end: u32,
}

/// A bit for each of up to a word's worth of `costs` that is infinite.
fn unreached<C: Width>(costs: &[C]) -> u64 {
    let (is_open, (halves, rest)) = (|cost| cost == C::INFINITE, costs.as_chunks());
    let last = rest.iter().rfold(0, |bits, &cost| bits << 1 | u64::from(is_open(cost)));
    halves.iter().rfold(last, |bits, half| bits << 32 | u64::from(mask(half, is_open)))
}

#[inline]
fn contains(bits: &[u64], vertex: VertexId) -> bool {
    bits[vertex as usize / WORD] >> (vertex as usize % WORD) & 1 == 1
}

#[inline]
fn insert(bits: &mut [u64], vertex: VertexId) {
    bits[vertex as usize / WORD] |= 1 << (vertex as usize % WORD);
}

#[inline]
fn remove(bits: &mut [u64], vertex: VertexId) {
    bits[vertex as usize / WORD] &= !(1 << (vertex as usize % WORD));
}

#[inline]
fn members(bits: &[u64]) -> impl Iterator<Item = usize> {
    bits.iter().enumerate().flat_map(|(word, &bits)| ones(bits).map(move |bit| word * WORD + bit))
}
