//! Closing each link, road or node in turn.
//!
//! Each origin's tree is visited from its leaves up, keeping the crossings that enter the subtree
//! in hand in order of extra cost. Where a subtree is entered just as its child's was, which is so
//! all along a chain of bends, the child's repair is extended instead of repeated.

use std::ops::Range;

use super::crossings::{Crossing, Crossings};
use super::outline::Outline;
use super::repair::{Repaired, Repairer};
use super::{Demand, Tally};
use crate::graph::{Graph, Links};
use crate::{Control, Result, branchless::sift, cost::Width};

/// What a scan closes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Close {
    /// Each link.
    #[default]
    Links,
    /// All links between each pair of nodes. A road's loss is the sum of its links' in the tally.
    Roads,
    /// Each node.
    Nodes,
}

/// The loss from each closure to the trips of `origins`, a range of [`Demand::origins`].
pub fn each<C: Width>(
    graph: &Graph<C>,
    demand: &Demand,
    origins: Range<usize>,
    close: Close,
    control: &Control,
) -> Result<Tally> {
    let closures = if close == Close::Nodes { graph.node_count() } else { graph.link_count() };

    let work = |scanner: &mut Scanner<C>, outline: &Outline<C>, tally: &mut Tally| {
        scanner.crossings.survey(graph.forward(), outline, close == Close::Links);
        scanner.scan(outline, close, tally, control)
    };
    Ok(Outline::survey(graph, (demand, origins), closures, control, Scanner::default, work)?.0)
}

/// For each link, the first link between the same two nodes, whichever way it runs.
pub fn roads(links: &Links) -> Vec<u32> {
    let mut first = foldhash::HashMap::default();
    let ends = links.tails.iter().zip(&links.heads);
    (0..)
        .zip(ends)
        .map(|(link, (&a, &b))| *first.entry((a.min(b), a.max(b))).or_insert(link))
        .collect()
}

/// A subtree whose parent has yet to be visited.
struct Subtree<C> {
    top: u32,
    /// The crossings into it, in order of extra cost.
    entering: Vec<Crossing<C>>,
    /// Its repair with the link above it closed, if that has been done.
    repaired: Option<Repaired<C>>,
}

#[derive(Default)]
struct Scanner<C: Width> {
    crossings: Crossings<C>,
    repairer: Repairer<C>,
    pending: Vec<Subtree<C>>,
    added: Vec<Crossing<C>>,
    spare_lists: Vec<Vec<Crossing<C>>>,
}

impl<C: Width> Scanner<C> {
    fn scan(
        &mut self,
        outline: &Outline<C>,
        close: Close,
        tally: &mut Tally,
        control: &Control,
    ) -> Result<()> {
        for top in (1..outline.twigs.len() as u32).rev() {
            if !self.crossings.carries(top) {
                continue;
            }
            control.check()?;
            let (mut subtree, chained) = self.join_children(outline, top);
            let context = (outline, &self.crossings);
            let mut repair =
                |top, closed| self.repairer.repair(context, top, closed, &subtree.entering);
            let mut below = subtree.repaired.take().filter(|_| chained);
            // What hangs from the top beside the chained child can be reached only through the top.
            let (child, twig) = (subtree.top, outline.twigs[top as usize]);
            let beside =
                outline.demand(outline.subtree(top)) - outline.demand(outline.subtree(child));
            if close == Close::Nodes {
                let loss = &mut tally.losses[twig.node as usize];
                if chained {
                    *loss += &below.get_or_insert_with(|| repair(child, false)).loss;
                    loss.divert(beside, C::INFINITE);
                } else {
                    *loss += &repair(top, true).loss;
                }
            }
            let climb = self.crossings.climbs[child as usize];
            subtree.repaired = below
                .and_then(|below| extend(below, climb, beside))
                .or_else(|| (chained || close != Close::Nodes).then(|| repair(top, false)));
            if close != Close::Nodes
                && let Some(repaired) = &subtree.repaired
            {
                tally.losses[self.crossings.links[top as usize] as usize] += &repaired.loss;
            }
            subtree.top = top;
            self.pending.push(subtree);
        }
        if close == Close::Nodes {
            let everyone = outline.demand(outline.subtree(0));
            tally.losses[outline.twigs[0].node as usize].divert(everyone, C::INFINITE);
        }
        self.spare_lists.extend(self.pending.drain(..).map(|subtree| subtree.entering));
        Ok(())
    }

    /// The child of `top` with most crossings, now holding all that enter the subtree at `top`;
    /// and whether they are chained: both are entered alike, and the child's only way to the
    /// rest is its climb.
    fn join_children(&mut self, outline: &Outline<C>, top: u32) -> (Subtree<C>, bool) {
        let places = outline.subtree(top);
        self.added.clear();
        self.added.extend(self.crossings.arriving(top));
        let mut main: Option<Subtree<C>> = None;
        while let Some(mut child) = self.pending.pop_if(|child| child.top < places.end) {
            let Some(main) = &mut main else {
                main = Some(child);
                continue;
            };
            if child.entering.len() > main.entering.len() {
                std::mem::swap(main, &mut child);
            }
            self.added.append(&mut child.entering);
            self.spare_lists.push(child.entering);
        }
        let mut main = main.unwrap_or_else(|| {
            let mut entering = self.spare_lists.pop().unwrap_or_default();
            entering.clear();
            Subtree { top, entering, repaired: None }
        });
        let (of_main, before) = (outline.subtree(main.top), main.entering.len());
        let leaks = self.added.iter().any(|crossing| of_main.contains(&crossing.tail));
        let enters = |crossing: Crossing<C>| crossing.tail.wrapping_sub(top) >= places.end - top;
        sift(&mut main.entering, enters);
        sift(&mut self.added, enters);
        let chained =
            main.top != top && !leaks && main.entering.len() == before && self.added.is_empty();
        merge(&mut main.entering, &mut self.added);
        (main, chained)
    }
}

/// A child's repair, carried one `climb` up to a parent with `beside` more demand.
fn extend<C: Width>(mut repaired: Repaired<C>, climb: C, beside: u64) -> Option<Repaired<C>> {
    repaired.top_extra = repaired.top_extra.map(|extra| extra.plus(climb));
    if beside > 0 {
        repaired.loss.divert(beside, repaired.top_extra?);
    }
    Some(repaired)
}

/// Adds a few crossings to a sorted list.
fn merge<C: Width>(sorted: &mut Vec<Crossing<C>>, added: &mut [Crossing<C>]) {
    added.sort_unstable_by_key(|crossing| crossing.extra);
    let mut unmoved = sorted.len();
    sorted.extend_from_slice(added);
    for (earlier, &crossing) in added.iter().enumerate().rev() {
        let place = sorted[..unmoved].partition_point(|other| other.extra <= crossing.extra);
        sorted.copy_within(place..unmoved, place + earlier + 1);
        sorted[place + earlier] = crossing;
        unmoved = place;
    }
}
