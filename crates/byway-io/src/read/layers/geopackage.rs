//! GeoPackage: an SQLite database with a table for each layer.

use std::{fs, io, io::Read, path::Path};

use byway_model::{Error, Result, Setting};
use rusqlite::{
    Connection, OpenFlags, OptionalExtension, config::DbConfig, limits::Limit, types::ValueRef,
};

use super::choose;
use crate::read::field::{Field, Form};
use crate::read::table::{GEOMETRY, Layer, Purpose};
use crate::read::{ReadOptions, open::Input};
use crate::well_known::Kind;

/// The most bytes in one value.
const LARGEST_VALUE: i32 = 1 << 28;

/// A table, and what is declared of its geometry.
struct Table {
    name: String,
    column: Option<String>,
    kind: Option<Kind>,
    system: Option<i64>,
}

pub(in crate::read) fn read(
    mut input: Input,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<Layer> {
    // SQLite needs a plain file, which a pipe or a compressed one is not.
    let copy;
    let path = match input.path.filter(|path| is_plain(path)) {
        Some(path) => path,
        None => {
            copy = tempfile::NamedTempFile::new()?;
            io::copy(&mut input.source, &mut copy.as_file())?;
            copy.path()
        }
    };
    let database = open(path).map_err(damaged)?;
    let tables = tables(&database).map_err(damaged)?;
    let those = |test: &dyn Fn(&Table) -> bool| {
        Vec::from_iter((0..tables.len()).filter(|&i| test(&tables[i])))
    };
    let fits = |table: &Table| table.kind.is_none_or(|kind| purpose.shapes.contains(&kind));
    let choices = [
        those(&|table| table.column.is_some() && !purpose.shapes.is_empty() && fits(table)),
        those(&|table| table.column.is_none()),
        those(&|_| true),
    ];
    let likely = choices.into_iter().find(|some| !some.is_empty()).unwrap_or_default();
    let names: Vec<_> = tables.iter().map(|table| table.name.clone()).collect();
    let chosen = choose(&names, &likely, Setting::Layer, purpose, options)?;
    layer(&database, &tables[chosen], purpose).map_err(damaged)
}

fn is_plain(path: &Path) -> bool {
    let mut head = [0; 6];
    path.is_file()
        && path.to_str().is_some()
        && fs::File::open(path).and_then(|mut file| file.read_exact(&mut head)).is_ok()
        && head == *b"SQLite"
}

fn open(path: &Path) -> rusqlite::Result<Connection> {
    // Unless another program has changes in a log, opening must leave no files beside it.
    let has_log = Path::new(&format!("{}-wal", path.display())).exists();
    let escaped =
        path.to_string_lossy().replace('%', "%25").replace('?', "%3f").replace('#', "%23");
    let address = format!("file:{}?immutable={}", escaped.replace("//", "/"), u8::from(!has_log));
    let database = Connection::open_with_flags(
        address,
        OpenFlags::SQLITE_OPEN_READ_ONLY | OpenFlags::SQLITE_OPEN_URI,
    )?;
    // A view is a program, which need never end.
    database.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_VIEW, false)?;
    database.set_limit(Limit::SQLITE_LIMIT_LENGTH, LARGEST_VALUE)?;
    Ok(database)
}

fn tables(database: &Connection) -> rusqlite::Result<Vec<Table>> {
    let geometry = |name: &str| {
        let query = "SELECT column_name, geometry_type_name, srs_id FROM gpkg_geometry_columns WHERE table_name = ?";
        database.query_row(query, [name], |row| <(String, String, i64)>::try_from(row))
    };
    let query = "SELECT table_name, data_type FROM gpkg_contents \
        WHERE data_type IN ('features', 'attributes') AND table_name != 'layer_styles' ORDER BY 1";
    let table = |row: &rusqlite::Row| {
        let (name, kind): (String, String) = row.try_into()?;
        Ok(match (kind == "features").then(|| geometry(&name)).transpose()? {
            Some((column, kind, system)) => {
                Table { name, column: Some(column), kind: Kind::named(&kind), system: Some(system) }
            }
            None => Table { name, column: None, kind: None, system: None },
        })
    };
    database.prepare(query)?.query_map([], table)?.collect()
}

fn layer(database: &Connection, table: &Table, purpose: &Purpose) -> rusqlite::Result<Layer> {
    let mut statement =
        database.prepare("SELECT name, upper(type), pk FROM pragma_table_info(?)")?;
    let columns =
        statement.query_map([&table.name], |row| <(String, String, bool)>::try_from(row))?;
    let mut columns = columns.collect::<rusqlite::Result<Vec<_>>>()?;
    // The key only numbers the rows of a network that `links` saved.
    if ["link", "directed"].iter().all(|name| columns.iter().any(|column| column.0 == *name)) {
        columns.retain(|column| !column.2);
    }
    let quoted = |name: &str| format!("\"{}\"", name.replace('"', "\"\""));
    let list: Vec<_> = columns.iter().map(|column| quoted(&column.0)).collect();
    let mut statement =
        database.prepare(&format!("SELECT {} FROM {}", list.join(","), quoted(&table.name)))?;
    let geometry = columns.iter().position(|column| Some(&column.0) == table.column.as_ref());

    let crs = table.system.map(|system| crs(database, system)).transpose()?.flatten();
    let (mut layer, mut rows) =
        (Layer { crs, name: Some(table.name.clone()), ..Layer::default() }, statement.query([])?);
    while let Some(row) = rows.next()? {
        let shape = match geometry.map(|column| row.get_ref(column)).transpose()? {
            Some(ValueRef::Blob(bytes)) => Field { bytes: without_header(bytes), form: Form::Wkb },
            _ => Field::default(),
        };
        // A layer may mix its kinds.
        let kind = table.kind.is_none().then(|| shape.geometry().ok()?.kinds().next()).flatten();
        if kind.is_some_and(|kind| !purpose.shapes.is_empty() && !purpose.shapes.contains(&kind)) {
            continue;
        }
        for (index, (name, kind, _)) in columns.iter().enumerate() {
            let (name, field) = match (row.get_ref(index)?, kind.as_str()) {
                _ if Some(index) == geometry => (GEOMETRY, shape),
                (ValueRef::Integer(flag), "BOOLEAN") => (&**name, Form::Flag(flag != 0).into()),
                (ValueRef::Integer(value), _) => (&**name, Form::Integer(value).into()),
                // Only its digits tell that the 32-bit float nearest to 0.1 means 0.1.
                (ValueRef::Real(value), "FLOAT") if f64::from(value as f32) == value => (
                    &**name,
                    Form::Float((value as f32).to_string().parse().unwrap_or(value)).into(),
                ),
                (ValueRef::Real(value), _) => (&**name, Form::Float(value).into()),
                (ValueRef::Text(bytes), _) => (&**name, Field { bytes, form: Form::Literal }),
                (ValueRef::Null | ValueRef::Blob(_), _) => (&**name, Field::default()),
            };
            layer.records.set_field(name, field);
        }
        layer.records.end_row(None);
    }
    Ok(layer)
}

fn crs(database: &Connection, system: i64) -> rusqlite::Result<Option<String>> {
    let query = "SELECT upper(organization), organization_coordsys_id, definition FROM gpkg_spatial_ref_sys WHERE srs_id = ?";
    let found = database
        .query_row(query, [system], |row| <(String, i64, String)>::try_from(row))
        .optional()?;
    // GDAL saves a layer that has no system under 0 or 99999, which thus say nothing.
    Ok(found.and_then(|(organization, code, definition)| match system {
        -1 => Some("plane".into()),
        0 | 99_999 => None,
        _ if definition.contains('[') && (organization != "EPSG" || !is_listed(code)) => {
            Some(definition)
        }
        _ => (organization == "EPSG").then(|| format!("EPSG:{code}")),
    }))
}

fn is_listed(code: i64) -> bool {
    code.try_into().ok().and_then(byway_model::geometry::Crs::of_code).is_some()
}

/// The well-known binary behind the header and its envelope.
fn without_header(bytes: &[u8]) -> &[u8] {
    let envelope =
        bytes.get(3).and_then(|flags| [0, 32, 48, 48, 64].get(usize::from(flags >> 1 & 7)));
    envelope.and_then(|len| bytes.get(8 + len..)).unwrap_or_default()
}

fn damaged(cause: rusqlite::Error) -> Error {
    let cause = crate::read::excerpt(&cause.to_string());
    Error::new(format!(
        "this is no GeoPackage of plain tables, or it is cut short or damaged ({cause})"
    ))
}
