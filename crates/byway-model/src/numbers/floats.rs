//! Whole columns of machine numbers to exact amounts, and back.

use byway_core::{
    cost::{Cost, Wide, Width},
    memory::in_huge_pages,
    with_units,
};
use fixedbitset::FixedBitSet;
use rayon::prelude::*;

use super::{Amounts, Decimal};

/// Fewer values than this are not worth a thread.
const CHUNK: usize = 1 << 15;
/// The greatest power of ten that a float holds exactly.
const EXACT_PLACES: u32 = 22;
/// No two decimals with fewer units than this round to one float.
const DISTINCT_BELOW: f64 = 1e15;

/// Every power of ten that a `u128` holds. The first 20 fit a `u64`.
pub(super) const TENS: [u128; 39] = {
    let (mut powers, mut index) = ([1; 39], 1);
    while index < powers.len() {
        powers[index] = powers[index - 1] * 10;
        index += 1;
    }
    powers
};

impl Amounts {
    /// These integers.
    pub fn from_integers(values: &[i64]) -> Self {
        let all_bits = values.iter().fold(0, |bits, value| bits | value);
        if (0..=i32::MAX.into()).contains(&all_bits) {
            return Self::new(values.iter().map(|&value| value as u32).collect(), 0);
        }
        let sizes = Self::new(values.iter().map(|value| value.unsigned_abs()).collect(), 0);
        Self { negative: below_zero(values), ..sizes }
    }

    /// The shortest decimal form of each float, or else the place of the first NaN or -∞.
    ///
    /// ```
    /// # use byway_model::Amounts;
    /// let amounts = Amounts::from_floats(&[0.1, f64::INFINITY]).unwrap();
    /// assert_eq!((amounts.get(0), amounts.get(1)), ("0.1".parse().ok(), None));
    /// assert_eq!(Amounts::from_floats(&[1.0, f64::NAN]), Err(1));
    /// ```
    pub fn from_floats(values: &[f64]) -> Result<Self, usize> {
        let mut negative = FixedBitSet::new();
        if !values.iter().fold(true, |all, &value| all & (value >= 0.0)) {
            let is_unusable = |value: &f64| value.is_nan() || *value == f64::NEG_INFINITY;
            values.iter().position(is_unusable).map_or(Ok(()), Err)?;
            negative = below_zero(values);
        }
        let sizes = few_places::<u32>(values).or_else(|| few_places::<u64>(values));
        Ok(Self { negative, ..sizes.unwrap_or_else(|| any_places(values)) })
    }

    /// The float nearest to each amount, and infinity where there is none.
    pub fn to_floats(&self) -> Vec<f64> {
        let mut floats = in_huge_pages(Vec::with_capacity(self.len()));
        with_units!(&self.units, column => {
            let float = |units: &_| float_of(*units, self.exponent);
            if column.len() < CHUNK {
                floats.extend(column.iter().map(float));
            } else {
                floats.par_extend(column.par_iter().with_min_len(CHUNK).map(float));
            }
        });
        self.negative.ones().for_each(|index| floats[index] = -floats[index]);
        floats
    }
}

#[inline]
fn float_of<C: Width>(units: C, exponent: i32) -> f64 {
    match units.finite().map(|units| units.to_wide().exact()) {
        None => f64::INFINITY,
        Some(Some(units)) => nearest(units, exponent),
        Some(None) => {
            Amounts::decimal(units.to_wide(), exponent).map_or(f64::INFINITY, Decimal::to_f64)
        }
    }
}

/// The float nearest to `units` × 10^`exponent`.
#[inline]
pub(super) fn nearest(units: u128, exponent: i32) -> f64 {
    const FLOAT_TENS: [f64; EXACT_PLACES as usize + 1] = {
        let (mut powers, mut index) = ([1.0; _], 0);
        while index < powers.len() {
            powers[index] = TENS[index] as f64;
            index += 1;
        }
        powers
    };
    match (units < 1 << 53, exponent, FLOAT_TENS.get(exponent.unsigned_abs() as usize)) {
        // With both operands exact, one operation rounds correctly.
        (true, ..0, Some(power)) => units as i64 as f64 / power,
        (true, 0.., Some(power)) => units as i64 as f64 * power,
        _ => nearest_long(units, exponent),
    }
}

fn nearest_long(units: u128, exponent: i32) -> f64 {
    if units == 0 {
        return 0.0;
    } else if !(-31..=0).contains(&exponent) {
        return format!("{units}e{exponent}").parse().expect("a float in scientific form");
    }
    // 5^31 leaves 56 bits of quotient, so the last can stand for the remainder when it is rounded.
    let (places, shift) = (exponent.unsigned_abs(), units.leading_zeros());
    let (dividend, fives) = (units << shift, TENS[places as usize] >> places);
    let quotient = dividend / fives;
    let halvings = f64::from_bits(u64::from(1023 - shift - places) << 52);
    (quotient | u128::from(quotient * fives != dividend)) as f64 * halvings
}

/// The size of a finite float as its shortest digits, and the power of ten that multiplies them.
#[inline]
pub(super) fn shortest(value: f64) -> (u64, i32) {
    let mut buffer = zmij::Buffer::new();
    let text = buffer.format_finite(value.abs());
    let (mut digits, mut exponent, mut step) = (0, 0, 0);
    for (index, byte) in text.bytes().enumerate() {
        match byte {
            b'0'..=b'9' => {
                (digits, exponent) = (digits * 10 + u64::from(byte - b'0'), exponent - step)
            }
            b'.' => step = 1,
            _ => {
                exponent += text[index + 1..].parse::<i32>().expect("an exponent");
                break;
            }
        }
    }
    if text.ends_with(".0") { (digits / 10, exponent + 1) } else { (digits, exponent) }
}

/// The sizes of `values`, if all are short at one scale. Arithmetic alone can tell that.
fn few_places<C: Width + Into<u64>>(values: &[f64]) -> Option<Amounts> {
    let limit = DISTINCT_BELOW.min(C::INFINITE.into() as f64);
    let mut places = 0;
    loop {
        let power = TENS[places as usize] as f64;
        let units = |size: f64| (size * power + 0.5) as i64;
        let is_held = |value: &f64| {
            let (size, units) = (value.abs(), units(value.abs()) as f64);
            (units < limit && units / power == size) || size == f64::INFINITY
        };
        let Some(&misfit) = values.iter().find(|value| !is_held(value)) else {
            let narrow = |value: &f64| match value.abs() {
                f64::INFINITY => C::INFINITE,
                size => C::from_wide(Wide::new(units(size) as u128)),
            };
            return Some(Amounts::new(values.iter().map(narrow).collect(), -(places as i32)));
        };
        let needed = u32::try_from(-shortest(misfit).1).ok();
        places = needed.filter(|needed| (places + 1..=EXACT_PLACES).contains(needed))?;
    }
}

fn any_places(values: &[f64]) -> Amounts {
    let each = values.par_iter().with_min_len(CHUNK);
    let digits: Vec<_> = each.map(|value| value.is_finite().then(|| shortest(*value))).collect();
    let scale = digits.iter().flatten().fold(0, |scale, &(_, exponent)| exponent.min(scale));
    let units = |(digits, exponent): (u64, i32)| {
        let power = TENS.get(exponent.abs_diff(scale) as usize);
        match power.and_then(|power| power.checked_mul(digits.into())) {
            Some(units) => Wide::new(units),
            None => Amounts::units_of(Decimal::new(digits.into(), exponent), scale),
        }
    };
    let each = digits.into_par_iter().with_min_len(CHUNK);
    Amounts::new(each.map(|digits| digits.map_or(Wide::INFINITE, units)).collect(), scale)
}

fn below_zero<T: PartialOrd + Default>(values: &[T]) -> FixedBitSet {
    (0..values.len()).filter(|&index| values[index] < T::default()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_of_floats_are_their_shortest_forms_and_come_back_unchanged() {
        let mut random = fastrand::Rng::with_seed(1);
        let kinds: [fn(&mut fastrand::Rng) -> f64; 6] = [
            |random| f64::from(random.i32(-999..99_999)),
            |random| f64::from(random.u32(..)) / 1000.0,
            |random| random.u64(..1 << 55) as f64,
            |random| random.f64(),
            |random| (random.f64() - 0.5) * 10_f64.powi(random.i32(-5..6)),
            |random| f64::from_bits(random.u64(..f64::MAX.to_bits())),
        ];
        for (kind, len) in kinds.into_iter().flat_map(|kind| [1, 3, 2000].map(|len| (kind, len))) {
            let mut values: Vec<f64> = (0..len).map(|_| kind(&mut random)).collect();
            values.extend([0.0, f64::INFINITY]);
            let amounts = Amounts::from_floats(&values).unwrap();
            assert_eq!(amounts.to_floats(), values);
            let pushed: Amounts = values.iter().map(|&value| Decimal::from_f64(value)).collect();
            assert!(amounts.iter().eq(pushed.iter()), "{values:?}");
        }
    }

    #[test]
    fn long_decimals_round_as_the_standard_parser_does() {
        let mut random = fastrand::Rng::with_seed(2);
        for _ in 0..20_000 {
            let (units, exponent) = (random.u128(..) >> random.u32(..128), random.i32(-35..5));
            assert_eq!(Ok(nearest(units, exponent)), format!("{units}e{exponent}").parse());
        }
        let half_way = ((1 << 53) + 1) * TENS[9];
        let floats = [half_way, half_way + 1].map(|units| nearest(units, -9) as u64);
        assert_eq!(floats, [1 << 53, (1 << 53) + 2]);
    }

    #[test]
    fn integers_keep_their_sign_and_size() {
        for values in [&[0, 7][..], &[u32::MAX.into()], &[i64::MIN, -1, i64::MAX]] {
            let expected = values.iter().map(|&value| Some(value.into()));
            assert!(Amounts::from_integers(values).iter().eq(expected));
        }
    }
}
