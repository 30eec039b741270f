//! One value of an answer, and the digits of a number.

use std::{fmt, io::Write};

use byway_core::{
    cost::{Cost, Width},
    with_units,
};
use num_bigint::BigUint;

use crate::model::{Amounts, Atlas, Decimal, Id, Ids, Texts, Value};

/// One value, before a format has had its say.
#[derive(Clone, Copy)]
pub(super) enum Cell<'a> {
    /// No node, no name or no route.
    Blank,
    Unreachable,
    /// The cost of a closed link.
    Closed,
    Number(Number<'a>),
    Flag(bool),
    /// An id, a name or other words.
    Word(Id<'a>),
    /// The nodes or links of a route.
    Route(Names<'a>, &'a [u32]),
}

#[derive(Clone, Copy)]
pub(super) enum Number<'a> {
    /// `units` ÷ 10^`places`, which nearly every number is, and which is quick to write.
    Scaled {
        negative: bool,
        units: u64,
        places: u8,
    },
    Decimal(Decimal),
    Big(&'a BigUint),
}

/// What nodes or links are called.
#[derive(Clone, Copy)]
pub(super) enum Names<'a> {
    Ids(&'a Ids),
    Texts(&'a Texts),
}

impl<'a> Cell<'a> {
    pub(super) fn number(self) -> Option<Decimal> {
        if let Self::Number(number) = self { Some(number.decimal()) } else { None }
    }

    pub(super) fn of_figure(figure: &'a Value, atlas: &'a Atlas) -> Self {
        match figure {
            Value::Amount(Some(amount)) => Self::Number(Number::Decimal(*amount)),
            Value::Amount(None) => Self::Unreachable,
            Value::Count(count) => Self::Number(Number::Big(count)),
            Value::Node(node) => node.map_or(Self::Blank, |node| Self::Word(atlas.nodes.get(node))),
            Value::Flag(flag) => Self::Flag(*flag),
            Value::Text(text) => Self::Word(Id::Text(text)),
        }
    }
}

impl<'a> Names<'a> {
    #[inline(always)]
    pub(super) fn get(self, index: u32) -> Id<'a> {
        match self {
            Self::Ids(ids) => ids.get(index),
            Self::Texts(texts) => Id::Text(texts.get(index as usize)),
        }
    }
}

impl Number<'_> {
    pub(super) fn whole(units: u64) -> Self {
        Self::Scaled { negative: false, units, places: 0 }
    }

    /// The amount in `row`, unless it is infinite.
    #[inline(always)]
    pub(super) fn of(amounts: &Amounts, row: usize) -> Option<Self> {
        let bits = with_units!(&amounts.units, units => units[row].finite()?.bits());
        match (u64::try_from(bits), u8::try_from(-amounts.exponent)) {
            (Ok(units), Ok(places @ ..=30)) => {
                Some(Self::Scaled { negative: amounts.negative.contains(row), units, places })
            }
            _ => amounts.get(row).map(Self::Decimal),
        }
    }

    /// The number, if it is whole and fits.
    #[cfg(feature = "parquet")]
    #[inline(always)]
    pub(super) fn integer(self) -> Option<i64> {
        match self {
            Self::Scaled { negative: false, units, places: 0 } => units.try_into().ok(),
            _ => self.decimal().in_units(0)?.try_into().ok(),
        }
    }

    /// The same number, to at most 38 digits.
    pub(super) fn decimal(self) -> Decimal {
        match self {
            Self::Scaled { negative, units, places } => {
                let size = Decimal::new(units.into(), -i32::from(places));
                if negative { -size } else { size }
            }
            Self::Decimal(decimal) => decimal,
            Self::Big(count) => Decimal::rounded(&count.clone().into(), 0, 38),
        }
    }

    /// Appends the number as [`Decimal`] displays it.
    #[inline(always)]
    pub(super) fn push(self, out: &mut Vec<u8>) {
        match self {
            Self::Scaled { negative: false, units, places: 0 }
            | Self::Scaled { units: units @ 0, .. } => push_whole(units, out),
            Self::Scaled { negative, units, places } => {
                if negative {
                    out.push(b'-');
                }
                push_scaled(units, places.into(), out);
            }
            Self::Decimal(decimal) => push_shown(decimal, out),
            Self::Big(count) => push_shown(count, out),
        }
    }
}

fn push_scaled(mut units: u64, mut places: usize, out: &mut Vec<u8>) {
    while places > 0 && units.is_multiple_of(10) {
        (units, places) = (units / 10, places - 1);
    }
    let one = 10_u64.checked_pow(places as u32);
    push_whole(one.map_or(0, |one| units / one), out);
    if places > 0 {
        let fraction = one.map_or(units, |one| units % one);
        out.push(b'.');
        (fraction.ilog10() as usize + 1..places).for_each(|_| out.push(b'0'));
        push_whole(fraction, out);
    }
}

/// Appends an integer. Up to eight digits are worked out at once, each in its own byte.
#[inline(always)]
fn push_whole(number: u64, out: &mut Vec<u8>) {
    if number >= 100_000_000 {
        return out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    let fours = (number / 10_000) | (number % 10_000) << 32;
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let pairs = hundreds | (fours - hundreds * 100) << 16;
    let tens = ((pairs * 103) >> 10) & 0x000f_000f_000f_000f;
    let digits = tens | (pairs - tens * 10) << 8;
    let zeros = (digits | 1 << 56).trailing_zeros() / 8;
    let end = out.len() + 8 - zeros as usize;
    out.extend_from_slice(&((digits | 0x3030_3030_3030_3030) >> (8 * zeros)).to_le_bytes());
    out.truncate(end);
}

/// Appends an id: an integer as it is, and anything else as `push_text` sees fit.
#[inline(always)]
pub(super) fn push_word(word: Id, out: &mut Vec<u8>, push_text: impl FnOnce(&str, &mut Vec<u8>)) {
    match word {
        Id::Integer(id @ 0..) => push_whole(id as u64, out),
        Id::Integer(id) => push_shown(id, out),
        Id::Text(text) => push_text(text, out),
        Id::Pair(..) => push_text(&word.to_string(), out),
    }
}

pub(super) fn push_shown(value: impl fmt::Display, out: &mut Vec<u8>) {
    write!(out, "{value}").expect("a vector takes any bytes");
}

/// A route as words with spaces between them. A word that would not stand alone is in quotes.
pub(super) fn spaced(names: Names, route: &[u32]) -> String {
    let mut line = Vec::new();
    for &index in route {
        push_word(names.get(index), &mut line, |text, line| {
            if text.is_empty() || text.contains(|code: char| code.is_whitespace() || code == '"') {
                push_quoted(text, line);
            } else {
                line.extend_from_slice(text.as_bytes());
            }
        });
        line.push(b' ');
    }
    line.pop();
    String::from_utf8(line).expect("made of strings")
}

/// Appends `text` in quotes, with its own quotes doubled.
pub(super) fn push_quoted(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    for piece in text.split_inclusive('"') {
        out.extend_from_slice(piece.as_bytes());
        if piece.ends_with('"') {
            out.push(b'"');
        }
    }
    out.push(b'"');
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_written_as_decimals_display() {
        let mut random = fastrand::Rng::with_seed(1);
        let any = (0..20_000).map(|bits| random.u64(..) >> (bits % 64));
        for (turn, units) in
            (0..10_000).flat_map(|n| [n, n * 10_001, n * 10_000]).chain(any).enumerate()
        {
            for places in [0, turn as u8 % 31] {
                let (number, mut out) =
                    (Number::Scaled { negative: turn % 7 == 0, units, places }, Vec::new());
                number.push(&mut out);
                assert_eq!(str::from_utf8(&out), Ok(&*number.decimal().to_string()));
            }
        }
    }
}
