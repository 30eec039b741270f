//! TNTP trip tables.

use byway_core::cost::{Cost, Wide, Width};
use byway_core::with_units;
use byway_model::{Amounts, Decimal, Error, Ids, Result, Trips};

use super::Preamble;
use crate::read::ReadOptions;
use crate::read::demand::add_trip;
use crate::read::field::Field;
use crate::read::number::Notation;
use crate::read::source::Source;
use crate::read::text::{Dialect, Part, Rows, Text};

/// Stands for the origin that an earlier block named.
const EARLIER: u32 = u32::MAX;
/// Published totals are rounded, or were summed before the entries were.
const TOLERANCE: f64 = 1e-3;

#[derive(Default)]
struct Entries {
    trips: Trips,
    origin: Option<u32>,
}

impl Part for Entries {
    fn append(&mut self, mut next: Self) -> Result<()> {
        let leading = next.trips.origins.iter_mut().take_while(|origin| **origin == EARLIER);
        leading.for_each(|origin| *origin = self.origin.unwrap_or(EARLIER));
        self.origin = next.origin.or(self.origin);
        self.trips.append(next.trips)
    }
}

/// Reads blocks that start `Origin N` and go on `DESTINATION : AMOUNT;`.
pub(in crate::read) fn read_trips(
    source: Source,
    nodes: &Ids,
    options: &ReadOptions,
) -> Result<Trips> {
    let mut text = Text::new(source, options)?;
    let total: Option<Decimal> = Preamble::take(&mut text).number("TOTAL OD FLOW")?;
    let dialect = Dialect::spaced_by(b":;", b"~#");
    let is_origin = |cell: &Field| cell.bytes.eq_ignore_ascii_case(b"origin");
    let mut rows = Rows::new(text.head(), &dialect);
    if rows.advance()? && !is_origin(&rows.cells()[0]) {
        return Err(Error::new("TNTP trips must start with a line such as `Origin 1`")
            .at_line(text.line_at(rows.start())));
    }

    let Entries { trips, .. } = text.fold(&dialect, |entries: &mut Entries, row| {
        let (pairs, []) = row.cells().as_chunks() else {
            return Err(Error::new("each entry must be like `2 : 100.0;`, and one is incomplete"));
        };
        for [first, second] in pairs {
            if is_origin(first) {
                entries.origin = Some(second.known(nodes, "node")?);
            } else {
                let ends = [entries.origin.unwrap_or(EARLIER), first.known(nodes, "node")?];
                add_trip(
                    &mut entries.trips,
                    ends,
                    second.number(Notation::Stated(b'.'), "demand")?,
                )?;
            }
        }
        Ok(())
    })?;
    if trips.origins.first() == Some(&EARLIER) {
        return Err(Error::new("there are trips above the first `Origin` line"));
    }
    let sum = with_units!(&trips.amounts.units, units => units.iter().fold(Wide::ZERO, |sum, units| sum.plus(units.to_wide())));
    match (Amounts::decimal(sum, trips.amounts.exponent), total) {
        (Some(sum), Some(total)) if sum.to_f64() + 0.5 < total.to_f64() * (1.0 - TOLERANCE) => {
            Err(Error::new(format!(
                "<TOTAL OD FLOW> is {total}, but the trips add up to {sum}: the file is cut short, or the total needs mending"
            )))
        }
        _ => Ok(trips),
    }
}
