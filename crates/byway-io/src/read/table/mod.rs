//! Tables as people save them, in text or in Parquet.

mod batches;
mod counted;
mod frame;
mod header;
mod layout;
mod links;
mod matrix;
#[cfg(feature = "parquet")]
mod parquet;
mod sample;
mod sniff;
mod text;

pub use self::frame::{Frame, Series};
pub(super) use self::links::read_links;
use byway_model::{Error, Result, error};

use self::batches::{Batches, Visit};
use self::sample::{Row, holds_numbers};
use super::text::{Dialect, Part, Rows, Text};
use super::{InputFormat, ReadOptions, columns::Columns, field::Field, names, number::Notation};
use super::{geojson, layers, open::Input, records::Records};
use crate::well_known::Kind;

const SAMPLE_ROWS: usize = 500;
/// What the geometry of a [`Layer`] is called among its columns. No file has such a name.
pub(super) const GEOMETRY: &str = "(geometry)";

/// What a table is wanted for, which tells its header, sheet and layer from others.
pub(super) struct Purpose<'a> {
    /// A row that holds one of these names is the header.
    pub(super) headings: &'a [&'a str],
    /// What its sheet or layer may be called.
    pub(super) titles: &'a [&'a str],
    /// The kinds of geometry that are of use.
    pub(super) shapes: &'a [Kind],
}

impl Purpose<'_> {
    pub(super) fn is_network(&self) -> bool {
        self.shapes == [Kind::LineString]
    }
}

/// The features of a GIS file.
#[derive(Default)]
pub(super) struct Layer {
    pub(super) name: Option<String>,
    pub(super) records: Records,
    pub(super) crs: Option<String>,
    pub(super) may_be_degrees: bool,
    pub(super) credits_openstreetmap: bool,
}

/// A table whose columns are known, and whose rows are still to be read.
pub(super) struct TableReader<'a> {
    pub(super) columns: Columns,
    pub(super) has_header: bool,
    /// The first rows below the header.
    pub(super) sample: Vec<Row>,
    /// The coordinate system of its geometry, as the file declares it.
    pub(super) crs: Option<String>,
    /// Whether the format has degrees by default, and every coordinate could be in them.
    pub(super) may_be_degrees: bool,
    pub(super) credits_openstreetmap: bool,
    /// Whether it is a `sheet` or a `layer` of its file, and which.
    part: Option<(&'static str, String)>,
    /// The comment lines above the first row, without their marks.
    comments: Vec<String>,
    body: Body<'a>,
}

enum Body<'a> {
    Text(Box<(Text<'a>, Dialect)>),
    /// Typed rows, and how many of their batches have been taken.
    Typed(Box<dyn Batches>, usize),
}

impl<'a> TableReader<'a> {
    pub(super) fn open(input: Input<'a>, purpose: &Purpose, options: &ReadOptions) -> Result<Self> {
        let (input, sheet) = input.or_sheet(purpose, options)?;
        let layer = match input.format {
            None | Some(InputFormat::Table | InputFormat::Counted | InputFormat::Matrix) => {
                let mut text = Text::new(input.source, options)?;
                let dialect = sniff::dialect(&mut text, options)?;
                let table = Self::of_text(text, dialect, purpose.headings, options)?;
                return Ok(Self { part: sheet.map(|name| ("sheet", name)), ..table });
            }
            #[cfg(feature = "parquet")]
            Some(InputFormat::Parquet) => return parquet::open(input.source),
            Some(InputFormat::GeoJson) => geojson::read(input.source, purpose.shapes)?,
            #[cfg(feature = "geopackage")]
            Some(InputFormat::GeoPackage) => layers::geopackage::read(input, purpose, options)?,
            Some(InputFormat::Shapefile) => layers::shapefile::read(input, purpose, options)?,
            Some(format) if format.is_layer_or_table() => {
                return Err(Error::new(format!(
                    "this build lacks the feature that reads {format}"
                )));
            }
            Some(format) => {
                return Err(Error::new(format!("a table is needed, and this is a {format} file")));
            }
        };
        let columns = layer.records.columns();
        let table = Self::of_batches(columns.names.clone(), layer.records, layer.crs)?;
        let Layer { may_be_degrees, credits_openstreetmap, .. } = layer;
        let part = layer.name.map(|name| ("layer", name));
        Ok(Self { columns, may_be_degrees, credits_openstreetmap, part, ..table })
    }

    fn of_batches(
        names: Vec<String>,
        batches: impl Batches + 'static,
        crs: Option<String>,
    ) -> Result<Self> {
        let sample = batches::first_rows(&batches)?;
        let numeric = (0..names.len()).map(|column| holds_numbers(&sample, column)).collect();
        Ok(Self {
            columns: Columns { names, numeric, ..Columns::default() },
            has_header: true,
            sample,
            crs,
            may_be_degrees: false,
            credits_openstreetmap: false,
            part: None,
            comments: Vec::new(),
            body: Body::Typed(Box::new(batches), 0),
        })
    }

    /// Whether its values have types, so that text which spells a number is still text.
    pub(super) fn is_typed(&self) -> bool {
        matches!(self.body, Body::Typed(..))
    }

    /// The column that holds geometries of one of these kinds.
    pub(super) fn geometry(&self, kinds: &[Kind]) -> Option<usize> {
        let holds_them = |&column: &usize| {
            let cells = self.sample.iter().map(|row| row.get(column));
            let mut found = cells.filter_map(Kind::of_wkt);
            found.any(|kind| kinds.contains(&kind))
        };
        let is_blank = |&column: &usize| self.sample.iter().all(|row| row.get(column).is_empty());
        let declared = self.columns.names.iter().position(|name| name == GEOMETRY);
        let declared = declared.filter(|column| holds_them(column) || is_blank(column));
        declared.or_else(|| (0..self.columns.names.len()).find(holds_them))
    }

    /// The columns in which each row starts and ends. Those in `other_uses` cannot be guessed.
    pub(super) fn ends(
        &self,
        other_uses: &[usize],
        options: &ReadOptions,
    ) -> Result<Option<[usize; 2]>> {
        let all = 0..self.columns.names.len();
        if all.len() < 2 {
            return Err(error!(
                "the rows have only one column: name what separates the columns with {}",
                Delimiter
            ));
        } else if let Some(ends) = self.columns.ends(options)? {
            return Ok(Some(ends));
        } else if !self.has_header {
            return Ok(Some([0, 1]));
        }
        let name = |column: &usize| self.columns.names[*column].as_str();
        let mut free: Vec<_> =
            all.filter(|i| !other_uses.contains(i) && !names::is_cost(name(i))).collect();
        if free.len() > 2 {
            free.retain(|column| !names::is_id(name(column)));
        }
        if free.len() > 2 || self.columns.link_id().is_some() {
            free.retain(|column| !names::is_description(name(column)));
        }
        // A street's name and its speed are two such columns, but never share a value.
        let values = |column: usize| self.sample.iter().map(move |row| row.get(column));
        let could_be_ends = |&[first, second]: &[usize; 2]| {
            ![first, second].iter().any(|column| names::is_attribute(name(column)))
                || values(first).any(|id| values(second).any(|other| other == id))
        };
        Ok(free.try_into().ok().filter(could_be_ends))
    }

    /// How the numbers in these columns are written.
    pub(super) fn notation(&self, columns: &[usize], options: &ReadOptions) -> Result<Notation> {
        let values =
            self.sample.iter().flat_map(|row| columns.iter().map(|&column| row.get(column)));
        Notation::of(options.decimal, values)
    }

    /// Calls `each` on every row, which has a cell for each column, and merges the results in order.
    pub(super) fn fold<T: Part>(
        self,
        each: impl Fn(&mut T, &[Field]) -> Result<()> + Sync,
    ) -> Result<T> {
        self.fold_with(|_, _| {}, each)
    }

    /// As [`TableReader::fold`], with a `shortcut` for [`Text::fold_with`].
    fn fold_with<T: Part>(
        self,
        shortcut: impl Fn(&mut T, &mut Rows) + Sync,
        each: impl Fn(&mut T, &[Field]) -> Result<()> + Sync,
    ) -> Result<T> {
        let width = self.columns.names.len();
        match self.body {
            Body::Text(body) => {
                body.0.fold_with(&body.1, shortcut, |part, row| each(part, cells_of(row, width)?))
            }
            Body::Typed(batches, _) => batches::fold(&*batches, 0..batches.count(), each),
        }
    }

    /// Calls `visit` on up to `limit` of the first rows, which can still be read afterwards.
    fn preview(&self, mut limit: usize, visit: Visit) -> Result<()> {
        let Body::Typed(batches, _) = &self.body else {
            return self.sample.iter().take(limit).try_for_each(|row| {
                visit(&Vec::from_iter((0..self.columns.names.len()).map(|i| row.get(i).into())))
            });
        };
        for batch in 0..batches.count() {
            batches.each_row(batch, limit, &mut |row| {
                limit -= 1;
                visit(row)
            })?;
        }
        Ok(())
    }

    /// As [`TableReader::fold`] for the next few thousand rows, if any are left.
    pub(super) fn next_part<T: Part>(
        &mut self,
        each: impl Fn(&mut T, &[Field]) -> Result<()> + Sync,
    ) -> Result<Option<T>> {
        let width = self.columns.names.len();
        match &mut self.body {
            Body::Text(body) => {
                body.0.next_part(&body.1, |part, row| each(part, cells_of(row, width)?))
            }
            Body::Typed(batches, taken) if *taken < batches.count() => {
                *taken += 1;
                batches::fold(&**batches, *taken - 1..*taken, each).map(Some)
            }
            Body::Typed(..) => Ok(None),
        }
    }
}

#[inline(always)]
fn cells_of<'a, 'b>(row: &'b Rows<'a>, width: usize) -> Result<&'b [Field<'a>]> {
    let cells = row.cells();
    match cells.get(width..) {
        Some(extra) if extra.iter().all(Field::is_blank) => Ok(cells),
        _ => Err(ragged(cells.len(), width)),
    }
}

/// The error for a row of `found` cells in a table of `width` columns.
#[cold]
pub(super) fn ragged(found: usize, width: usize) -> Error {
    let hint = if found > width {
        "quote any value that holds the delimiter"
    } else {
        "a value is missing, or the file is cut short"
    };
    let cells = if found == 1 { "cell" } else { "cells" };
    Error::new(format!("the row has {found} {cells}, and the table {width} columns: {hint}"))
}
