//! The type and the bytes of one Parquet column.

use std::{ops::Range, sync::Arc};

use ::parquet::{
    basic::{LogicalType, Repetition, Type as Physical},
    column::writer::{ColumnCloseResult, get_column_writer},
    file::{
        properties::WriterPropertiesPtr,
        writer::{SerializedPageWriter, TrackedWrite},
    },
    schema::types::{ColumnDescPtr, Type, TypePtr},
};
use bytes::Bytes;
use rayon::prelude::*;

use super::values::{put_field, put_lines};
use crate::{
    Result,
    model::{Amounts, Decimal, Id},
    write::{
        cell::{Cell, Names, Number},
        shapes::Shapes,
        sheet::{Field, Source},
    },
};

/// Few enough that their values stay in the cache.
const BATCH_ROWS: usize = 4096;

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
    IntegerList,
    TextList,
}

impl Kind {
    /// `is_whole` says that no further rows will come, so that these ones may decide.
    pub(super) fn of(content: &Content, is_whole: bool) -> Self {
        let Content::Field(field) = content else { return Self::Text };
        let float = |cost: Decimal| Decimal::from_f64(cost.to_f64()) == Some(cost);
        let integer = |number: Number| number.integer().is_some();
        match field.source {
            Source::Flags(_) | Source::Figure(Cell::Flag(_)) => Self::Flag,
            Source::Counts(_) | Source::Figure(Cell::Word(Id::Integer(_))) => Self::Integer,
            Source::Amounts(all) if is_whole && every(all, |c| c.is_none_or(integer)) => {
                Self::Integer
            }
            Source::Amounts(_) | Source::Figure(Cell::Unreachable) => Self::Float,
            // A network must read back exactly, as text if no type of number will do.
            Source::LinkCosts(all) if every(all, |c| c.is_some_and(integer)) => Self::Integer,
            Source::LinkCosts(all) if every(all, |c| c.map(Number::decimal).is_none_or(float)) => {
                Self::Float
            }
            Source::Figure(Cell::Number(number)) if integer(number) => Self::Integer,
            Source::Figure(Cell::Number(_)) => Self::Float,
            Source::Named(Names::Ids(ids), _) if ids.are_integers() => Self::Integer,
            Source::Routes(Names::Ids(ids), _) if ids.are_integers() => Self::IntegerList,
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

        Ok(match self {
            Self::Flag => scalar(name, Physical::BOOLEAN, None),
            Self::Integer => scalar(name, Physical::INT64, None),
            Self::Float => scalar(name, Physical::DOUBLE, None),
            Self::Text => scalar(name, Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Self::IntegerList | Self::TextList => {
                let item = if let Self::TextList = self { Self::Text } else { Self::Integer };
                let items = group("list", Repetition::REPEATED, None, item.declare("element")?)?;
                group(name, Repetition::REQUIRED, Some(LogicalType::List), items)
            }
        }?)
    }
}

fn every(amounts: &Amounts, test: impl Fn(Option<Number>) -> bool + Sync) -> bool {
    (0..amounts.len())
        .into_par_iter()
        .with_min_len(1 << 16)
        .all(|row| test(Number::of(amounts, row)))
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
    for first in rows.clone().step_by(BATCH_ROWS) {
        let batch = first..rows.end.min(first + BATCH_ROWS);
        match content {
            Content::Field(field) => put_field(field, batch, kind, &mut writer),
            Content::Lines(shapes, links) => put_lines(*shapes, &links[batch], &mut writer),
        }?;
    }
    let account = writer.close()?;
    Ok((sink.into_inner()?.into(), account))
}
