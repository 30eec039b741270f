//! Rows whose columns only come to light as the file is read.

use std::ops::Range;

use byway_model::{Lists, Result, error};
use foldhash::HashMap;

use super::field::{Field, Form};
use super::{columns::Columns, names::is_cost, number::is_numeric};

/// How many of a column's values decide whether it holds numbers.
const SAMPLE: usize = 1000;
/// Beyond this many cells, a column that is nearly all blank is not worth its memory.
const MOST_CELLS: usize = 1 << 25;

/// The attributes of nodes, edges or features. Only the values that are given take space.
#[derive(Default)]
pub(super) struct Records {
    indices: HashMap<String, u32>,
    columns: Vec<Key>,
    bytes: Lists<u8>,
    /// The column and the form of each value.
    values: Vec<(u32, Form)>,
    /// For each row, the number of values up to its end, and its line in a text.
    rows: Vec<(usize, Option<u64>)>,
}

#[derive(Default)]
struct Key {
    name: String,
    default: String,
    filled: usize,
    numbers: usize,
}

impl Records {
    /// Gives the row being read a value that has no type. A blank makes no column but a cost's.
    pub(super) fn set(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() || self.indices.contains_key(name) || is_cost(name) {
            self.set_field(name, value.trim().into());
        }
    }

    /// Gives the row being read a value.
    pub(super) fn set_field(&mut self, name: &str, value: Field) {
        let column = self.column(name, value);
        if !value.is_blank() || !self.columns[column as usize].default.is_empty() {
            self.values.push((column, value.form));
            self.bytes.push(value.bytes.iter().copied());
        }
    }

    /// Gives a value to every row that has none of its own.
    pub(super) fn set_default(&mut self, name: &str, value: &str) {
        if !value.trim().is_empty() {
            let column = self.column(name, value.trim().into());
            self.columns[column as usize].default = value.trim().into();
        }
    }

    /// Ends the row being read, which may start on a `line`.
    pub(super) fn end_row(&mut self, line: impl Into<Option<u64>>) {
        self.rows.push((self.values.len(), line.into()));
    }

    pub(super) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn columns(&self) -> Columns {
        let is_huge = self.len() * self.columns.len() > MOST_CELLS;
        let all = || self.columns.iter();
        Columns {
            names: all().map(|key| key.name.clone()).collect(),
            numeric: all().map(|key| key.numbers * 2 > key.filled.min(SAMPLE)).collect(),
            rare: all().map(|key| is_huge && key.filled * 20 < self.len()).collect(),
            durations: Vec::new(),
        }
    }

    /// Calls `visit` with each row's index and cells, and adds the row's place to any error.
    pub(super) fn each<'a>(
        &'a self,
        visit: impl FnMut(usize, &[Field<'a>]) -> Result<()>,
    ) -> Result<()> {
        self.each_of(0..self.len(), visit)
    }

    /// As [`Records::each`], for some rows.
    pub(super) fn each_of<'a>(
        &'a self,
        rows: Range<usize>,
        mut visit: impl FnMut(usize, &[Field<'a>]) -> Result<()>,
    ) -> Result<()> {
        let defaults: Vec<Field> = self.columns.iter().map(|c| c.default.as_str().into()).collect();
        let (mut cells, mut last_rows) = (defaults.clone(), vec![usize::MAX; defaults.len()]);
        for row in rows {
            let (end, line) = self.rows[row];
            let values = row.checked_sub(1).map_or(0, |previous| self.rows[previous].0)..end;
            for value in values.clone() {
                let (column, form) = self.values[value];
                // An attribute that is given twice is a list, and has no one value.
                let repeats = std::mem::replace(&mut last_rows[column as usize], row) == row;
                let cell = Field { bytes: self.bytes.get(value), form };
                cells[column as usize] = if repeats { Field::default() } else { cell };
            }
            visit(row, &cells).map_err(|error| match line {
                Some(line) => error.at_line(line),
                None => error!("feature {}: {}", row + 1, error.message()),
            })?;
            for &(column, _) in &self.values[values] {
                cells[column as usize] = defaults[column as usize];
            }
        }
        Ok(())
    }

    /// The column called `name`, which counts `value` among its own.
    fn column(&mut self, name: &str, value: Field) -> u32 {
        let index = self.indices.get(name).copied().unwrap_or_else(|| {
            self.indices.insert(name.into(), self.columns.len() as u32);
            self.columns.push(Key { name: name.into(), ..Key::default() });
            self.columns.len() as u32 - 1
        });
        let column = &mut self.columns[index as usize];
        if !value.is_blank() {
            column.numbers += usize::from(column.filled < SAMPLE && is_numeric(&value.lossy()));
            column.filled += 1;
        }
        index
    }
}
