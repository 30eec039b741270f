//! The type and the bytes of one Parquet column.

use std::{ops::Range, sync::Arc};

use ::parquet::basic::{LogicalType, Repetition, Type as Physical};
use ::parquet::column::writer::{ColumnCloseResult, get_column_writer};
use ::parquet::file::properties::WriterPropertiesPtr;
use ::parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use ::parquet::schema::types::{ColumnDescPtr, Type, TypePtr};
use bytes::Bytes;
use byway_model::{Result, table::SheetColumn};

use super::values::{failed, put_field, put_geometries};
use crate::write::{Map, kind::Kind};

/// Few enough that their values stay in the cache.
const BATCH_ROWS: usize = 4096;

pub(super) enum Content<'a> {
    Field(&'a SheetColumn<'a>),
    /// The well-known binary of each row.
    Geometries(Map<'a>),
}

impl Content<'_> {
    pub(super) fn kind(&self, is_whole: bool) -> Kind {
        if let Self::Field(field) = self { Kind::of(field, is_whole) } else { Kind::Text }
    }

    pub(super) fn declare(&self, kind: Kind) -> ::parquet::errors::Result<TypePtr> {
        match self {
            Self::Field(field) => kind.declare(&field.name),
            Self::Geometries(_) => {
                Type::primitive_type_builder("geometry", Physical::BYTE_ARRAY).build().map(Arc::new)
            }
        }
    }
}

impl Kind {
    fn declare(self, name: &str) -> ::parquet::errors::Result<TypePtr> {
        let scalar = |name, physical, logical| {
            let builder = Type::primitive_type_builder(name, physical);
            builder.with_logical_type(logical).build().map(Arc::new)
        };
        let group = |name, repetition, logical, member| {
            let builder = Type::group_type_builder(name).with_repetition(repetition);
            builder.with_logical_type(logical).with_fields(vec![member]).build().map(Arc::new)
        };

        match self {
            Self::Flag => scalar(name, Physical::BOOLEAN, None),
            Self::Integer => scalar(name, Physical::INT64, None),
            Self::Float => scalar(name, Physical::DOUBLE, None),
            Self::Text => scalar(name, Physical::BYTE_ARRAY, Some(LogicalType::String)),
            Self::IntegerList | Self::TextList => {
                let item = if let Self::TextList = self { Self::Text } else { Self::Integer };
                let items = group("list", Repetition::REPEATED, None, item.declare("element")?)?;
                group(name, Repetition::REQUIRED, Some(LogicalType::List), items)
            }
        }
    }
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
            Content::Geometries(map) => put_geometries(map, batch, &mut writer),
        }?;
    }
    let account = writer.close().map_err(failed)?;
    Ok((sink.into_inner().map_err(failed)?.into(), account))
}
