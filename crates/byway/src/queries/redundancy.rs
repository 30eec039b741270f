//! Each link's own detour.

use byway_core::cost::Width;
use byway_core::graph::Links;
use byway_core::redundancy::detour_costs;
use byway_core::{cost::Cost, with_graph, with_units};
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Table, Value, Values};

use super::link_columns;
use crate::{Network, Result};

/// For each link, the best way from its start to its end without it.
#[derive(Debug)]
pub struct Redundancy {
    network: Network,
    links: Links,
    costs: Amounts,
    detour_costs: Amounts,
}

impl Network {
    /// The best way round each link. It takes no account of who travels: see [`Network::scan`].
    ///
    /// ```
    /// let town = byway::Network::two_way([(1, 2, 1), (2, 3, 1), (3, 1, 5), (3, 4, 1)])?;
    /// let detours: Vec<_> = town.redundancy()?.iter().map(|(_, cost)| cost).collect();
    /// assert_eq!(detours, [Some(6.into()), Some(6.into()), Some(2.into()), None]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn redundancy(&self) -> Result<Redundancy> {
        let (links, costs) = self.engine.links();
        let detour_costs = with_graph!(self.graph()?, graph => {
            let mut found = detour_costs(graph, &self.control)?;
            for (cost, (&tail, &head)) in found.iter_mut().zip(links.tails.iter().zip(&links.heads)) {
                *cost = if self.is_open(tail) { graph.biased(*cost, tail, head) } else { Cost::INFINITE };
            }
            self.engine.amounts(graph, found)
        });
        Ok(Redundancy { network: self.clone(), links, costs, detour_costs })
    }
}

impl Redundancy {
    /// Each link and the cost of its detour, in file order. A loop's is zero.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        (0..)
            .zip(self.detour_costs.iter())
            .map(|(link, cost)| (self.network.atlas.links.get(link), cost))
    }

    /// The number of links that have no way round.
    pub fn without_detour(&self) -> usize {
        with_units!(&self.detour_costs.units, costs => costs.iter().filter(|cost| cost.finite().is_none()).count())
    }
}

impl From<Redundancy> for Table {
    fn from(answer: Redundancy) -> Self {
        let summary = vec![
            ("links", Value::Count(answer.links.len().into())),
            ("without_detour", Value::Count(answer.without_detour().into())),
        ];
        let extra = difference(&answer.detour_costs, &answer.costs);
        let mut columns = link_columns(&answer.links, (0..answer.links.len() as u32).collect());
        let amounts =
            [("cost", answer.costs), ("detour_cost", answer.detour_costs), ("extra", extra)];
        columns.extend(amounts.map(|(name, amounts)| Column::new(name, Values::Amounts(amounts))));
        answer.network.table(Question::Redundancy, summary, columns)
    }
}

/// `left` − `right`, which is infinite where either is.
fn difference(left: &Amounts, right: &Amounts) -> Amounts {
    fn of_sizes<C: Width>(left: &[C], right: &Amounts) -> Option<Amounts> {
        let pairs = || left.iter().zip(C::inside(&right.units).into_iter().flatten());
        let size =
            |(&a, &b): (&C, &C)| a.max(b).finite().map_or(C::INFINITE, |most| most.minus(a.min(b)));
        let negative = pairs().enumerate().filter(|(_, (a, b))| a < b && b.finite().is_some());
        let sizes = Amounts::new(pairs().map(size).collect(), right.exponent);
        (sizes.len() == left.len())
            .then(|| Amounts { negative: negative.map(|(row, _)| row).collect(), ..sizes })
    }
    let unsigned = left.negative.is_clear() && right.negative.is_clear();
    let quick = unsigned.then(|| with_units!(&left.units, left => of_sizes(left, right))).flatten();
    quick.unwrap_or_else(|| {
        left.iter().zip(right.iter()).map(|(left, right)| Some(left? - right?)).collect()
    })
}
