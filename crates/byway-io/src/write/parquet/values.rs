//! The cells of a column as Parquet's values.

use std::ops::Range;

use ::parquet::column::writer::{ColumnWriter, get_typed_column_writer_mut};
use ::parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use ::parquet::errors::ParquetError;
use bytes::Bytes;
use byway_model::table::{Cell, SheetColumn, push_word};
use byway_model::{Error, Id, Result};

use crate::write::{Map, kind::Kind};

/// Parquet's definition levels.
const ABSENT: i16 = 0;
const PRESENT: i16 = 1;
const PRESENT_IN_LIST: i16 = 2;

/// Some values, and the levels that place them in rows.
struct Batch<T> {
    values: Vec<T>,
    depths: Vec<i16>,
    /// For a column of lists, whether each entry continues a row.
    continues: Vec<i16>,
}

pub(super) fn put_field(
    field: &SheetColumn,
    rows: Range<usize>,
    kind: Kind,
    writer: &mut ColumnWriter,
) -> Result<()> {
    let is_list = matches!(kind, Kind::IntegerList | Kind::TextList);
    let mut text = Vec::new();
    match kind {
        Kind::Flag => {
            let flag = |cell| Some(matches!(cell, Cell::Flag(true)));
            Batch::of(field, rows, is_list, flag)?.put::<BoolType>(writer)
        }
        Kind::Integer | Kind::IntegerList => {
            Batch::of(field, rows, is_list, integer)?.put::<Int64Type>(writer)
        }
        Kind::Float => {
            let float =
                |cell: Cell| Some(cell.number().map_or(f64::INFINITY, |number| number.to_f64()));
            Batch::of(field, rows, is_list, float)?.put::<DoubleType>(writer)
        }
        Kind::Text | Kind::TextList => {
            let spans = Batch::of(field, rows, is_list, |cell| Some(spell(cell, &mut text)))?;
            spans.put_text(text, writer)
        }
    }
}

pub(super) fn put_geometries(
    map: &Map,
    rows: Range<usize>,
    writer: &mut ColumnWriter,
) -> Result<()> {
    let (mut spans, mut text) = (Batch::with_capacity(rows.len()), Vec::new());
    for row in rows {
        let (start, is_placed) = (text.len(), map.push_wkb(row, &mut text));
        spans.depths.push(if is_placed { PRESENT } else { ABSENT });
        spans.values.extend(is_placed.then_some(start..text.len()));
    }
    spans.put_text(text, writer)
}

#[inline(always)]
fn integer(cell: Cell) -> Option<i64> {
    match cell {
        Cell::Word(Id::Integer(id)) => Some(id),
        Cell::Number(number) => number.integer(),
        _ => None,
    }
}

/// Appends `cell` to `text`, and returns where it is.
fn spell(cell: Cell, text: &mut Vec<u8>) -> Range<usize> {
    let start = text.len();
    match cell {
        Cell::Word(word) => push_word(word, text, |word, text| text.extend(word.bytes())),
        Cell::Number(number) => number.push(text),
        _ => text.extend(b"inf"),
    }
    start..text.len()
}

impl<T> Batch<T> {
    fn with_capacity(rows: usize) -> Self {
        Self {
            values: Vec::with_capacity(rows),
            depths: Vec::with_capacity(rows),
            continues: Vec::new(),
        }
    }

    fn of<'a>(
        field: &SheetColumn<'a>,
        rows: Range<usize>,
        is_list: bool,
        mut convert: impl FnMut(Cell<'a>) -> Option<T>,
    ) -> Result<Self> {
        let misfit =
            || Error::new("a count is too large for Parquet's integers; write CSV or JSON");
        let mut batch = Self::with_capacity(rows.len());
        for row in rows {
            match field.cell(row) {
                Cell::Blank | Cell::Unreachable | Cell::Word(Id::Text("")) | Cell::Route(_, []) => {
                    batch.depths.push(ABSENT)
                }
                Cell::Route(names, route) => {
                    batch.values.extend(
                        route.iter().filter_map(|&index| convert(Cell::Word(names.get(index)))),
                    );
                    batch.depths.extend(route.iter().map(|_| PRESENT_IN_LIST));
                }
                cell => {
                    batch.values.push(convert(cell).ok_or_else(misfit)?);
                    batch.depths.push(PRESENT);
                }
            }
            if is_list {
                batch.continues.push(0);
                batch.continues.resize(batch.depths.len(), 1);
            }
        }
        Ok(batch)
    }

    fn put<D: DataType<T = T>>(self, writer: &mut ColumnWriter) -> Result<()> {
        let continues = Some(&self.continues[..]).filter(|continues| !continues.is_empty());
        let writer = get_typed_column_writer_mut::<D>(writer);
        writer.write_batch(&self.values, Some(&self.depths), continues).map_err(failed)?;
        Ok(())
    }
}

impl Batch<Range<usize>> {
    /// Writes the strings that these spans of `text` hold.
    fn put_text(self, text: Vec<u8>, writer: &mut ColumnWriter) -> Result<()> {
        let text = Bytes::from(text);
        let values: Vec<ByteArray> =
            self.values.into_iter().map(|span| text.slice(span).into()).collect();
        Batch { values, depths: self.depths, continues: self.continues }
            .put::<ByteArrayType>(writer)
    }
}

pub(super) fn failed(error: ParquetError) -> Error {
    match error {
        ParquetError::External(cause) => {
            cause.downcast::<std::io::Error>().map_or_else(Error::new, |cause| Error::from(*cause))
        }
        other => Error::new(other),
    }
}
