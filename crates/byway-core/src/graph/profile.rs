//! What a graph's costs and degrees are like, which decides how it is searched.

use rayon::prelude::*;

use super::{Csr, Extracts};
use crate::cost::Width;

const SAMPLES: usize = 512;
/// Below this many arcs, threads cost more than they save.
const ARCS_FOR_THREADS: usize = 1 << 17;

/// How many of a vertex's arcs should cost less than a bucket is wide. More means fuller batches,
/// but past about two the vertices of one bucket keep improving each other.
const LIGHT_ARCS_A_VERTEX: f64 = 1.5;
/// A graph is dense if a typical arc leads to a vertex with more arcs than this.
const DENSE_DEGREE: f64 = 12.0;
/// The share of a dense graph's arcs that are taken to settle its hubs.
const BAND_SHARE: f64 = 0.05;

#[derive(Debug)]
pub(crate) struct Profile<C> {
    /// The cost of every arc, if all cost the same.
    pub(crate) uniform: Option<C>,
    pub(super) has_free_arcs: bool,
    /// Whether every sum is exact.
    pub(crate) exact: bool,
    pub(crate) is_dense: bool,
    /// A sweep's buckets are 2 to this power wide.
    pub(crate) bucket_shift: u32,
    /// For the graph as it is, and for its reverse if that differs.
    pub(super) extracts: (Extracts<C>, Option<Extracts<C>>),
}

impl<C: Width> Profile<C> {
    pub(super) fn of(arcs: &Csr<C>, backward: Option<&Csr<C>>) -> Self {
        let (least, most) = extremes(&arcs.costs[..arcs.arc_count()]);
        // Sampled by arc and not by vertex, because hubs are what a search meets most.
        let sample = (0..arcs.arc_count()).step_by((arcs.arc_count() / SAMPLES) | 1);
        let mut costs: Vec<C> = sample.clone().map(|arc| arcs.costs[arc]).collect();
        costs.sort_unstable();
        let degrees: usize = sample.map(|arc| arcs.arc_ids(arcs.heads[arc]).len()).sum();
        let degree = degrees.max(1) as f64 / costs.len() as f64;
        // Quantiles, so that a few huge or free edges change nothing.
        let quantile = |share: f64| {
            let from_there = costs.iter().skip((share * costs.len() as f64) as usize);
            from_there.copied().find(|&cost| cost > C::ZERO)
        };
        let bucket_width = quantile((LIGHT_ARCS_A_VERTEX / degree).min(0.75));
        let band = quantile(BAND_SHARE).map(|cost| cost.plus(bucket_width.unwrap_or(cost)));
        let extracts = |arcs| match band {
            _ if degree <= DENSE_DEGREE || Csr::arc_count(arcs) < ARCS_FOR_THREADS => {
                Extracts::default()
            }
            Some(_) if least == most => Extracts::to_hubs(arcs),
            Some(band) if band <= quantile(0.25).unwrap_or(C::ZERO) => Extracts::below(band, arcs),
            _ => Extracts::default(),
        };
        Self {
            uniform: (least >= most).then_some(most),
            has_free_arcs: least == C::ZERO,
            exact: true,
            is_dense: degree > DENSE_DEGREE,
            bucket_shift: bucket_width.map_or(0, |width| width.bits().ilog2()),
            extracts: (extracts(arcs), backward.map(extracts)),
        }
    }

    /// Whether every arc adds something to a route's cost. A rounded sum can swallow a small one.
    #[inline]
    pub(crate) fn is_rising(&self) -> bool {
        self.exact && !self.has_free_arcs
    }
}

/// The least and the greatest of `costs`.
fn extremes<C: Width>(costs: &[C]) -> (C, C) {
    let (none, widen) =
        ((C::INFINITE, C::ZERO), |a: (C, C), b: (C, C)| (a.0.min(b.0), a.1.max(b.1)));
    let of = |costs: &[C]| costs.iter().map(|&cost| (cost, cost)).fold(none, widen);
    if costs.len() < ARCS_FOR_THREADS {
        return of(costs);
    }
    costs.par_chunks(ARCS_FOR_THREADS).map(of).reduce(|| none, widen)
}
