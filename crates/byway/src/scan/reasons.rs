//! Why closures rank as they do: where their trips go instead, and who is hit hardest.

use std::sync::Arc;

use byway_core::{NONE, cost::Width, scan};
use byway_model::table::{Explanation, Hit, Reasons, worst_first};
use byway_model::words::grouped;
use byway_model::{Amounts, LinkId, Scenario};

use super::demand::Searches;
use super::impact::Changes;
use super::{Congestion, Demand};
use crate::network::{Searcher, search};
use crate::{Network, Result};

/// The pairs that an explanation lists.
const HITS: usize = 5;
/// It draws this many links at most, and none that gains less than this share of the most.
const MOST_GAINS: usize = 500;
const LEAST_GAIN: f64 = 0.03;
/// Origins × links that take about a second for one scenario.
const BUDGET: usize = 30_000_000;
/// The repairs of this many bad closures take about as long as one origin's tree.
const REPAIRS_A_TREE: usize = 30;

impl Network {
    /// An explanation for each scenario, whose rows are left for the caller to fill.
    pub(super) fn reasons(
        &self,
        demand: &Demand,
        scenarios: &[Scenario],
        congestion: Option<&Congestion>,
    ) -> Result<Reasons> {
        // The query is over, and so is whatever watched its progress.
        let network = self.with_control(Arc::default());
        if let Some(congestion) = congestion {
            let found = network.congested_changes(demand, scenarios, congestion)?;
            let explanations = found.map(|changes| Ok(changes?.explain(demand)));
            return Ok(Reasons {
                explanations: explanations.collect::<Result<_>>()?,
                ..Reasons::default()
            });
        }
        let all = demand.searches();
        let work = self.link_count().max(1) * (1 + scenarios.len() / REPAIRS_A_TREE);
        let (count, drawn) = (all.count(), (BUDGET / work).max(2).min(all.count()));
        // This order starts with `drawn` origins that are evenly spaced.
        let mut order = Vec::from_iter(0..count);
        order.sort_by_key(|origin| origin * drawn % count >= drawn);
        let searches = Searches { trips: all.trips.reordered(&order, drawn).into(), ..all };
        let (finer, priced) = &network.price(scenarios)?;
        let explanations = search!(finer, |searcher| {
            let (view, trips) = (searches.view(searcher.graph), searches.on(finer.layout()));
            let found = scan::diversions(view, &trips, priced, HITS, &finer.control)?;
            found.iter().map(|it| searcher.explain(demand, &searches, it)).collect()
        });
        let caveat = (drawn < count).then(|| {
            let side = if searches.is_reversed { "destinations" } else { "origins" };
            format!("Traced from {} of the {} {side}.", grouped(drawn), grouped(count))
        });
        Ok(Reasons { explanations, caveat, ..Reasons::default() })
    }
}

impl<C: Width> Searcher<'_, C> {
    fn explain(
        self,
        demand: &Demand,
        searches: &Searches,
        found: &scan::Diversion<C>,
    ) -> Explanation {
        let layout = self.network.layout();
        let mut changes = Vec::from_iter(
            found.changes.iter().map(|(&edge, &change)| (layout.links.of(edge), change)),
        );
        changes.sort_unstable();
        let by_link = changes.chunk_by(|a, b| a.0 == b.0).filter(|edges| edges[0].0 != NONE);
        let gains =
            by_link.map(|edges| (edges[0].0, edges.iter().map(|it| it.1).sum::<i128>() as f64));
        let mut cut_off =
            Vec::from_iter(found.cut_off.ones().map(|vertex| layout.nodes.of(vertex as u32)));
        cut_off.retain(|&node| node != NONE);
        cut_off.sort_unstable();
        cut_off.dedup();
        let hit = |change: &scan::Change<C>| {
            let trip = searches.trips.trips(change.origin).nth(change.trip);
            let (ends, amount) = searches.trip(change.origin, trip.expect("a trip of its origin"));
            let costs = self.costs_of(change, ends).map(|cost| self.decimal(cost));
            Hit { ends, demand: demand.amount(amount), costs }
        };
        let hardest_hit = found.hardest_hit.iter().map(hit).collect();
        Explanation { gains: greatest(gains), cut_off, hardest_hit, ..Explanation::default() }
    }
}

impl Changes {
    fn explain(self, demand: &Demand) -> Explanation {
        let Self { trips, costs: [before, after], gains, .. } = self;
        let amounts = Amounts::new(trips.iter().map(|trip| trip.1).collect(), demand.exponent);
        let harms = after.minus(&before).times(&amounts);
        let hit = |row: usize| Hit {
            ends: trips[row].0,
            demand: demand.amount(trips[row].1),
            costs: [before.get(row), after.get(row)],
        };
        let worst = worst_first(0..trips.len(), [&harms, &amounts]).into_iter().take(HITS);
        let hardest_hit = worst.map(hit).collect();
        Explanation { gains: greatest((0..).zip(gains)), hardest_hit, ..Explanation::default() }
    }
}

/// The gains that are worth drawing, the most first.
fn greatest(gains: impl Iterator<Item = (LinkId, f64)>) -> Vec<(LinkId, f64)> {
    let mut gains = Vec::from_iter(gains.filter(|gain| gain.1 > 0.0));
    gains.sort_by(|a, b| b.1.total_cmp(&a.1));
    let least = gains.first().map_or(0.0, |most| most.1 * LEAST_GAIN);
    gains.truncate(gains.partition_point(|gain| gain.1 >= least).min(MOST_GAINS));
    gains
}
