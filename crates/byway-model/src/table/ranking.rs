//! The orders in which the rows of an answer matter.

use std::cmp::Reverse;

use byway_core::cost::{Units, Width};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Table;
use crate::{Amounts, Decimal};

/// The rows in which some amount is above zero, greatest first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranking {
    /// What they have in common, such as `Worst delays`.
    pub title: String,
    /// The column that ranks them, and then those to show beside it.
    pub columns: Vec<String>,
    /// Whether it lists the rows in which that amount is infinite instead.
    pub is_of_infinite: bool,
}

impl Ranking {
    /// A ranking by the first of `columns`.
    pub fn new(title: &str, columns: &[&str]) -> Self {
        let columns = columns.iter().map(|&name| name.into()).collect();
        Self { title: title.into(), columns, is_of_infinite: false }
    }

    /// The rows in which the first of `columns` is infinite.
    pub fn of_infinite(title: &str, columns: &[&str]) -> Self {
        Self { is_of_infinite: true, ..Self::new(title, columns) }
    }
}

impl Table {
    /// The rows of one of its rankings.
    pub fn ranked(&self, ranking: &Ranking) -> Vec<usize> {
        let by = self.amounts(&ranking.columns[0]).expect("a ranking is by amounts");
        let is_listed = |&row: &usize| {
            let amount = by.get(row);
            let counts = if ranking.is_of_infinite {
                amount.is_none()
            } else {
                amount > Some(Decimal::ZERO)
            };
            counts && !self.about.connectors.contains(row)
        };
        worst_first((0..self.len()).filter(is_listed), [by; 2])
    }

    /// The rows of all its rankings, taken from each in turn, and each once.
    pub fn leading_rows(&self, most: usize) -> Vec<usize> {
        let lists = Vec::from_iter(self.about.rankings.iter().map(|ranking| self.ranked(ranking)));
        let longest = lists.iter().map(Vec::len).max().unwrap_or(0);
        let in_turn =
            (0..longest).flat_map(|place| lists.iter().filter_map(move |it| it.get(place)));
        let mut taken = fixedbitset::FixedBitSet::with_capacity(self.len());
        in_turn.copied().filter(|&row| !taken.put(row)).take(most).collect()
    }
}

/// `rows` by the first column and then the second, greatest first. Ties keep their order.
pub fn worst_first(rows: impl Iterator<Item = usize>, by: [&Amounts; 2]) -> Vec<usize> {
    // As a rule both figures and the row fit one integer, which sorts several times faster.
    if let [Units::U64(first), Units::U64(second)] = by.map(|column| &column.units)
        && by.iter().all(|column| column.negative.is_clear())
        && let [high, low] =
            [first, second].map(|all| all.iter().fold(0_u64, |a, b| a | b).bit_width())
        && high + low + u32::BITS <= u128::BITS
    {
        let key = |row: usize| {
            !(u128::from(first[row]) << low | u128::from(second[row])) << u32::BITS | row as u128
        };
        let mut keys = Vec::from_iter(rows.map(key));
        keys.par_sort_unstable();
        return keys.into_iter().map(|key| key as u32 as usize).collect();
    }
    let key = |column: &Amounts, row| match column.units.get(row).bits() {
        size if column.negative.contains(row) => (false, !size),
        size => (true, size),
    };
    let mut keyed =
        Vec::from_iter(rows.map(|row| (Reverse(by.map(|column| key(column, row))), row)));
    keyed.par_sort_unstable();
    keyed.into_iter().map(|(_, row)| row).collect()
}
