//! The first rows of a table, from which its layout is worked out.

use std::collections::BTreeMap;

use crate::read::field::Field;
use crate::read::number::is_numeric;
use crate::read::text::{Dialect, Rows};

const MOST_CELLS: usize = 100_000;

/// One of the first rows.
#[derive(Clone, Debug, Default)]
pub(in crate::read) struct Row {
    pub(in crate::read) cells: Vec<String>,
    /// Where it starts and ends in the text.
    pub(super) start: usize,
    pub(super) end: usize,
}

impl Row {
    /// The cell in a column, which is blank beyond the last.
    pub(in crate::read) fn get(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The number of cells that are not blank.
    pub(super) fn filled(&self) -> usize {
        self.cells.iter().filter(|cell| !cell.is_empty()).count()
    }

    /// The number of cells up to the last that is not blank.
    pub(super) fn width(&self) -> usize {
        self.cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn numbers(&self) -> usize {
        self.cells.iter().filter(|cell| is_numeric(cell)).count()
    }
}

/// Up to `limit` rows from the start of `text`. A faulty row ends them, and is reported later.
pub(super) fn first_rows(text: &[u8], dialect: &Dialect, limit: usize) -> Vec<Row> {
    let (mut rows, mut sample, mut total) = (Rows::new(text, dialect), Vec::new(), 0);
    while sample.len() < limit && total < MOST_CELLS && rows.advance().unwrap_or(false) {
        let cells = rows.cells().iter().map(|cell| cell.lossy().trim().into()).collect();
        sample.push(Row { cells, start: rows.start(), end: rows.end() });
        total += rows.cells().len();
    }
    sample
}

/// Whether these first rows are surely all that there are.
pub(super) fn is_whole(rows: &[Row]) -> bool {
    const SMALL: usize = 10_000;
    rows.len() < 400 && rows.iter().map(|row| row.cells.len()).sum::<usize>() < SMALL
}

/// The most usual value, and how often it occurs. The latest wins a tie.
pub(super) fn mode(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut counts = BTreeMap::new();
    for (index, value) in values.enumerate() {
        let (count, latest) = counts.entry(value).or_insert((0, 0));
        (*count, *latest) = (*count + 1, index);
    }
    counts
        .into_iter()
        .max_by_key(|entry| entry.1)
        .map_or((0, 0), |(value, (count, _))| (value, count))
}

/// Whether a column has numbers in at least half of the cells that hold a value.
pub(super) fn holds_numbers(rows: &[Row], column: usize) -> bool {
    let values = rows
        .iter()
        .map(|row| row.get(column))
        .filter(|&cell| !Field::from(cell).is_missing())
        .take(50);
    let (numbers, all) = values
        .fold((0, 0), |(numbers, all), cell| (numbers + usize::from(is_numeric(cell)), all + 1));
    numbers > 0 && 2 * numbers >= all
}
