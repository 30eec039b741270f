//! What a graph's costs are like, which decides how it is searched.

use super::Adjacency;
use crate::cost::Width;

const SAMPLES: usize = 512;

/// How many of a node's arcs should cost less than a bucket is wide. More means fuller batches,
/// but past about two the nodes of one bucket keep improving each other.
const LIGHT_ARCS_A_NODE: f64 = 1.5;

#[derive(Debug)]
pub(crate) struct Profile<C> {
    /// The cost of every arc, if all cost the same.
    pub(crate) uniform: Option<C>,
    pub(super) has_free_arcs: bool,
    /// Whether every sum is exact.
    pub(crate) exact: bool,
    /// A sweep's buckets are 2 to this power wide.
    pub(crate) bucket_shift: u32,
}

impl<C: Width> Profile<C> {
    pub(super) fn of(arcs: &Adjacency<C>) -> Self {
        let (least, most) = arcs.costs[..arcs.arc_count()]
            .iter()
            .fold((C::INFINITE, C::ZERO), |(least, most), &cost| (least.min(cost), most.max(cost)));
        Self {
            uniform: (least >= most).then_some(most),
            has_free_arcs: least == C::ZERO,
            exact: true,
            bucket_shift: bucket_width(arcs).map_or(0, |width| width.bits().ilog2()),
        }
    }

    /// Whether every arc adds something to a route's cost. A rounded sum can swallow a small one.
    #[inline]
    pub(crate) fn is_rising(&self) -> bool {
        self.exact && !self.has_free_arcs
    }
}

/// A low quantile of the costs, so that a few huge or free links change nothing.
fn bucket_width<C: Width>(arcs: &Adjacency<C>) -> Option<C> {
    let sample = (0..arcs.arc_count()).step_by((arcs.arc_count() / SAMPLES) | 1);
    let mut costs: Vec<C> = sample.clone().map(|arc| arcs.costs[arc]).collect();
    costs.sort_unstable();
    // Sampled by arc and not by node, because hubs are what a search meets most.
    let degrees: usize = sample.map(|arc| arcs.arcs(arcs.heads[arc]).len()).sum();
    let light_share = (LIGHT_ARCS_A_NODE * costs.len() as f64 / degrees.max(1) as f64).min(0.75);
    let quantile = (light_share * costs.len() as f64) as usize;
    costs.into_iter().skip(quantile).find(|&cost| cost > C::ZERO)
}
