//! The problems on grids.

use anyhow::Result;
use byway::{Decimal, Grid, Moves};

use super::Numbers;

const RIPE: i8 = 1;
const EMPTY: i8 = -1;

pub(super) fn days(numbers: &mut Numbers, is_stacked: bool) -> Result<String> {
    let mut length = |what| anyhow::Ok(numbers.next(what, 1..=i32::MAX.into())? as usize);
    let (columns, rows) = (length("the number of columns")?, length("the number of rows")?);
    let layers = if is_stacked { length("the number of layers")? } else { 1 };
    let cells = (0..(columns * rows).saturating_mul(layers))
        .map(|_| Ok(numbers.next("a cell", -1..=1)? as i8));
    let cells = cells.collect::<Result<Vec<_>>>()?;

    let trays = Grid::new([columns, rows, layers], Moves::Straight, |[x, y, z]| {
        cells[x + columns * (y + rows * z)] != EMPTY
    })?;
    let ripe = (0..cells.len()).filter(|&cell| cells[cell] == RIPE);
    let mut days = trays
        .distances(ripe.map(|cell| [cell % columns, cell / columns % rows, cell / columns / rows]));
    let last = days.try_fold(Decimal::ZERO, |last, (_, day)| Some(last.max(day?)));
    Ok(last.unwrap_or(-Decimal::ONE).to_string())
}
