//! Cells as people like to read them.

use byway_model::table::{Cell, Digits, Table, Unit, spaced};
use byway_model::words::{self, grouped};
use byway_model::{Decimal, escape::one_line};

/// An amount of `unit`, rounded.
pub(crate) fn figure(table: &Table, amount: Option<Decimal>, unit: Option<Unit>) -> String {
    match (amount, unit) {
        (None, _) => "unreachable".into(),
        (Some(cost), Some(Unit::Cost | Unit::TripCost)) => words::cost(&table.network, cost),
        (Some(ratio), Some(Unit::Ratio)) if ratio.to_f64() >= 0.005 => {
            format!("{:.0}%", ratio.to_f64() * 100.0)
        }
        (Some(amount), _) => words::about(amount),
    }
}

/// A cell in full, on one line.
pub(crate) fn spelled(cell: Cell) -> String {
    match cell {
        Cell::Blank => String::new(),
        Cell::Unreachable => "unreachable".into(),
        Cell::Closed => "closed".into(),
        Cell::Number(Digits::Big(count)) => grouped(count),
        Cell::Number(number) => grouped(number.decimal()),
        Cell::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        Cell::Word(word) => one_line(&word.to_string()).into(),
        Cell::Route(names, route) => one_line(&spaced(names, route)).into(),
    }
}
