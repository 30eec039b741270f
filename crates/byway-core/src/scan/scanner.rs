//! One thread's part of a scan, a tree at a time.
//!
//! [`ForcedFlows`] counts the trips and brings their demand to the tree. A [`Descent`] of each heavy
//! path gives the loss from each of its edges or vertices, down to where the [`Memo`] still has it.
//! The few that close with others are [`SharedGroups`].

use std::ops::Range;

use super::Tally;
use super::descent::Descent;
use super::forced::ForcedFlows;
use super::memo::Memo;
use super::preorder::{Position, PreorderTree};
use super::shared::SharedGroups;
use super::sidetracks::{Arcs, Context, Sidetracks};
use super::skeleton::Skeleton;
use crate::graph::{Close, View};
use crate::{Control, NONE, Result, VertexId, cost::Width};

pub(super) struct Scanner<'a, C: Width> {
    skeleton: &'a Skeleton<'a, C>,
    tally: Tally,
    flows: ForcedFlows<'a, C>,
    shared: SharedGroups<'a, C>,
    memo: Memo<C>,
    tree: PreorderTree<C>,
    sidetracks: Sidetracks<C>,
    descent: Descent<C>,
    /// The first position of each heavy path that has losses to find.
    paths: Vec<Position>,
}

impl<'a, C: Width> Scanner<'a, C> {
    /// Losses are reused only where origins are `alike` in their trips.
    pub(super) fn new(skeleton: &'a Skeleton<'a, C>, rest: View<C>, alike: bool) -> Self {
        let (tree, sidetracks, paths) = Default::default();
        let descent = Descent::new(matches!(skeleton.close, Close::Vertices(_)));
        let (flows, shared) = (
            ForcedFlows::new(skeleton),
            SharedGroups::new(rest, skeleton.close, Some(&skeleton.elements)),
        );
        let (tally, memo) = (Tally::new(skeleton.close.groups().count()), Memo::new(alike));
        Self { skeleton, tally, flows, shared, memo, tree, sidetracks, descent, paths }
    }

    /// Tallies the trips of some `origins`, whose anchor is `root`.
    pub(super) fn scan(
        &mut self,
        arcs: &Arcs<C>,
        root: VertexId,
        origins: impl Iterator<Item = (VertexId, impl Iterator<Item = (VertexId, u64)>)>,
        control: &Control,
    ) -> Result<()> {
        self.tree.grow(arcs.view, root);
        let mut times = 0;
        for (origin, trips) in origins {
            control.check()?;
            self.flows.add(origin, trips, &self.tree, &mut self.tally);
            times += 1;
        }
        // The trips of just one of several like origins are what the memo has seen before.
        let demand = &mut self.flows.from_root[..];
        if times > 1 && demand.iter().all(|demand| demand % times == 0) {
            demand.iter_mut().for_each(|demand| *demand /= times);
        } else {
            times = 1;
        }
        self.tree.load(|vertex| demand[vertex as usize]);
        self.sidetracks.list(arcs, &self.tree);
        let context = Context { tree: &self.tree, sidetracks: &self.sidetracks };
        self.memo.advance((arcs, context), (demand, times), &mut self.tally.losses);
        demand.fill(0);
        let losses = (&mut self.tally.losses[..], times);
        self.shared.close_each(context, |subtree| self.memo.stands(subtree), losses, control)?;
        self.close_each(control)
    }

    /// The tally of all its trees.
    pub(super) fn finish(mut self) -> Tally {
        self.flows.finish(&mut self.tally.losses);
        self.memo.finish(&mut self.tally.losses);
        self.tally
    }

    /// Gives the memo the loss from each edge or vertex that closes alone.
    fn close_each(&mut self, control: &Control) -> Result<()> {
        let Self { skeleton, tree, sidetracks, memo, descent, paths, tally, .. } = self;
        let (context, groups) = (Context { tree, sidetracks }, skeleton.close.groups());
        let is_due = |memo: &Memo<C>, subtree: Range<Position>| {
            (tree.demand(subtree.clone()) > 0) & !memo.stands(subtree)
        };
        tree.list_heavy_paths(|subtree| is_due(memo, subtree), paths);
        for &first in &*paths {
            descent.start(context, first);
            loop {
                control.check()?;
                if let Some(&element) = skeleton.elements.get(descent.closed(context) as usize)
                    && groups.of(element) != NONE
                    && !groups.is_shared(element)
                {
                    let vertex = tree.entries[descent.top() as usize].vertex;
                    memo.keep(
                        (vertex, groups.of(element)),
                        descent.loss(context),
                        &mut tally.losses,
                    );
                }
                if !descent.advance(context, |subtree| is_due(memo, subtree)) {
                    break;
                }
            }
        }
        Ok(())
    }
}
