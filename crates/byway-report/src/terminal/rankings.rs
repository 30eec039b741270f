//! The short lists that lead a long answer.

use byway_model::table::{Column, Ranking, Role, Table};
use byway_model::{escape::one_line, words::capitalised};
use foldhash::HashSet;

use super::layout::{self, Cells, Fit};
use crate::naming::RowNames;
use crate::spelling::figure;

const ROWS: usize = 10;
const LINES_A_ROW: usize = 3;

/// Some rows, and their text.
type List = (Vec<usize>, String);

/// The worst rows of a ranking, with each road once, and their text.
pub(super) fn worst(
    names: &RowNames,
    table: &Table,
    ranking: &Ranking,
    width: usize,
) -> Option<List> {
    let mut titles = HashSet::default();
    let is_new = |&row: &usize| titles.insert(names.of(table, row)[0].clone());
    let rows = table.ranked(ranking).into_iter().filter(is_new).take(ROWS).collect();
    let figures =
        Vec::from_iter(ranking.columns.iter().skip(ranking.is_of_infinite.into()).cloned());
    list(names, table, (rows, &ranking.title), &figures, width)
}

/// All the rows in their own order, with the figures that they may have been ranked by.
pub(super) fn all(names: &RowNames, table: &Table, width: usize) -> Option<List> {
    let mut figures = Vec::from_iter(table.about.rankings.first()?.columns.iter().take(2).cloned());
    let ranks = |column: &&Column| matches!(column.role, Role::Severity(_) | Role::CutOff);
    for column in table.columns.iter().filter(ranks) {
        figures.extend((!figures.contains(&column.name)).then(|| column.name.clone()));
    }
    list(names, table, ((0..table.len()).collect(), &table.about.noun), &figures, width)
}

fn list(
    names: &RowNames,
    table: &Table,
    (rows, title): (Vec<usize>, &str),
    figures: &[String],
    width: usize,
) -> Option<List> {
    let words = Vec::from_iter(rows.iter().map(|&row| names.of(table, row)));
    let column = |heading: String, cells: Vec<String>, fit| {
        let has_any = cells.iter().any(|cell| !cell.is_empty());
        has_any.then(|| Cells { cells: [vec![heading], cells].concat(), fit })
    };
    let part = |part: usize| words.iter().map(|words| one_line(&words[part]).into()).collect();
    let figures = figures.iter().map(|name| {
        let (shown, amounts) = (table.shown(name)?, table.amounts(name)?);
        let mut after = table.columns.iter().skip_while(|column| column.name != *name).skip(1);
        let errors = after.next().filter(|next| matches!(next.role, Role::Error(_)));
        let cell = |&row: &usize| {
            let (amount, error) =
                (amounts.get(row), errors.and_then(|it| table.amounts(&it.name)?.get(row)));
            let text = figure(table, amount, shown.role.unit());
            match amount
                .zip(error)
                .map(|(amount, error)| (100.0 * error.to_f64() / amount.to_f64()).abs())
            {
                Some(percent) if percent >= 0.5 && percent.is_finite() => {
                    format!("{text} ±{percent:.0}%")
                }
                _ => text,
            }
        };
        column(shown.heading.clone(), rows.iter().map(cell).collect(), Fit::Number)
    });
    let subjects = [
        column(capitalised(title), part(0), Fit::Words),
        column(String::new(), part(1), Fit::Words),
    ];
    let columns = Vec::from_iter(subjects.into_iter().chain(figures).flatten());
    (!rows.is_empty()).then(|| (rows, layout::table(&columns, width, LINES_A_ROW)))
}
