//! The arcs that an origin's tree does not use, which are what detours are made of.

use std::{hint::select_unpredictable, ops::Range};

use super::outline::Outline;
use crate::{NONE, cost::Width, graph::View};

/// An arc between two places, and how much more it costs to reach its head by it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Crossing<C> {
    pub(super) extra: C,
    pub(super) tail: u32,
    pub(super) head: u32,
}

#[derive(Default)]
pub(super) struct Crossings<C> {
    by_tail: Vec<Crossing<C>>,
    first: Vec<u32>,
    /// By place, the link that the tree does use to get there.
    pub(super) links: Vec<u32>,
    /// By place, the extra cost of stepping back to the parent. On two-way roads these are half of
    /// all unused arcs, and each matters only to a detour that enters at its own place.
    pub(super) climbs: Vec<C>,
    /// By place, the nearest place at or above it with demand below.
    carriers: Vec<u32>,
    /// By carrier, the last crossing into the places that it stands for, chained by `earlier`.
    last_in: Vec<u32>,
    earlier: Vec<u32>,
}

impl<C: Width> Crossings<C> {
    /// Lists them. A link that runs beside a tree link is left out unless `with_parallels`.
    pub(super) fn survey(&mut self, view: View<C>, outline: &Outline<C>, with_parallels: bool) {
        let (costs, places, twigs) =
            (&outline.tree.costs[..], &outline.places[..], &outline.twigs[..]);
        self.by_tail.resize(view.out.arc_count() + 1, Crossing::default());
        self.links.clear();
        self.links.resize(twigs.len(), NONE);
        self.first.clear();
        self.climbs.clear();
        self.carriers.clear();
        let mut count = 0;
        for (tail, twig) in (0..).zip(twigs) {
            self.first.push(count as u32);
            let carries = tail == 0 || outline.demand(tail..twig.end) > 0;
            self.carriers.push(if carries { tail } else { self.carriers[twig.parent as usize] });
            let mut climb = C::INFINITE;
            let spent = costs[twig.node as usize];
            for hop in view.hops(twig.node).filter(|_| tail == 0 || view.is_passable(twig.node)) {
                let head = places[hop.to as usize];
                let extra = spent.plus(hop.cost).minus(costs[hop.to as usize]);

                let is_climb = head == twig.parent;
                let is_descent = twigs[head as usize].parent == tail;
                climb = climb.min(if is_climb { extra } else { C::INFINITE });
                self.by_tail[count] = Crossing { extra, tail, head };
                let link = &mut self.links[head as usize];
                let is_tree = is_descent & (extra == C::ZERO) & (*link == NONE);
                *link = select_unpredictable(is_tree, hop.link, *link);
                let is_spare = with_parallels & !is_tree;
                count += usize::from(!is_climb & (!is_descent | is_spare));
            }
            self.climbs.push(climb);
        }
        self.first.push(count as u32);

        self.last_in.clear();
        self.last_in.resize(twigs.len(), NONE);
        self.earlier.clear();
        self.earlier.extend((0..).zip(&self.by_tail[..count]).map(|(index, crossing)| {
            let carrier = self.carriers[crossing.head as usize];
            std::mem::replace(&mut self.last_in[carrier as usize], index)
        }));
    }

    /// Those that leave these places.
    #[inline]
    pub(super) fn leaving(&self, places: Range<u32>) -> &[Crossing<C>] {
        &self.by_tail
            [self.first[places.start as usize] as usize..self.first[places.end as usize] as usize]
    }

    /// Those that end at `carrier`, or in its child subtrees that have no demand.
    #[inline]
    pub(super) fn arriving(&self, carrier: u32) -> impl Iterator<Item = Crossing<C>> {
        let mut index = self.last_in[carrier as usize] as usize;
        std::iter::from_fn(move || {
            let earlier = *self.earlier.get(index)? as usize;
            Some(self.by_tail[std::mem::replace(&mut index, earlier)])
        })
    }

    /// Whether any trip passes or ends at `place`.
    #[inline]
    pub(super) fn carries(&self, place: u32) -> bool {
        self.carriers[place as usize] == place
    }
}
