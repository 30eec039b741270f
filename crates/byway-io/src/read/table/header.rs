//! Finds the row that names a table's columns.

use byway_model::{Error, Result, error};

use super::sample::{Row, first_rows, holds_numbers, mode};
use crate::read::names::Likelihood;
use crate::read::number::is_numeric;
use crate::read::text::{Dialect, Text};
use crate::read::{excerpt, names};
use crate::well_known::Kind;

/// The most rows that may stand above a header.
pub(super) const TITLE_ROWS: usize = 20;

/// The index of the header among `rows`. `expected` are names that mark a row as the header.
pub(super) fn find(
    rows: &[Row],
    text: &Text,
    expected: &[&str],
    stated: Option<bool>,
) -> Result<Option<usize>> {
    if stated == Some(false) {
        return Ok(None);
    }
    let candidates = || (0..rows.len().min(TITLE_ROWS)).map(|index| Candidate::new(rows, index));
    let (width, _) = mode(rows.iter().map(|row| row.cells.len()));
    let is_wide = |candidate: &Candidate| {
        candidate.row.cells.len() >= width && candidate.row.filled() >= width.min(2)
    };
    let names_columns =
        |candidate: &Candidate| match candidate.pair.filter(|_| candidate.row.numbers() == 0) {
            Some((Likelihood::Certain, _)) => true,
            pair => {
                let is_named =
                    matches!(pair, Some((Likelihood::Likely, _))) || candidate.has_any(expected);
                is_named && is_wide(candidate) && candidate.is_below_titles()
            }
        };
    // Rows that are wider than their header are refused later, with their line.
    let named = candidates().filter(names_columns).min_by_key(|candidate| !is_wide(candidate));
    let Some(candidate) = named.or_else(|| candidates().find(is_wide)) else {
        return Ok(stated.map(|_| 0));
    };
    let is_header = match (stated, candidate.is_below_titles()) {
        (Some(_), false) if candidate.pair.is_none() => return Ok(Some(0)),
        (Some(_), _) => Some(true),
        (None, false) => candidate.pair.is_none().then_some(false),
        (None, true) if candidate.has_any(expected) => Some(true),
        (None, true) => candidate.is_header(),
    };
    match is_header {
        Some(is_header) => Ok(is_header.then_some(candidate.index)),
        None => Err(unsure(candidate.row).at_line(text.line_at(candidate.row.start))),
    }
}

/// The error for a row that may or may not be a header.
pub(super) fn unsure(row: &Row) -> Error {
    let row = excerpt(&row.cells.join(" "));
    error!("`{}` could name the columns or be a row: pass {} or {}", row, Header, NoHeader)
}

/// The names in a comment such as `# FromNodeId ToNodeId`, if there is one for each column.
pub(super) fn in_comment(
    comment: &str,
    delimiter: Option<u8>,
    width: usize,
) -> Option<Vec<String>> {
    let list = comment.rsplit(':').next()?.as_bytes();
    [delimiter, None, Some(b',')].into_iter().find_map(|delimiter| {
        let row = first_rows(list, &Dialect::new(delimiter, b""), 1).pop()?;
        let (_, pairs) = names::end_pairs(&row.cells)?;
        let side_by_side = pairs.iter().any(|pair| pair[0].abs_diff(pair[1]) == 1);
        (row.width() == width && row.numbers() == 0 && side_by_side).then_some(row.cells)
    })
}

struct Candidate<'a> {
    index: usize,
    above: &'a [Row],
    row: &'a Row,
    below: &'a [Row],
    pair: Option<(Likelihood, [usize; 2])>,
}

impl<'a> Candidate<'a> {
    fn new(rows: &'a [Row], index: usize) -> Self {
        let row = &rows[index];
        let pair = names::end_pairs(&row.cells).map(|(likelihood, pairs)| (likelihood, pairs[0]));
        Self { index, above: &rows[..index], row, below: &rows[index + 1..], pair }
    }

    fn has_any(&self, wanted: &[&str]) -> bool {
        let wanted: Vec<_> = wanted
            .iter()
            .filter(|name| !is_numeric(name))
            .map(|name| names::squash(name))
            .collect();
        self.row.cells.iter().any(|cell| !cell.is_empty() && wanted.contains(&names::squash(cell)))
    }

    /// Whether `row` has text where the rows below have numbers or geometries.
    fn has_text_above_values(&self, row: &Row) -> bool {
        let is_text =
            |cell: &str| !cell.is_empty() && !is_numeric(cell) && Kind::of_wkt(cell).is_none();
        let holds_geometries =
            |column| self.below.iter().any(|row| Kind::of_wkt(row.get(column)).is_some());
        let holds_values = |column| holds_numbers(self.below, column) || holds_geometries(column);
        (0..row.cells.len()).any(|column| is_text(row.get(column)) && holds_values(column))
    }

    /// Whether no row above looks like those below.
    fn is_below_titles(&self) -> bool {
        let (filled, _) = mode(self.below.iter().map(Row::filled));
        let filled = if self.below.is_empty() { self.row.filled() } else { filled };
        self.above.iter().all(|row| {
            row.filled() != filled || (row.numbers() == 0 && self.has_text_above_values(row))
        })
    }

    /// Whether the row is a header, or `None` if that cannot be told.
    fn is_header(&self) -> Option<bool> {
        let (likelihood, ends) =
            (self.pair.map(|pair| pair.0), self.pair.map_or([0, 1], |pair| pair.1));
        let ids = || self.below.iter().flat_map(|row| ends.map(|end| row.get(end)));
        let names = ends.map(|end| self.row.get(end));
        let recurs = ids().any(|id| !id.is_empty() && names.contains(&id));
        let mut others = (0..self.row.cells.len()).filter(|column| !ends.contains(column));
        let names_a_cost = others.any(|column| names::is_cost(self.row.get(column)));
        // `a` and `node1` are as likely to be nodes, above the likes of `c` and `node7`.
        let is_like_ids = |name: &str| {
            let stem =
                name.trim_end_matches(|last: char| last.is_ascii_digit() || last.is_uppercase());
            (name.len() <= 3 && likelihood == Some(Likelihood::Possible))
                || (stem != name && !stem.is_empty() && ids().any(|id| id.starts_with(stem)))
        };
        let is_certain = likelihood == Some(Likelihood::Certain);
        if self.row.numbers() > 0 {
            // Nodes may be called `source` and `sink`, and columns `2019` and `2020`.
            (recurs || !is_certain).then_some(false)
        } else if self.has_text_above_values(self.row) {
            Some(!recurs || names_a_cost || is_certain)
        } else if recurs && !names_a_cost {
            (!is_certain).then_some(false)
        } else {
            Some(likelihood.is_some() && (names_a_cost || !names.into_iter().all(is_like_ids)))
        }
    }
}
