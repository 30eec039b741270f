//! The type of a column, in a format that has types.

use byway_model::table::{Cell, Contents, Digits, Names, SheetColumn};
use byway_model::{Amounts, Decimal, Id};
use rayon::prelude::*;

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flag,
    Integer,
    Float,
    Text,
    IntegerList,
    TextList,
}

impl Kind {
    /// `is_whole` says that no further rows will come, so that these ones may decide.
    pub(super) fn of(field: &SheetColumn, is_whole: bool) -> Self {
        let float = |cost: Decimal| Decimal::from_f64(cost.to_f64()) == Some(cost);
        let integer = |number: Digits| number.integer().is_some();
        match field.contents {
            Contents::Flags(_) | Contents::LinkFlags(..) | Contents::Figure(Cell::Flag(_)) => {
                Self::Flag
            }
            Contents::Counts(_) | Contents::Figure(Cell::Word(Id::Integer(_))) => Self::Integer,
            Contents::Amounts(all) | Contents::LinkNumbers(all, _)
                if is_whole && every(all, |c| c.is_none_or(integer)) =>
            {
                Self::Integer
            }
            Contents::Amounts(_)
            | Contents::LinkNumbers(..)
            | Contents::Figure(Cell::Unreachable) => Self::Float,
            // A network must read back exactly, as text if no type of number will do.
            Contents::LinkCosts(all) if every(all, |c| c.is_some_and(integer)) => Self::Integer,
            Contents::LinkCosts(all)
                if every(all, |c| c.map(Digits::decimal).is_none_or(float)) =>
            {
                Self::Float
            }
            Contents::Figure(Cell::Number(number)) if integer(number) => Self::Integer,
            Contents::Figure(Cell::Number(_)) => Self::Float,
            Contents::Named(Names::Ids(ids), _) if ids.are_integers() => Self::Integer,
            Contents::Routes(Names::Ids(ids), _) if ids.are_integers() => Self::IntegerList,
            Contents::Routes(..) => Self::TextList,
            _ => Self::Text,
        }
    }
}

fn every(amounts: &Amounts, test: impl Fn(Option<Digits>) -> bool + Sync) -> bool {
    (0..amounts.len())
        .into_par_iter()
        .with_min_len(1 << 16)
        .all(|row| test(Digits::of(amounts, row)))
}
