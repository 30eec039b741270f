//! Estimating a scan from a sample of its origins.
//!
//! The origins are drawn without replacement and scanned in batches. The spread among the batches
//! gives each figure's standard error, with no tally kept for each origin.
//!
//! Cochran, "Sampling Techniques", third edition, Wiley, 1977, chapter 2.

use std::ops::Range;

use byway_model::table::{Figure, Unit, Value};
use byway_model::{Amounts, Decimal};

use super::demand::Searches;
use super::ranking::Losses;
use super::{Closures, Demand, ScanTask};
use crate::{Error, Network, Result};

const MOST_BATCHES: usize = 32;
/// Estimates are rounded to this many digits of the largest in their column.
const DIGITS: i32 = 7;

/// For each figure, its sum over the batches, and the sum of its square over a batch's origins.
#[derive(Clone, Default)]
struct Moments(Vec<[f64; 2]>);

impl Network {
    pub(super) fn sampled_losses(
        &self,
        demand: &Demand,
        closures: &Closures,
        drawn: usize,
    ) -> Result<Losses> {
        let origins = demand.origin_count();
        if drawn >= demand.searches().count() {
            let losses = self.exact_losses(demand, closures)?;
            let none = Amounts::new(vec![0_u32; losses.subjects.len()], 0);
            return Ok(Losses { errors: [(); 4].map(|()| Some(none.clone())), ..losses });
        }
        let mut order = Vec::from_iter(0..origins);
        order.sort_by_key(|&origin| scrambled(origin as u64));
        let searches =
            Searches { trips: demand.trips.reordered(&order, drawn).into(), is_reversed: false };
        let batch = drawn.div_ceil(MOST_BATCHES);
        let (task, batches) =
            (ScanTask { searches, closures: closures.clone(), batch }, drawn.div_ceil(batch));

        let (mut columns, mut totals, mut subjects) =
            (<[Moments; 4]>::default(), Moments::default(), Vec::new());
        let mut parts = self.in_parts(task, batches, 1)?;
        let add = |part: Result<(Range<usize>, _)>| {
            let (range, part) = part?;
            let (losses, size) =
                (self.losses(demand, closures, part), batch.min(drawn - range.start * batch));
            columns
                .iter_mut()
                .zip(&losses.columns)
                .for_each(|(moments, column)| moments.add(&column.to_floats(), size));
            let [trips, cost, unreachable] =
                [losses.demand, losses.base_cost, losses.unreachable_demand].map(Decimal::to_f64);
            totals.add(&[trips, cost, unreachable, losses.pairs as f64], size);
            subjects = losses.subjects;
            Ok::<_, Error>(())
        };
        self.control.count_as_one(if self.has_workers() { batches } else { drawn }, || {
            parts.try_for_each(add)
        })?;

        let rounded = |values: &[f64], like: &[f64]| {
            Amounts::rounded(values, like.iter().fold(0.0, |most, it| it.abs().max(most)), DIGITS)
        };
        let columns = columns.map(|moments| moments.estimates([origins, drawn, batches]));
        let [values, errors] = totals.estimates([origins, drawn, batches]);
        let total = |of: &[f64], at: usize| {
            rounded(&of[at..=at], &values[at..=at]).get(0).unwrap_or_default()
        };
        let error = |name: &str, at, unit| Figure {
            name: format!("{name}_error"),
            label: String::new(),
            value: Value::Amount(Some(total(&errors, at)), unit),
        };
        Ok(Losses {
            subjects,
            errors: columns.each_ref().map(|[values, errors]| Some(rounded(errors, values))),
            columns: columns.map(|[values, _]| rounded(&values, &values)),
            pairs: values[3].round() as u64,
            demand: total(&values, 0),
            base_cost: total(&values, 1),
            unreachable_demand: total(&values, 2),
            figures: vec![
                error("demand", 0, Unit::Trips),
                error("base_cost", 1, Unit::TripCost),
                error("unreachable_demand", 2, Unit::Trips),
            ],
            caveat: Some(format!("Figures are estimates from {drawn} of {origins} origins.")),
            ..Losses::default()
        })
    }
}

impl Moments {
    fn add(&mut self, values: &[f64], origins: usize) {
        self.0.resize(values.len(), [0.0; 2]);
        for ([sum, squares], value) in self.0.iter_mut().zip(values) {
            *sum += value;
            *squares += value * value / origins as f64;
        }
    }

    /// Each figure for all origins, and its standard error.
    fn estimates(&self, counts: [usize; 3]) -> [Vec<f64>; 2] {
        let [origins, drawn, batches] = counts.map(|count| count as f64);
        let estimate = |&[sum, squares]: &[f64; 2]| {
            let variance = (squares - sum * sum / drawn).max(0.0) / (batches - 1.0);
            (sum * origins / drawn, origins * (variance / drawn * (1.0 - drawn / origins)).sqrt())
        };
        <(_, _)>::into(self.0.iter().map(estimate).unzip())
    }
}

/// The output function of SplitMix64, so that the draw is the same in every release.
fn scrambled(number: u64) -> u64 {
    let mix = |value: u64, shift: u32, factor: u64| (value ^ value >> shift).wrapping_mul(factor);
    let value = mix(
        mix(number.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15), 30, 0xBF58_476D_1CE4_E5B9),
        27,
        0x94D0_49BB_1331_11EB,
    );
    value ^ value >> 31
}
