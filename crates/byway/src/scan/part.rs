//! Running a scan, whole or in parts.

use std::{ops::Range, time::Duration};

use byway_core::cost::Width;
use byway_core::scan::{self, Close, Sum, Tally};
use byway_core::with_graph;
use byway_io::model::Scenario;
use serde::{Deserialize, Serialize};

use super::{Demand, Scan};
use crate::{Error, Network, Result};

/// What a scan closes, one at a time.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Closures {
    /// Each link.
    #[default]
    Links,
    /// All the links between each pair of nodes, both ways.
    Roads,
    /// Each node.
    Nodes,
    /// Each of these groups.
    Scenarios(Vec<Scenario>),
}

/// The work of a scan for some of its origins. Parts merge to the same value in any grouping.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScanPart {
    pub(super) tally: Tally,
    /// What the bias of negative costs has added to the base cost.
    pub(super) bias: Sum,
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
        let whole = self.scan_part(demand, closures, 0..demand.origin_count())?;
        Ok(self.finish_scan(demand, closures, whole))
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
        self.check_demand(demand)?;
        let (trips, control) = (&demand.trips, &self.control);
        let origins = origins.start..origins.end.min(demand.origin_count());
        let close = match closures {
            Closures::Links => Close::Links,
            Closures::Roads => Close::Roads,
            Closures::Nodes => Close::Nodes,
            Closures::Scenarios(scenarios) => {
                let priced = self.price(scenarios)?;
                return with_graph!(priced.graph.as_ref().unwrap_or(self.graph()?), graph => {
                    Ok(ScanPart::new(scan::scenarios(graph, trips, origins, &priced.scenarios, control)?, graph.bias()))
                });
            }
        };
        with_graph!(self.graph()?, graph => Ok(ScanPart::new(scan::each(graph, trips, origins, close, control)?, graph.bias())))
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
        let arcs = 2 * self.link_count() - self.engine.one_way_links;
        let work = demand.origin_count() as f64 * arcs as f64 * SECONDS_AN_ARC;
        Duration::from_secs_f64(work / rayon::current_num_threads() as f64)
    }

    pub(super) fn check_demand(&self, demand: &Demand) -> Result<()> {
        if demand.node_count != self.node_count() {
            return Err(Error::Invalid("the demand belongs to another network".into()));
        }
        Ok(())
    }
}

impl ScanPart {
    fn new(tally: Tally, each_bias: impl Width) -> Self {
        let mut bias = Sum::default();
        bias.add(each_bias, tally.demand);
        Self { tally, bias }
    }

    /// The part for both sets of origins, which must not overlap.
    #[must_use]
    pub fn merge(mut self, other: &Self) -> Self {
        self.bias += &other.bias;
        Self { tally: self.tally.merge(&other.tally), ..self }
    }
}
