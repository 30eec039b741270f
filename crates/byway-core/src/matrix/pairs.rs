//! A list of pairs. Each joins the *fan* of pairs with its source or that with its target,
//! whichever is larger, since one sweep answers a whole fan.
//!
//! A fan's pairs are taken one at a time, by the hierarchy or by bidirectional search, for as long
//! as that is less work than the sweep. So no fan takes much more than one sweep.

use std::cell::Cell;

use foldhash::HashMap;
use rayon::prelude::*;

use super::Router;
use super::answer::{Answer, Fan};
use super::choice::{BIDIRECTIONAL_ARC, Work, query_work, sweep_work, swept_work};
use crate::graph::Graph;
use crate::hierarchy::Workspace;
use crate::search::{Bidirectional, Limits};
use crate::{Control, Ends, Result, VertexId, cost::Width};

/// Before a sweep or a query, a bidirectional search gets one part in this many of its work, in
/// case the ends are near.
const TRIAL_SHARE: Work = 8;
/// A trial of fewer arcs than this is not worth starting.
const LEAST_TRIAL_ARCS: Work = 64;
/// Less work than this is not worth waking a thread for.
const LEAST_SHARE: Work = 5000;

/// A pair's place in its list, and the fan that it is in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Member {
    /// Whether the fan shares its target, and not its source.
    is_reversed: bool,
    root: VertexId,
    place: usize,
}

impl Member {
    pub(super) fn is_with(&self, other: &Self) -> bool {
        (self.is_reversed, self.root) == (other.is_reversed, other.root)
    }
}

/// The members of all the fans, fan after fan.
pub(super) fn members<C: Width>(graph: &Graph<C>, pairs: &[Ends]) -> Vec<Member> {
    let count = |end: fn(&Ends) -> VertexId| {
        let mut counts = HashMap::<VertexId, usize>::default();
        pairs.iter().for_each(|ends| *counts.entry(end(ends)).or_default() += 1);
        counts
    };
    let (sources, targets) =
        rayon::join(|| count(|ends| ends.source), || count(|ends| ends.target));
    let member = |(place, &Ends { source, target }): (usize, &Ends)| {
        // Rounded sums are always added up from the target, as they are for a single route.
        let is_reversed = !graph.is_exact() || targets[&target] > sources[&source];
        Member { is_reversed, root: if is_reversed { target } else { source }, place }
    };
    let mut members: Vec<_> = pairs.par_iter().enumerate().map(member).collect();
    members.par_sort_unstable();
    members
}

/// The answer for each of `pairs`.
pub(super) fn answer<C: Width, A: Answer<C>>(
    router: Router<C>,
    pairs: &[Ends],
    control: &Control,
) -> Result<Vec<A>> {
    let Router { graph, hierarchy } = router;
    // So few queries take less time than clearing the room for a plain search.
    if let Some(hierarchy) = hierarchy
        && query_work(hierarchy) * pairs.len() as Work <= sweep_work(graph.forward())
    {
        control.check()?;
        let query = |room: &mut _, &ends: &Ends| A::by_query(hierarchy, graph, ends, room);
        let shares = pairs.par_iter().with_min_len((LEAST_SHARE / query_work(hierarchy)) as usize);
        let answers = shares.map_init(Workspace::default, query).collect();
        control.advance(pairs.len());
        return Ok(answers);
    }
    let members = members(graph, pairs);
    let fans: Vec<_> = members.chunk_by(Member::is_with).collect();
    let work = |worker: &mut Worker<C, A>, fan: usize| {
        worker.answer(router, pairs, fans[fan], control).map(|()| control.advance(fans[fan].len()))
    };
    let mut answers: Vec<A> = pairs.iter().map(|_| A::default()).collect();
    for worker in control.share(fans.len(), Worker::default, work)? {
        worker.answers.into_iter().for_each(|(place, answer)| answers[place] = answer);
    }
    Ok(answers)
}

#[derive(Default)]
pub(super) struct Worker<C: Width, A> {
    sides: Bidirectional<C>,
    workspace: Workspace<C>,
    answers: Vec<(usize, A)>,
    /// All that its plain searches have done.
    pub(super) work: Work,
}

impl<C: Width, A: Answer<C>> Worker<C, A> {
    pub(super) fn answer(
        &mut self,
        Router { graph, hierarchy }: Router<C>,
        pairs: &[Ends],
        mut fan: &[Member],
        control: &Control,
    ) -> Result<()> {
        let (sweep, size) = (sweep_work(graph.forward()), fan.len() as Work);
        let hierarchy = hierarchy.filter(|hierarchy| query_work(hierarchy) * size <= sweep);
        // Each pair that is answered earns its share of the sweep, which that may yet save.
        let (start, mut allowance) = (self.work, sweep / TRIAL_SHARE);
        while let [Member { place, .. }, rest @ ..] = fan {
            control.check()?;
            let budget = match hierarchy {
                Some(hierarchy) => query_work(hierarchy) / TRIAL_SHARE,
                None => (start + allowance).saturating_sub(self.work),
            };
            let answer = match (self.meet(graph, pairs[*place], budget), hierarchy) {
                (Some(cost), _) => A::by_meeting(&self.sides, cost),
                (_, Some(hierarchy)) => {
                    A::by_query(hierarchy, graph, pairs[*place], &mut self.workspace)
                }
                _ => return self.sweep(graph, pairs, fan, control),
            };
            self.answers.push((*place, answer));
            (fan, allowance) = (rest, allowance + sweep / size);
        }
        Ok(())
    }

    /// The cost between `ends`, if a bidirectional search finds it within `budget`.
    fn meet(&mut self, graph: &Graph<C>, ends: Ends, budget: Work) -> Option<C> {
        // Rounded sums depend on where the sides meet.
        if budget < LEAST_TRIAL_ARCS * BIDIRECTIONAL_ARC || !graph.is_exact() {
            return None;
        }
        let limits = Limits { past_ties: false, budget: (budget / BIDIRECTIONAL_ARC) as usize };
        let arcs = Cell::new(1);
        let count = |_| {
            arcs.set(arcs.get() + 1);
            false
        };
        let cost = self.sides.run(graph.forward(), ends, count, &limits);
        self.work += arcs.get() * BIDIRECTIONAL_ARC;
        cost
    }

    fn sweep(
        &mut self,
        graph: &Graph<C>,
        pairs: &[Ends],
        fan: &[Member],
        control: &Control,
    ) -> Result<()> {
        let Member { is_reversed, root, .. } = fan[0];
        let view = if is_reversed { graph.backward() } else { graph.forward() };
        let leaf = |member: &Member| {
            if is_reversed { pairs[member.place].source } else { pairs[member.place].target }
        };
        let leaves = fan.iter().map(leaf).collect();
        let (answers, costs) = A::by_sweep(&Fan { view, is_reversed, root, leaves }, control)?;
        self.work += swept_work(view, &costs);
        self.answers.extend(fan.iter().map(|member| member.place).zip(answers));
        Ok(())
    }
}
