//! Running a scan at fixed costs, whole or in parts.

use std::{ops::Range, time::Duration};

use byway_core::cost::{Cost, Width};
use byway_core::graph::Close;
use byway_core::scan::{self, Sum, Tally};
use byway_model::Amounts;
use serde::{Deserialize, Serialize};

use super::demand::Searches;
use super::ranking::Losses;
use super::{Closures, Demand, Scan, ScanOptions, scenarios::added_places};
use crate::network::{Task, search};
use crate::{Network, Result};

/// The work of a scan for some of its origins. Parts merge to the same value in any grouping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScanPart {
    pub(super) tally: Tally,
    /// What the offset for negative costs has added to the base cost.
    pub(super) offset: Sum,
}

impl Network {
    /// What each closure costs all the trips of `demand`, worst first.
    ///
    /// ```
    /// let town = byway::Network::one_way([("a", "b", 1), ("a", "b", 4), ("b", "c", 1)])?;
    /// let scan = town.scan(&town.demand([("a", "c", 10)])?, &byway::Closures::Links)?;
    /// let worst: Vec<_> = scan.iter().map(|(link, loss)| (link.to_string(), loss)).collect();
    /// assert_eq!((&*worst[0].0, worst[0].1.stranded_demand), ("3", 10.into()));
    /// assert_eq!((&*worst[1].0, worst[1].1.extra_cost), ("1", 30.into()));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn scan(&self, demand: &Demand, closures: &Closures) -> Result<Scan> {
        self.scan_with(
            demand,
            ScanOptions { close: Some(closures.clone()), ..ScanOptions::default() },
        )
    }

    /// As [`Network::scan`], with all its options.
    pub fn scan_with(&self, demand: &Demand, mut options: ScanOptions) -> Result<Scan> {
        let (closures, network) = (options.check()?, self.for_demand(demand)?);
        network.check_scenarios(closures.scenarios(), options.congestion.is_some())?;
        let stretches =
            options.group_by.as_ref().map(|column| network.stretches(column)).transpose()?;
        let losses = match (&options.congestion, options.sample) {
            (Some(congestion), _) => network.congested_losses(demand, &closures, congestion)?,
            (_, Some(origins)) => network.sampled_losses(demand, &closures, origins)?,
            _ if options.together == Some(2) => {
                network.double_losses(demand, &closures, &options)?
            }
            _ => network.exact_losses(demand, &closures)?,
        };
        Ok(Scan::new(network, demand, closures, losses, options, stretches))
    }

    pub(super) fn exact_losses(&self, demand: &Demand, closures: &Closures) -> Result<Losses> {
        let task = ScanTask { searches: demand.searches(), closures: closures.clone(), batch: 1 };
        let count = task.searches.count();
        let mut parts = self.in_parts(task, count, usize::MAX)?.map(|part| part.map(|part| part.1));
        let first = parts.next().expect("there is a first part")?;
        let whole = parts.try_fold(first, |whole, part| part.map(|part| whole.merge(&part)))?;
        Ok(self.losses(demand, closures, whole))
    }

    /// The part of a scan that comes from these origins, numbered up to [`Demand::origin_count`].
    ///
    /// ```
    /// let ring = byway::Network::two_way([(1, 2, 1), (2, 3, 1), (3, 1, 1)])?;
    /// let (demand, closures) = (ring.all_pairs(), byway::Closures::Links);
    /// let first = ring.scan_part(&demand, &closures, 0..1)?;
    /// let whole = ring.scan_part(&demand, &closures, 1..3)?.merge(&first);
    /// assert_eq!(ring.finish_scan(&demand, &closures, whole).base_cost, 6);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn scan_part(
        &self,
        demand: &Demand,
        closures: &Closures,
        origins: Range<usize>,
    ) -> Result<ScanPart> {
        let network = self.for_demand(demand)?;
        network.check_scenarios(closures.scenarios(), false)?;
        let task = ScanTask { searches: demand.searches(), closures: closures.clone(), batch: 1 };
        // A scan that runs backward takes the same share of the destinations.
        let share = |origin: usize| {
            origin.min(demand.origin_count()) * task.searches.count() / demand.origin_count().max(1)
        };
        task.work(&network, share(origins.start)..share(origins.end))
    }

    /// Ranks the merged parts of a scan. See [`Network::scan_part`].
    pub fn finish_scan(&self, demand: &Demand, closures: &Closures, whole: ScanPart) -> Scan {
        let network = self.for_demand(demand).unwrap_or_else(|_| self.clone());
        let losses = network.losses(demand, closures, whole);
        Scan::new(network, demand, closures.clone(), losses, ScanOptions::default(), None)
    }

    pub(super) fn losses(
        &self,
        demand: &Demand,
        closures: &Closures,
        ScanPart { tally, offset }: ScanPart,
    ) -> Losses {
        let (subjects, none) = (closures.subjects(self), scan::Loss::default());
        let exponent = self.layout().costs.exponent - added_places(closures.scenarios());
        let each =
            subjects.iter().map(|&subject| tally.losses.get(subject as usize).unwrap_or(&none));
        Losses {
            columns: columns(each, demand, exponent),
            subjects,
            pairs: tally.pairs,
            demand: demand.amount(tally.demand),
            base_cost: demand.product(&tally.base_cost, exponent)
                - demand.product(&offset, exponent),
            unreachable_demand: demand.amount(tally.unreachable),
            ..Losses::default()
        }
    }

    /// Roughly the least time that a scan of `demand` will take, from the size of the job alone.
    ///
    /// ```
    /// let lane = byway::Network::two_way([(1, 2, 1)])?;
    /// assert!(lane.scan_estimate(&lane.all_pairs()).as_secs() < 1);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn scan_estimate(&self, demand: &Demand) -> Duration {
        const SECONDS_AN_ARC: f64 = 50e-9;
        let arcs = 2 * self.link_count() - self.one_way_links();
        let work = demand.origin_count() as f64 * arcs as f64 * SECONDS_AN_ARC;
        Duration::from_secs_f64(work / rayon::current_num_threads() as f64)
    }
}

/// The columns of [`Losses`], where a unit of cost is 10^`exponent`.
fn columns<'a>(
    losses: impl Iterator<Item = &'a scan::Loss> + Clone + Send + Sync,
    demand: &Demand,
    exponent: i32,
) -> [Amounts; 4] {
    let trips = || -> (Vec<_>, Vec<_>, Vec<_>) {
        losses.clone().map(|loss| (loss.flow, loss.delayed, loss.stranded)).collect()
    };
    let extras = || {
        let (extras, exponent) =
            (losses.clone().map(|loss| loss.extra.wide()), demand.exponent + exponent);
        let narrow = Vec::from_iter(extras.clone().map(u64::from_wide));
        match narrow.contains(&u64::INFINITE) {
            true => Amounts::new(extras.collect(), exponent),
            false => Amounts::new(narrow, exponent),
        }
    };
    let ((flow, delayed, stranded), extra) = rayon::join(trips, extras);
    let [flow, delayed, stranded] =
        [flow, delayed, stranded].map(|trips| Amounts::new(trips, demand.exponent));
    [flow, extra, delayed, stranded]
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ScanTask {
    pub(super) searches: Searches,
    pub(super) closures: Closures,
    /// The searches in each unit of its ranges.
    pub(super) batch: usize,
}

impl Task for ScanTask {
    const NAME: &str = "scan";
    type Part = ScanPart;

    fn work(&self, network: &Network, batches: Range<usize>) -> Result<ScanPart> {
        let roots = batches.start * self.batch..self.searches.count().min(batches.end * self.batch);
        let (network, scenarios) = &network.price(self.closures.scenarios())?;
        let (trips, groups, control) =
            (self.searches.on(network.layout()), self.closures.groups(network), &network.control);
        search!(network, |searcher| {
            let (view, mut offset) = (self.searches.view(searcher.graph), Sum::default());
            let tally = match self.closures {
                Closures::Links | Closures::Roads => {
                    scan::each(view, &trips, roots, Close::Edges(&groups), control)?
                }
                Closures::Nodes => {
                    scan::each(view, &trips, roots, Close::Vertices(&groups), control)?
                }
                Closures::Scenarios(_) => scan::scenarios(view, &trips, roots, scenarios, control)?,
            };
            offset.add(view.offset(), tally.demand);
            Ok(ScanPart { tally, offset })
        })
    }
}

impl ScanPart {
    /// The part for both sets of origins, which must not overlap.
    #[must_use]
    pub fn merge(mut self, other: &Self) -> Self {
        self.offset += &other.offset;
        Self { tally: self.tally.merge(&other.tally), ..self }
    }
}
