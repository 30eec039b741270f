//! Reconnecting one subtree after the link above it, or its top, has closed.
//!
//! This is Dijkstra's search on extra costs, under which tree links are free. Reaching a place
//! therefore settles all that is still open below it at once, and reaching the top settles all.

use std::collections::BinaryHeap;
use std::ops::Range;

use fixedbitset::FixedBitSet;

use super::Loss;
use super::crossings::{Crossing, Crossings};
use super::outline::Outline;
use crate::{cost::Width, search::Entry};

/// The result of a repair.
#[derive(Clone)]
pub(super) struct Repaired<C> {
    pub(super) loss: Loss,
    /// The extra cost of reaching the top, unless the repair ended before that was known.
    pub(super) top_extra: Option<C>,
}

#[derive(Default)]
pub(super) struct Repairer<C: Width> {
    open: FixedBitSet,
    heap: BinaryHeap<Entry<C>>,
    /// The runs of places that the last draw settled.
    settled: Vec<Range<u32>>,
    /// The extra costs and heads of the ways from there to open places.
    onward: Vec<(C, u32)>,
}

impl<C: Width> Repairer<C> {
    /// Repairs the subtree at `top`, given the crossings into it in order of extra cost.
    pub(super) fn repair(
        &mut self,
        (outline, crossings): (&Outline<C>, &Crossings<C>),
        top: u32,
        top_is_closed: bool,
        mut entering: &[Crossing<C>],
    ) -> Repaired<C> {
        let subtree = outline.subtree(top);
        let places = top + u32::from(top_is_closed)..subtree.end;
        let mut loss = Loss::default();
        let mut waiting = outline.demand(places.clone());
        loss.divert(outline.demand(top..places.start), C::INFINITE);
        self.open.grow(outline.twigs.len() + 1);
        self.open.insert_range(places.start as usize..places.end as usize);
        self.heap.clear();
        // No way in that is as dear as the best known way to the top can matter.
        let mut to_top = C::INFINITE;
        while waiting > 0 {
            let Some((extra, place)) =
                self.draw(&mut entering).filter(|&(extra, _)| extra < to_top)
            else {
                break;
            };
            if place == top {
                to_top = extra;
                break;
            }
            let demand = self.settle(outline, place);
            loss.divert(demand, extra);
            waiting -= demand;
            if waiting == 0 {
                break;
            }
            let ways = self.find_ways_on((outline, crossings), place);
            for &(more, head) in &self.onward[..ways] {
                let key = extra.plus(more);
                if head == top {
                    to_top = to_top.min(key);
                } else if key < to_top {
                    self.heap.push(Entry { key, node: head });
                }
            }
        }
        self.open.remove_range(places.start as usize..places.end as usize);
        loss.divert(waiting, to_top);
        Repaired { loss, top_extra: (waiting > 0).then_some(to_top) }
    }

    /// The cheapest way to an open place, from outside or from what is settled.
    #[inline]
    fn draw(&mut self, entering: &mut &[Crossing<C>]) -> Option<(C, u32)> {
        loop {
            let (extra, place) = match (entering.first(), self.heap.peek()) {
                (Some(first), top) if top.is_none_or(|top| first.extra <= top.key) => {
                    *entering = &entering[1..];
                    (first.extra, first.head)
                }
                _ => self.heap.pop().map(|entry| (entry.key, entry.node))?,
            };
            if self.open.contains(place as usize) {
                return Some((extra, place));
            }
        }
    }

    /// Fills the start of `onward` after `place` was drawn, and returns how many ways there are.
    #[inline]
    fn find_ways_on(
        &mut self,
        (outline, crossings): (&Outline<C>, &Crossings<C>),
        place: u32,
    ) -> usize {
        let room = crossings.leaving(outline.subtree(place)).len() + 2;
        if self.onward.len() < room {
            self.onward.resize(room, (C::ZERO, 0));
        }
        let (open, onward, mut ways) = (self.open.as_slice(), &mut self.onward[..], 0);
        let mut note = |extra, head: u32| {
            onward[ways] = (extra, head);
            ways += open[(head / usize::BITS) as usize] >> (head % usize::BITS) & 1;
        };
        note(crossings.climbs[place as usize], outline.twigs[place as usize].parent);
        for run in &self.settled {
            crossings
                .leaving(run.clone())
                .iter()
                .for_each(|crossing| note(crossing.extra, crossing.head));
        }
        ways
    }

    /// Closes what is open of the subtree at `place`, and returns its demand.
    #[inline]
    fn settle(&mut self, outline: &Outline<C>, place: u32) -> u64 {
        let Range { mut start, end } = outline.subtree(place);
        let mut demand = 0;
        self.settled.clear();
        while start < end {
            let run = start..next_with(&self.open, false, start..end);
            demand += outline.demand(run.clone());
            start = next_with(&self.open, true, run.end..end);
            self.settled.push(run);
        }
        self.open.remove_range(place as usize..end as usize);
        demand
    }
}

/// The first of `places` whose bit is `wanted`, or the end of the range.
#[inline]
fn next_with(bits: &FixedBitSet, wanted: bool, places: Range<u32>) -> u32 {
    let flip = if wanted { 0 } else { usize::MAX };
    let mut place = places.start;
    while place < places.end {
        let word =
            (bits.as_slice()[(place / usize::BITS) as usize] ^ flip) >> (place % usize::BITS);
        if word != 0 {
            return places.end.min(place + word.trailing_zeros());
        }
        place = (place | (usize::BITS - 1)) + 1;
    }
    places.end
}
