//! The top of a table in text: its comments, its header and its first rows.

use byway_model::{Error, Result};

use super::sample::{Row, first_rows, holds_numbers, is_whole, mode};
use super::{Body, SAMPLE_ROWS, TableReader, header, matrix};
use crate::read::text::{Dialect, Text, Tight};
use crate::read::{ReadOptions, columns::Columns, field::Field};

const MOST_COLUMNS: usize = 20_000;

impl<'a> TableReader<'a> {
    pub(in crate::read) fn of_text(
        mut text: Text<'a>,
        mut dialect: Dialect,
        expected: &[&str],
        options: &ReadOptions,
    ) -> Result<Self> {
        let mut sample = first_rows(text.head(), &dialect, SAMPLE_ROWS);
        let Some(first) = sample.first() else {
            text.fold(&dialect, |_: &mut Vec<()>, _| Ok(()))?;
            return Err(Error::new("the file has no rows"));
        };
        if let Some(row) = sample.iter().find(|row| row.cells.len() > MOST_COLUMNS) {
            let cause = format!("a table may have at most {MOST_COLUMNS} columns");
            return Err(Error::new(cause).at_line(text.line_at(row.start)));
        }
        let preamble = String::from_utf8_lossy(&text.head()[..first.start]).into_owned();
        let comments = preamble
            .lines()
            .flat_map(|line| line.split('\r'))
            .filter(|line| !line.trim().is_empty());
        let comments: Vec<String> =
            comments.map(|line| line.trim_start_matches(['#', '%', ' ']).trim().into()).collect();

        let (mut skipped, mut names) = (first.start, None);
        let is_matrix = |&index: &usize| {
            matrix::is_labelled(&sample[index].cells, &sample[index + 1..], is_whole(&sample))
        };
        let above_matrix = (0..sample.len().min(header::TITLE_ROWS)).find(is_matrix);
        let header = match above_matrix.filter(|_| options.header != Some(false)) {
            None => header::find(&sample, &text, expected, options.header)?,
            found => found,
        };
        if let Some(index) = header {
            let header = sample.drain(..=index).next_back().unwrap_or_default();
            let line = Field { bytes: &text.head()[header.start..header.end], ..Field::default() };
            line.text().map_err(|error| error.at_line(text.line_at(header.start)))?;
            (skipped, names) = (header.end, Some(header.cells));
        }
        // Blank columns at the end are no columns.
        let (usual, _) = mode(sample.iter().map(|row| row.cells.len()));
        let alike = sample.iter().filter(|row| row.cells.len() == usual);
        let mut width = alike.map(Row::width).max().unwrap_or(0);
        if let Some(names) = &names {
            let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
            width = width.clamp(named, names.len());
        } else if options.header != Some(false) {
            names =
                comments.last().and_then(|last| header::in_comment(last, dialect.delimiter, width));
        }
        // Between spaces, `#a b` is a comment unless some ids start with that mark too.
        let has_marked_ids = || {
            text.head().array_windows().any(|[gap, mark, next]| {
                matches!((gap, mark), (b' ' | b'\t', b'#')) && next.is_ascii_alphanumeric()
            })
        };
        if options.comment.is_none() && (dialect.delimiter.is_some() || has_marked_ids()) {
            dialect.tight = Tight::Doubtful(usual.max(width));
            // A first row such as `#1,2,5` is as doubtful as any other.
            if names.is_none() {
                skipped = 0;
            }
        }
        text.skip(skipped);
        for row in &mut sample {
            (row.start, row.end) = (row.start - skipped, row.end - skipped);
        }

        let has_header = names.is_some();
        let mut names =
            names.unwrap_or_else(|| (1..=width).map(|column| column.to_string()).collect());
        names.truncate(width);
        // Only the first column can be a data frame's nameless index.
        for (column, name) in
            names.iter_mut().enumerate().skip(1).filter(|(_, name)| name.is_empty())
        {
            *name = (column + 1).to_string();
        }
        let numeric = (0..width).map(|column| holds_numbers(&sample, column)).collect();
        let body = Body::Text(Box::new((text, dialect)));
        // PostGIS starts each geometry with its system.
        let mut cells = sample.iter().take(1).flat_map(|row| &row.cells);
        let crs =
            cells.find_map(|cell| Some(cell.strip_prefix("SRID=")?.split_once(';')?.0.into()));
        let columns = Columns { names, numeric, ..Columns::default() };
        Ok(Self {
            columns,
            has_header,
            sample,
            crs,
            may_be_degrees: false,
            credits_openstreetmap: false,
            part: None,
            comments,
            body,
        })
    }

    /// Drops the first rows of a text, and returns the last of them.
    pub(super) fn skip_rows(&mut self, count: usize) -> Row {
        let Body::Text(body) = &mut self.body else { return Row::default() };
        let last = self.sample.drain(..count).next_back().unwrap_or_default();
        body.0.skip(last.end);
        for row in &mut self.sample {
            (row.start, row.end) = (row.start - last.end, row.end - last.end);
        }
        last
    }

    /// Names the line of the first row in `error`.
    pub(super) fn at_first_row(&self, error: Error) -> Error {
        match (&self.body, self.sample.first()) {
            (Body::Text(body), Some(row)) => error.at_line(body.0.line_at(row.start)),
            _ => error,
        }
    }
}
