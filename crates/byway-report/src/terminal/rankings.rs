//! The short lists that lead a long answer.

use byway_model::table::{Ranking, Table};
use byway_model::{escape::one_line, words::capitalised};
use foldhash::HashSet;

use super::layout::{self, Cells, Fit};
use crate::naming::RowNames;
use crate::spelling::figure;

const ROWS: usize = 10;
const LINES_A_ROW: usize = 3;

/// The worst rows of a ranking, with each road once, and their text.
pub(super) fn list(
    names: &RowNames,
    table: &Table,
    ranking: &Ranking,
    width: usize,
) -> Option<(Vec<usize>, String)> {
    let mut titles = HashSet::default();
    let named = table.ranked(ranking).into_iter().map(|row| (row, names.of(table, row)));
    let (rows, words): (Vec<_>, Vec<_>) =
        named.filter(|(_, [title, _])| titles.insert(title.clone())).take(ROWS).unzip();
    let column = |heading: String, cells: Vec<String>, fit| {
        let has_any = cells.iter().any(|cell| !cell.is_empty());
        has_any.then(|| Cells { cells: [vec![heading], cells].concat(), fit })
    };
    let part = |part: usize| words.iter().map(|words| one_line(&words[part]).into()).collect();
    let figures = ranking.columns.iter().skip(ranking.is_of_infinite.into()).map(|name| {
        let (shown, amounts) = (table.shown(name)?, table.amounts(name)?);
        let cell = |&row: &usize| figure(table, amounts.get(row), shown.role.unit());
        column(shown.heading.clone(), rows.iter().map(cell).collect(), Fit::Number)
    });
    let subjects = [
        column(capitalised(&ranking.title), part(0), Fit::Words),
        column(String::new(), part(1), Fit::Words),
    ];
    let columns = Vec::from_iter(subjects.into_iter().chain(figures).flatten());
    (!rows.is_empty()).then(|| (rows.clone(), layout::table(&columns, width, LINES_A_ROW)))
}
