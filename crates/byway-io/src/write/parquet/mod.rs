//! Parquet, with the columns of the CSV and the summary as metadata. Rows that have places make it
//! GeoParquet.

mod column;
mod values;

use std::sync::Arc;

use ::parquet::basic::{Compression, Encoding, Type as Physical};
use ::parquet::file::metadata::KeyValue;
use ::parquet::file::properties::{EnabledStatistics, WriterProperties};
use ::parquet::file::writer::SerializedFileWriter;
use ::parquet::schema::types::{SchemaDescriptor, Type, TypePtr};
use byway_model::Result;
use byway_model::table::{More, Sheet, Table};
use column::Content;
use rayon::prelude::*;
use serde_json::{Value as Json, json};

use self::values::failed;
use super::{Map, json, kind::Kind, rows, rows::Out};
use crate::crs::to_projjson;

const GROUP_ROWS: usize = 1 << 17;

/// Writes the whole answer.
pub fn write(table: &Table, more: More, out: Out) -> Result<()> {
    let mut more = more.peekable();
    let (sheet, is_whole) = (Sheet::flat(table), more.peek().is_none());
    let columns = contents(&sheet);
    let kinds: Vec<_> = columns.iter().map(|column| column.kind(is_whole)).collect();
    let types = columns.iter().zip(&kinds).map(|(column, kind)| column.declare(*kind));
    let schema = Type::group_type_builder("schema")
        .with_fields(types.map(|one| one.map_err(failed)).collect::<Result<_>>()?);
    let schema = Arc::new(schema.build().map_err(failed)?);
    let mut file = SerializedFileWriter::new(out, schema.clone(), properties(table, schema))
        .map_err(failed)?;
    rows::each_table(table, &mut more, |table, _| append(&Sheet::flat(table), &kinds, &mut file))?;
    file.close().map_err(failed)?;
    Ok(())
}

fn properties(table: &Table, schema: TypePtr) -> Arc<WriterProperties> {
    let summary = String::from_utf8(json::summary(table)).expect("JSON is text");
    let geo = Map::of_placed(table).map(|map| KeyValue::new("geo".into(), geo(&map).to_string()));
    let metadata = [KeyValue::new("summary".into(), summary)].into_iter().chain(geo);
    let mut properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_dictionary_enabled(false)
        .set_statistics_enabled(EnabledStatistics::None)
        .set_key_value_metadata(Some(metadata.collect()));
    // Differences take half the time of compressing whole integers, and less room.
    for column in SchemaDescriptor::new(schema).columns() {
        if column.physical_type() == Physical::INT64 {
            properties = properties
                .set_column_encoding(column.path().clone(), Encoding::DELTA_BINARY_PACKED);
        }
    }
    Arc::new(properties.build())
}

/// GeoParquet's account of the geometry. A `crs` of null is unknown.
fn geo(map: &Map) -> Json {
    let mut column =
        json!({ "encoding": "WKB", "geometry_types": [map.kind().map(|kind| kind.to_string())] });
    match map.crs() {
        Some(crs) => column["crs"] = to_projjson(&crs).unwrap_or_else(|| crs.definition().into()),
        None => column["crs"] = Json::Null,
    }
    json!({ "version": "1.0.0", "primary_column": "geometry", "columns": { "geometry": column } })
}

fn contents<'a>(sheet: &'a Sheet) -> Vec<Content<'a>> {
    let geometries = Map::of_placed(sheet.table).map(Content::Geometries);
    sheet.columns.iter().map(Content::Field).chain(geometries).collect()
}

/// Encodes the columns of several row groups at once, and adds them to the file in order.
fn append(sheet: &Sheet, kinds: &[Kind], file: &mut SerializedFileWriter<Out>) -> Result<()> {
    let (columns, schema, properties) =
        (contents(sheet), file.schema_descr().clone(), file.properties().clone());
    let encode_group = |&first: &usize| -> Result<Vec<_>> {
        let encode = |(index, column)| {
            let rows = first..sheet.len.min(first + GROUP_ROWS);
            column::encode(column, kinds[index], rows, schema.column(index), properties.clone())
        };
        columns.par_iter().enumerate().map(encode).collect()
    };
    let starts: Vec<_> = (0..sheet.len).step_by(GROUP_ROWS).collect();
    for wave in starts.chunks(rayon::current_num_threads() * 2) {
        for chunks in wave.par_iter().map(encode_group).collect::<Result<Vec<_>>>()? {
            let mut group = file.next_row_group().map_err(failed)?;
            for (bytes, account) in chunks {
                group.append_column(&bytes, account).map_err(failed)?;
            }
            group.close().map_err(failed)?;
        }
    }
    Ok(())
}
