//! Tables in memory. Values are spelled as text, so that they mean what they would in a file.

use std::ops::Range;

use rayon::prelude::*;

use super::{Body, Row, SAMPLE_ROWS, Table, holds_numbers, links::rules};
use crate::{
    Error, Result,
    model::{Atlas, Inventory, Scenario, Surface, Texts, Trips},
    read::{
        Builder, ReadOptions,
        cell::{Cell, Form},
        columns::Columns,
        demand, scenarios,
        text::Part,
    },
};

const BATCH_ROWS: usize = 1 << 13;

/// Named columns, which are read by the same rules as a file's.
///
/// ```
/// # use byway_io::read::{Builder, Frame, ReadOptions, Series};
/// let roads = Frame::new(vec![
///     ("from".into(), Series::Integers(vec![1, 2])),
///     ("to".into(), Series::Integers(vec![2, 3])),
///     ("minutes".into(), Series::Floats(vec![1.5, 4.0])),
/// ])?;
/// let network = roads.links(Builder::new(), None, &ReadOptions::default())?;
/// assert_eq!(network.atlas.provenance.weight, "minutes");
/// # Ok::<(), byway_io::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Frame {
    names: Vec<String>,
    columns: Vec<Series>,
    len: usize,
}

/// One column of a [`Frame`].
#[derive(Clone, Debug)]
pub enum Series {
    /// Integers.
    Integers(Vec<i64>),
    /// Floats, each of which counts as its shortest decimal form. NaN is a blank.
    Floats(Vec<f64>),
    /// Anything else, as a file would spell it.
    Texts(Texts),
}

impl Frame {
    /// How many of the first rows decide what the columns mean.
    pub const SAMPLE_ROWS: usize = SAMPLE_ROWS;

    /// A frame of these columns, which must be equally long.
    pub fn new(columns: Vec<(String, Series)>) -> Result<Self> {
        let (names, columns): (Vec<_>, Vec<_>) = columns.into_iter().unzip();
        let len = columns.first().map_or(0, Series::len);
        match columns.iter().position(|column| column.len() != len) {
            Some(odd) => Err(Error::new(format!(
                "the columns `{}` and `{}` differ in length",
                names[0], names[odd]
            ))),
            None => Ok(Self { names, columns, len }),
        }
    }

    /// The columns in which [`Frame::links`] finds the ends of the links, and their own ids.
    pub fn id_columns(self, options: &ReadOptions) -> Result<([usize; 2], Option<usize>)> {
        let (ends, rules) = rules(&self.into_table(), options)?;
        Ok((ends, rules.id))
    }

    /// The network with a link for each row, and with the `nodes` that a builder already holds.
    ///
    /// Without a `surface`, coordinates that could be degrees are taken as such.
    pub fn links(
        self,
        nodes: Builder,
        surface: Option<Surface>,
        options: &ReadOptions,
    ) -> Result<Inventory> {
        let table = self.into_table();
        let (ends, rules) = rules(&table, options)?;
        let mut builder = table.links(ends, &rules)?;
        builder.append(nodes)?;
        rules.finish(builder, surface)
    }

    /// As [`read_trips`](crate::read::read_trips).
    pub fn trips(self, atlas: &Atlas) -> Result<Trips> {
        demand::read_table(self.into_table(), &atlas.nodes, &ReadOptions::default())
    }

    /// As [`read_scenarios`](crate::read::read_scenarios).
    pub fn scenarios(self, atlas: &Atlas) -> Result<Vec<Scenario>> {
        scenarios::read_table(self.into_table(), atlas, &ReadOptions::default())
    }

    fn into_table(self) -> Table<'static> {
        let rows = 0..self.len.min(SAMPLE_ROWS);
        let spelled: Vec<_> =
            self.columns.iter().map(|column| column.spell(rows.clone())).collect();
        let cells = |row| spelled.iter().map(|texts| texts.get(row).trim().into()).collect();
        let sample: Vec<_> = rows.map(|row| Row { cells: cells(row), ..Row::default() }).collect();
        let numeric = (0..self.names.len()).map(|column| holds_numbers(&sample, column)).collect();
        let columns = Columns { names: self.names.clone(), numeric };
        Table { columns, has_header: true, sample, comments: Vec::new(), body: Body::Frame(self) }
    }

    /// Calls `each` on every row, and merges the results in order.
    pub(super) fn fold<T: Part>(
        &self,
        each: impl Fn(&mut T, &[Cell]) -> Result<()> + Sync,
    ) -> Result<T> {
        let read = |start: usize| {
            let rows = start..self.len.min(start + BATCH_ROWS);
            let spelled: Vec<_> =
                self.columns.iter().map(|column| column.spell(rows.clone())).collect();
            let (mut part, mut cells) = (T::default(), Vec::new());
            for row in rows {
                cells.clear();
                cells.extend(self.columns.iter().zip(&spelled).map(|(column, texts)| Cell {
                    bytes: texts.get(row - start).as_bytes(),
                    form: column.form(row),
                }));
                each(&mut part, &cells)
                    .map_err(|error| Error::new(format!("at position {row}, {error}")))?;
            }
            Ok(part)
        };
        let starts = (0..self.len).into_par_iter().step_by(BATCH_ROWS);
        let (parts, mut whole): (Vec<Result<T>>, _) = (starts.map(read).collect(), T::default());
        parts.into_iter().try_for_each(|part| whole.append(part?))?;
        Ok(whole)
    }
}

impl Series {
    fn len(&self) -> usize {
        match self {
            Self::Integers(values) => values.len(),
            Self::Floats(values) => values.len(),
            Self::Texts(values) => values.len(),
        }
    }

    fn spell(&self, rows: Range<usize>) -> Texts {
        let mut texts = Texts::default();
        for row in rows {
            match self {
                Self::Integers(values) => texts.push(itoa::Buffer::new().format(values[row])),
                Self::Floats(values) if values[row].is_nan() => texts.push(""),
                // A column of ids turns to floats once a value is missing.
                Self::Floats(values) => {
                    texts.push(zmij::Buffer::new().format(values[row]).trim_end_matches(".0"));
                }
                Self::Texts(values) => texts.push(values.get(row)),
            }
        }
        texts
    }

    fn form(&self, row: usize) -> Form {
        match self {
            Self::Integers(values) => values[row].try_into().map_or(Form::Literal, Form::Whole),
            _ => Form::Literal,
        }
    }
}
