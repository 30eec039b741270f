//! The worst pairs of links to lose at once.
//!
//! A scan finds the links that strand nobody alone, and the core the worst pairs among them. Those
//! are then scanned as scenarios, for the figures that the ranking did not need.

use std::ops::Range;

use byway_core::cost::Wide;
use byway_core::scan::{self, Interactions, MOST_PAIRS, SHARES};
use byway_model::{Amounts, Decimal, LinkId, Scenario};
use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Closures, Demand, Rank, ScanOptions, demand::Searches, ranking::Losses};
use crate::network::{Task, search};
use crate::{Error, Network, Result};

impl Network {
    pub(super) fn double_losses(
        &self,
        demand: &Demand,
        closures: &Closures,
        options: &ScanOptions,
    ) -> Result<Losses> {
        let Losses { subjects, columns: [.., stranded], .. } =
            self.exact_losses(demand, closures)?;
        let is_candidate = |&(link, stranded): &(LinkId, _)| {
            stranded == Some(Decimal::ZERO)
                && !(options.skip_connectors && self.is_connector(closures, link))
        };
        let candidates = subjects.into_iter().zip(stranded.iter()).filter(is_candidate);
        let candidates: FixedBitSet = candidates.map(|(link, _)| link as usize).collect();
        let (links, rows) = (candidates.count_ones(..), options.top.unwrap_or(usize::MAX));
        if rows.min(links * links.saturating_sub(1) / 2) > MOST_PAIRS {
            return Err(Error::invalid(format!("at most {MOST_PAIRS} pairs can be listed")));
        }

        let task = TogetherTask {
            searches: demand.searches(),
            closures: closures.clone(),
            candidates: candidates.clone(),
        };
        let mut interactions = Interactions::default();
        for part in self.in_parts(task, SHARES, usize::MAX)? {
            interactions = interactions.merge(part?.1)?;
        }
        let pairs = interactions.worst(&candidates, rows, self.harm(demand, options));
        drop(interactions);

        Ok(Losses {
            subjects: pairs.iter().map(|pair| pair[0]).collect(),
            others: Some(pairs.iter().map(|pair| pair[1]).collect()),
            ..self.exact_losses(demand, &self.as_scenarios(closures, &pairs))?
        })
    }

    /// What a pair is ranked by, given its extra cost and stranded demand in the core's units.
    fn harm(&self, demand: &Demand, options: &ScanOptions) -> impl Fn(Wide, u64) -> [Decimal; 2] {
        let exponent = demand.exponent + self.layout().costs.exponent;
        move |extra, stranded| {
            let extra = Amounts::decimal(extra, exponent).unwrap_or_default();
            let stranded = demand.amount(stranded);
            match (options.stranded_cost, options.rank.unwrap_or_default()) {
                (Some(price), _) => [extra + price * stranded, stranded],
                (_, Rank::Stranded) => [stranded, extra],
                (_, Rank::Delay) => [extra, stranded],
            }
        }
    }

    fn as_scenarios(&self, closures: &Closures, pairs: &[[LinkId; 2]]) -> Closures {
        let (groups, nothing) = (closures.groups(self), Scenario::new("", &self.data));
        let scenario = |pair: &[LinkId; 2]| {
            let edges = pair.iter().flat_map(|&link| groups.members(link));
            let mut scenario = nothing.clone();
            scenario.closed_links.extend(edges.map(|edge| self.layout().links.of(edge)));
            scenario.closed_links.sort_unstable();
            scenario.closed_links.dedup();
            scenario
        };
        Closures::Scenarios(pairs.iter().map(scenario).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct TogetherTask {
    searches: Searches,
    closures: Closures,
    /// The links, or first links of roads, that may close.
    candidates: FixedBitSet,
}

impl Task for TogetherTask {
    const NAME: &str = "together";
    type Part = Interactions;

    fn work(&self, network: &Network, shares: Range<usize>) -> Result<Interactions> {
        let (trips, groups) = (self.searches.on(network.layout()), self.closures.groups(network));
        search!(network, |searcher| {
            let (view, closing) =
                (self.searches.view(searcher.graph), (&*groups, &self.candidates));
            Ok(scan::together(view, &trips, closing, shares, &network.control)?)
        })
    }
}
