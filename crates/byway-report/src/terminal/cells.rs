//! The cells of a table for a terminal.

use byway_model::table::{Contents, Names, Sheet, Unit};
use byway_model::words::{self, counted, grouped, places_for, rounded};
use byway_model::{Decimal, escape::one_line};

use super::layout::{Cells, Fit};
use crate::spelling::spelled;

/// One row of some page of the answer.
pub(super) type Row<'a> = (&'a Sheet<'a>, usize);

/// The column of the field at `index`, unless it holds routes or nothing, and whether it rounds.
pub(super) fn column(rows: &[Row], index: usize, may_round: bool) -> Option<(Cells, bool)> {
    let (table, field) = (rows.first()?.0.table, &rows[0].0.columns[index]);
    if matches!(field.contents, Contents::Routes(..)) {
        return None;
    }
    let cells: Vec<_> = rows.iter().map(|&(sheet, row)| sheet.columns[index].cell(row)).collect();
    let numbers = cells.iter().filter_map(|cell| cell.number());
    let exact = numbers.clone().map(|number| -number.exponent()).fold(0, i32::max);
    let enough = numbers.map(|number| places_for(number, 3)).fold(2, i32::max);
    let places = if may_round { exact.min(enough) } else { exact };

    let is_cost = |unit| matches!(unit, Unit::Cost | Unit::TripCost);
    let is_cost =
        table.columns.get(index).and_then(|column| column.role.unit()).is_some_and(is_cost);
    let unit = table.network.metadata.unit.as_deref().filter(|_| is_cost);

    let texts = cells.iter().map(|&cell| match cell.number() {
        Some(cost) if may_round && unit.is_some() => words::cost(&table.network, cost),
        Some(number) => padded(rounded(number, places), places),
        None => spelled(cell),
    });
    let heading = match unit.filter(|_| !may_round) {
        Some(unit) => format!("{} ({})", field.name, counted("", unit).trim_start()),
        None => field.name.clone(),
    };
    let cells: Vec<_> = [one_line(&heading).into()].into_iter().chain(texts).collect();
    let fit = match field.contents {
        Contents::Amounts(_)
        | Contents::LinkCosts(_)
        | Contents::LinkNumbers(..)
        | Contents::Counts(_) => Fit::Number,
        Contents::Named(Names::Ids(_), _) => Fit::Id,
        _ => Fit::Words,
    };
    cells[1..].iter().any(|cell| !cell.is_empty()).then_some((Cells { cells, fit }, places < exact))
}

/// With zeros after its decimals, so that the points of a column line up.
fn padded(number: Decimal, places: i32) -> String {
    let (text, own) = (grouped(number), (-number.exponent()).max(0));
    if own == places || text.contains('e') {
        return text;
    }
    format!("{text}{}{}", if own == 0 { "." } else { "" }, "0".repeat((places - own) as usize))
}
