//! The worst pairs of links to lose at once.

use byway_core::scan;

use super::part::columns;
use super::{Closures, Demand, ScanOptions, ranking::Losses};
use crate::network::search;
use crate::{Error, Network, Result};

const MOST_LINKS: usize = 2000;

impl Network {
    pub(super) fn double_losses(
        &self,
        demand: &Demand,
        closures: &Closures,
        options: &ScanOptions,
    ) -> Result<Losses> {
        let (single, groups, searches) =
            (self.exact_losses(demand, closures)?, closures.groups(self), demand.searches());
        let is_candidate = |&(row, &link): &(usize, &u32)| {
            single.columns[3].get(row) == Some(0.into())
                && !(options.skip_connectors && self.is_connector(closures, link))
        };
        let links = Vec::from_iter(
            single.subjects.iter().enumerate().filter(is_candidate).map(|(_, &link)| link),
        );
        if links.len() > MOST_LINKS {
            return Err(Error::invalid(format!(
                "pairs can be ranked among at most {MOST_LINKS} links"
            )));
        }
        let pairs = Vec::from_iter(
            (0..links.len())
                .flat_map(|first| links[first + 1..].iter().map(move |&second| (first, second)))
                .map(|(first, second)| [links[first], second]),
        );
        let closed = |pair: &[u32; 2]| scan::Scenario {
            surcharges: pair
                .iter()
                .flat_map(|&link| groups.members(link))
                .map(|edge| (edge, byway_core::cost::Cost::INFINITE))
                .collect(),
            ..Default::default()
        };
        let (scenarios, trips) =
            (Vec::from_iter(pairs.iter().map(closed)), searches.on(self.layout()));
        let tally = search!(self, |searcher| scan::scenarios(
            searches.view(searcher.graph),
            &trips,
            0..searches.count(),
            &scenarios,
            &self.control
        )?);
        Ok(Losses {
            subjects: pairs.iter().map(|pair| pair[0]).collect(),
            others: Some(pairs.iter().map(|pair| pair[1]).collect()),
            columns: columns(tally.losses.iter(), demand, self.layout().costs.exponent),
            ..single
        })
    }
}
