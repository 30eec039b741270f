//! The type and the bytes of one Parquet column.

use std::{ops::Range, sync::Arc};

use ::parquet::{
    basic::{LogicalType, Repetition, Type as Physical},
    column::writer::{
        ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer_mut,
    },
    data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type},
    file::{
        properties::WriterPropertiesPtr,
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::{ColumnDescPtr, Type, TypePtr},
};
use bytes::Bytes;
use rayon::prelude::*;

use crate::{
    Error, Result,
    geometry::WktLine,
    model::{Amounts, Decimal, Id},
    write::{
        cell::{Cell, push_shown, push_word},
        shapes::Shapes,
        sheet::{Field, Source},
    },
};

pub(super) enum Content<'a> {
    Field(&'a Field<'a>),
    /// The well-known text of these links.
    Lines(Shapes<'a>, &'a [u32]),
}

impl Content<'_> {
    pub(super) fn name(&self) -> &str {
        match self {
            Self::Field(field) => &field.name,
            Self::Lines(..) => "geometry",
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Kind {
    Flag,
    Integer,
    Float,
    Text,
    TextList,
}

impl Kind {
    /// `is_whole` says that no further rows will come, so that these ones may decide.
    pub(super) fn of(content: &Content, is_whole: bool) -> Self {
        let Content::Field(field) = content else { return Self::Text };
        let integer = |cost: Decimal| as_integer(cost).is_some();
        let float = |cost: Decimal| Decimal::from_f64(cost.to_f64()) == Some(cost);
        match field.source {
            Source::Flags(_) | Source::Figure(Cell::Flag(_)) => Self::Flag,
            Source::Counts(_) => Self::Integer,
            Source::Amounts(all) if is_whole && every(all, |c| c.is_none_or(integer)) => {
                Self::Integer
            }
            Source::Amounts(_) | Source::Figure(Cell::Unreachable) => Self::Float,
            // A network must read back exactly, as text if no type of number will do.
            Source::LinkCosts(all) if every(all, |c| c.is_some_and(integer)) => Self::Integer,
            Source::LinkCosts(all) if every(all, |c| c.is_none_or(float)) => Self::Float,
            Source::Figure(Cell::Number(number)) if integer(number.decimal()) => Self::Integer,
            Source::Figure(Cell::Number(_)) => Self::Float,
            Source::Routes(..) => Self::TextList,
            _ => Self::Text,
        }
    }

    pub(super) fn declare(self, name: &str) -> Result<TypePtr> {
        let scalar = |name, physical, logical| {
            let builder = Type::primitive_type_builder(name, physical);
            builder.with_logical_type(logical).build().map(Arc::new)
        };
        let group = |name, repetition, logical, member| {
            let builder = Type::group_type_builder(name).with_repetition(repetition);
            builder.with_logical_type(logical).with_fields(vec![member]).build().map(Arc::new)
        };
        let text = |name| scalar(name, Physical::BYTE_ARRAY, Some(LogicalType::String));
        Ok(match self {
            Self::Flag => scalar(name, Physical::BOOLEAN, None),
            Self::Integer => scalar(name, Physical::INT64, None),
            Self::Float => scalar(name, Physical::DOUBLE, None),
            Self::Text => text(name),
            Self::TextList => {
                let items = group("list", Repetition::REPEATED, None, text("element")?)?;
                group(name, Repetition::REQUIRED, Some(LogicalType::List), items)
            }
        }?)
    }
}

fn every(amounts: &Amounts, test: impl Fn(Option<Decimal>) -> bool + Sync) -> bool {
    (0..amounts.len()).into_par_iter().all(|row| test(amounts.get(row)))
}

fn as_integer(number: Decimal) -> Option<i64> {
    number.in_units(0)?.try_into().ok()
}

/// The pages of one column in one row group.
pub(super) fn encode(
    content: &Content,
    kind: Kind,
    rows: Range<usize>,
    column: ColumnDescPtr,
    properties: WriterPropertiesPtr,
) -> Result<(Bytes, ColumnCloseResult)> {
    let mut sink = TrackedWrite::new(Vec::new());
    let pages = Box::new(SerializedPageWriter::new(&mut sink));
    let mut writer = get_column_writer(column, properties, pages);
    match content {
        Content::Field(field) => put_cells(rows.map(|row| field.cell(row)), kind, &mut writer),
        Content::Lines(shapes, links) => {
            let mut texts = Strings::default();
            for &link in &links[rows] {
                match shapes.link(link) {
                    Some(line) => texts.push(PRESENT, |out| push_shown(WktLine(&line), out)),
                    None => texts.depths.push(ABSENT),
                }
            }
            texts.put(None, &mut writer)
        }
    }?;
    let account = writer.close()?;
    Ok((sink.into_inner()?.into(), account))
}

/// Parquet's definition levels.
const ABSENT: i16 = 0;
const PRESENT: i16 = 1;
const PRESENT_IN_LIST: i16 = 2;

fn put_cells<'a>(
    cells: impl Iterator<Item = Cell<'a>>,
    kind: Kind,
    writer: &mut ColumnWriter,
) -> Result<()> {
    match kind {
        Kind::Flag => put::<BoolType>(cells, writer, |cell| Some(matches!(cell, Cell::Flag(true)))),
        Kind::Integer => put::<Int64Type>(cells, writer, |cell| as_integer(cell.number()?)),
        Kind::Float => put::<DoubleType>(cells, writer, |cell| {
            Some(cell.number().map_or(f64::INFINITY, Decimal::to_f64))
        }),
        Kind::Text => put_texts(cells, writer),
        Kind::TextList => put_lists(cells, writer),
    }
}

fn put<'a, T: DataType>(
    cells: impl Iterator<Item = Cell<'a>>,
    writer: &mut ColumnWriter,
    convert: impl Fn(Cell) -> Option<T::T>,
) -> Result<()> {
    let misfit = || Error::new("a count is too large for Parquet's integers; write CSV or JSON");
    let (mut values, mut depths) = (Vec::new(), Vec::new());
    for cell in cells {
        if matches!(cell, Cell::Unreachable) {
            depths.push(ABSENT);
        } else {
            depths.push(PRESENT);
            values.push(convert(cell).ok_or_else(misfit)?);
        }
    }
    get_typed_column_writer_mut::<T>(writer).write_batch(&values, Some(&depths), None)?;
    Ok(())
}

fn put_texts<'a>(cells: impl Iterator<Item = Cell<'a>>, writer: &mut ColumnWriter) -> Result<()> {
    let mut texts = Strings::default();
    for cell in cells {
        match cell {
            Cell::Word(word) => texts.push_word(PRESENT, word),
            Cell::Number(number) => texts.push(PRESENT, |out| number.push(out)),
            Cell::Closed => texts.push_word(PRESENT, Id::Text("inf")),
            _ => texts.depths.push(ABSENT),
        }
    }
    texts.put(None, writer)
}

fn put_lists<'a>(cells: impl Iterator<Item = Cell<'a>>, writer: &mut ColumnWriter) -> Result<()> {
    let (mut texts, mut continues) = (Strings::default(), Vec::new());
    for cell in cells {
        continues.push(0);
        match cell {
            Cell::Route(names, route @ [_, ..]) => {
                route.iter().for_each(|&index| texts.push_word(PRESENT_IN_LIST, names.get(index)));
                continues.resize(texts.depths.len(), 1);
            }
            _ => texts.depths.push(ABSENT),
        }
    }
    texts.put(Some(&continues), writer)
}

/// Strings in one allocation, with the definition level of each entry.
#[derive(Default)]
struct Strings {
    bytes: Vec<u8>,
    spans: Vec<Range<usize>>,
    depths: Vec<i16>,
}

impl Strings {
    fn push(&mut self, depth: i16, push_text: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        push_text(&mut self.bytes);
        self.spans.push(start..self.bytes.len());
        self.depths.push(depth);
    }

    fn push_word(&mut self, depth: i16, word: Id) {
        self.push(depth, |out| push_word(word, out, |text, out| out.extend(text.bytes())));
    }

    fn put(self, repetitions: Option<&[i16]>, writer: &mut ColumnWriter) -> Result<()> {
        let bytes = Bytes::from(self.bytes);
        let values: Vec<ByteArray> =
            self.spans.into_iter().map(|s| bytes.slice(s).into()).collect();
        let writer = get_typed_column_writer_mut::<ByteArrayType>(writer);
        writer.write_batch(&values, Some(&self.depths), repetitions)?;
        Ok(())
    }
}
