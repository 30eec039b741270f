//! What pairs of closures lose beyond the sum of each alone, and the worst pairs that follow.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::AddAssign;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fixedbitset::FixedBitSet;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::balance::Balance;
use crate::{Error, Result, cost::Wide};

/// The most pairs that are held in memory, as interactions or as rows of an answer.
pub const MOST_PAIRS: usize = 30_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Interaction {
    pub(super) extra: Balance,
    pub(super) stranded: u64,
}

impl AddAssign<&Self> for Interaction {
    #[inline]
    fn add_assign(&mut self, other: &Self) {
        self.extra += &other.extra;
        self.stranded += other.stranded;
    }
}

/// By second group, its interaction with a first. The first's own entry is what it loses alone.
type Row = HashMap<u32, Interaction>;

/// The result of [`together`](super::together). Parts merge to the same value in any grouping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Interactions {
    /// By the group that trips meet first.
    rows: Vec<Row>,
}

/// [`Interactions`] that threads are adding to.
pub(super) struct Ledger {
    rows: Vec<Mutex<Row>>,
    entries: AtomicUsize,
}

impl Ledger {
    pub(super) fn new(groups: usize) -> Self {
        Self { rows: (0..groups).map(|_| Mutex::default()).collect(), entries: 0.into() }
    }

    pub(super) fn add(
        &self,
        first: u32,
        seconds: impl Iterator<Item = (u32, Interaction)>,
    ) -> Result<()> {
        let mut row = self.rows[first as usize].lock().expect("no thread has panicked");
        let added = add_to(&mut row, seconds);
        within_limit(self.entries.fetch_add(added, Relaxed) + added)
    }
}

impl From<Ledger> for Interactions {
    fn from(ledger: Ledger) -> Self {
        let row = |row: Mutex<Row>| row.into_inner().expect("no thread has panicked");
        Self { rows: ledger.rows.into_iter().map(row).collect() }
    }
}

/// Returns the number of entries that are new.
fn add_to(row: &mut Row, seconds: impl Iterator<Item = (u32, Interaction)>) -> usize {
    let before = row.len();
    seconds.for_each(|(second, more)| *row.entry(second).or_default() += &more);
    row.len() - before
}

fn within_limit(pairs: usize) -> Result<()> {
    if pairs > MOST_PAIRS { Err(Error::TooManyPairs(MOST_PAIRS)) } else { Ok(()) }
}

impl Interactions {
    /// The interactions from two ranges of shares together.
    pub fn merge(mut self, other: Self) -> Result<Self> {
        self.rows.resize_with(self.rows.len().max(other.rows.len()), Row::default);
        for (ours, theirs) in self.rows.iter_mut().zip(other.rows) {
            add_to(ours, theirs.into_iter());
        }
        within_limit(self.rows.iter().map(Row::len).sum()).map(|()| self)
    }

    /// The `count` pairs of `candidates` whose extra cost and stranded demand have the greatest
    /// `harm`, which must rise with the first. They are in order of number, and so are ties taken.
    pub fn worst<K: Ord>(
        &self,
        candidates: &FixedBitSet,
        count: usize,
        harm: impl Fn(Wide, u64) -> K,
    ) -> Vec<[u32; 2]> {
        let between = |first: u32, second| self.rows[first as usize].get(&second);
        let alone = (0..self.rows.len() as u32).map(|group| between(group, group));
        let alone: Vec<_> = alone.map(|alone| alone.cloned().unwrap_or_default()).collect();
        // The mildest pair yet kept is on top.
        let mut kept = BinaryHeap::new();
        let mut offer = |[a, b]: [u32; 2], interactions: &[Option<&Interaction>]| {
            let mut loss = alone[a as usize].clone();
            loss += &alone[b as usize];
            interactions.iter().flatten().for_each(|&more| loss += more);
            let entry = (Reverse(harm(loss.extra.wide(), loss.stranded)), [a.min(b), a.max(b)]);
            if kept.len() < count {
                kept.push(entry);
                return true;
            }
            kept.peek_mut().filter(|mildest| entry < **mildest).map(|mut it| *it = entry).is_some()
        };

        for (first, row) in (0..).zip(&self.rows) {
            for (&second, interaction) in row {
                let opposite = between(second, first);
                if first < second || opposite.is_none() {
                    offer([first, second], &[Some(interaction), opposite]);
                }
            }
        }
        // The other pairs are plain sums, so the first that is too mild ends each row of them.
        let mut order: Vec<_> = candidates.ones().map(|group| group as u32).collect();
        order.sort_by_cached_key(|&group| Reverse(alone[group as usize].extra.wide()));
        for (place, &a) in order.iter().enumerate() {
            let is_plain = |&&b: &&u32| between(a, b).is_none() && between(b, a).is_none();
            order[place + 1..].iter().filter(is_plain).all(|&b| offer([a, b], &[]));
        }
        let mut pairs: Vec<_> = kept.into_iter().map(|(_, pair)| pair).collect();
        pairs.sort_unstable();
        pairs
    }
}
