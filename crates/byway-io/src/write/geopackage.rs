//! A GeoPackage with one layer: the columns of the CSV, and the geometry of each row.

use std::io;

use byway_model::geometry::Crs;
use byway_model::table::{Cell, More, Sheet, Table, spaced};
use byway_model::{Error, Id, Result};
use rusqlite::{Connection, params, params_from_iter, types::Value};

use super::{Map, json, kind::Kind, rows, rows::Out};

/// The tables that the standard demands, and its systems for what is undefined.
const SCHEMA: &str = "
    PRAGMA application_id = 0x47504B47; PRAGMA user_version = 10200;
    PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;
    CREATE TABLE gpkg_spatial_ref_sys (
        srs_name TEXT NOT NULL, srs_id INTEGER NOT NULL PRIMARY KEY, organization TEXT NOT NULL,
        organization_coordsys_id INTEGER NOT NULL, definition TEXT NOT NULL, description TEXT);
    CREATE TABLE gpkg_contents (
        table_name TEXT NOT NULL PRIMARY KEY, data_type TEXT NOT NULL, identifier TEXT UNIQUE,
        description TEXT DEFAULT '',
        last_change DATETIME NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ','now')),
        min_x DOUBLE, min_y DOUBLE, max_x DOUBLE, max_y DOUBLE,
        srs_id INTEGER REFERENCES gpkg_spatial_ref_sys (srs_id));
    CREATE TABLE gpkg_geometry_columns (
        table_name TEXT NOT NULL UNIQUE REFERENCES gpkg_contents (table_name),
        column_name TEXT NOT NULL, geometry_type_name TEXT NOT NULL,
        srs_id INTEGER NOT NULL REFERENCES gpkg_spatial_ref_sys (srs_id),
        z TINYINT NOT NULL, m TINYINT NOT NULL, PRIMARY KEY (table_name, column_name));
    INSERT INTO gpkg_spatial_ref_sys VALUES
        ('Undefined Cartesian SRS', -1, 'NONE', -1, 'undefined', NULL),
        ('Undefined geographic SRS', 0, 'NONE', 0, 'undefined', NULL);";
const UNKNOWN_PLANE: i32 = -1;
/// The id for a system that has no EPSG code.
const CUSTOM: i32 = 100_000;

/// Writes the whole answer. SQLite needs a file of its own, which is then copied to `out`.
pub fn write(table: &Table, more: More, out: Out) -> Result<()> {
    let (mut more, mut draft) = (more.peekable(), tempfile::NamedTempFile::new()?);
    let (sheet, is_whole) = (Sheet::flat(table), more.peek().is_none());
    let kinds: Vec<_> = sheet.columns.iter().map(|column| Kind::of(column, is_whole)).collect();
    let database = Connection::open(draft.path()).map_err(failed)?;
    let (insert, system) = create(&database, &sheet, &kinds).map_err(failed)?;
    let mut insert = database.prepare(&insert).map_err(failed)?;
    rows::each_table(table, &mut more, |table, _| {
        let (sheet, map) = (Sheet::flat(table), Map::of_placed(table));
        (0..sheet.len).try_for_each(|row| {
            let values = sheet
                .columns
                .iter()
                .zip(&kinds)
                .map(|(column, &kind)| value(column.cell(row), kind));
            // The header has a version, flags for little-endian with no envelope, and the system.
            let blob =
                |wkb: Vec<u8>| Value::Blob([b"GP\0\x01", &system.to_le_bytes(), &*wkb].concat());
            let geometry = map.as_ref().map(|map| map.wkb(row).map_or(Value::Null, blob));
            insert
                .execute(params_from_iter([Value::Null].into_iter().chain(values).chain(geometry)))
                .map(drop)
                .map_err(failed)
        })
    })?;
    database.execute_batch("COMMIT").map_err(failed)?;
    io::copy(draft.as_file_mut(), out)?;
    Ok(())
}

/// Declares the layer. Returns the statement that adds a row, and the id of the coordinate system.
fn create(database: &Connection, sheet: &Sheet, kinds: &[Kind]) -> rusqlite::Result<(String, i32)> {
    database.execute_batch(SCHEMA)?;
    let (table, map) = (sheet.table, Map::of_placed(sheet.table));
    let mut system = UNKNOWN_PLANE;
    for crs in map.as_ref().and_then(Map::crs).into_iter().flat_map(|crs| [Crs::degrees(), crs]) {
        system = crs.epsg.map_or(CUSTOM, |code| code as i32);
        let (organization, definition) =
            (crs.epsg.map_or("NONE", |_| "EPSG"), crs.wkt.or(crs.projjson));
        let row = params![crs.name, system, organization, definition];
        database.execute(
            "INSERT OR IGNORE INTO gpkg_spatial_ref_sys VALUES (?1, ?2, ?3, ?2, ?4, NULL)",
            row,
        )?;
    }
    // A fixed time of change gives the same bytes for the same answer.
    let layer = table.about.title.to_lowercase().replace(|code: char| !code.is_alphanumeric(), "_");
    let (summary, contents) =
        (json::summary(table), map.as_ref().map_or("attributes", |_| "features"));
    database.execute(
        "INSERT INTO gpkg_contents (table_name, data_type, identifier, description, last_change, srs_id) \
         VALUES (?1, ?2, ?1, ?3, '1970-01-01T00:00:00.000Z', ?4)",
        params![layer, contents, String::from_utf8_lossy(&summary), system],
    )?;

    let mut key = String::from("fid");
    while sheet.columns.iter().any(|column| column.name.eq_ignore_ascii_case(&key)) {
        key.push('_');
    }
    let mut columns = vec![format!("{key} INTEGER PRIMARY KEY")];
    for (column, kind) in sheet.columns.iter().zip(kinds) {
        let kind = match kind {
            Kind::Flag => "BOOLEAN",
            Kind::Integer => "INTEGER",
            Kind::Float => "REAL",
            Kind::Text | Kind::IntegerList | Kind::TextList => "TEXT",
        };
        columns.push(format!("\"{}\" {kind}", column.name.replace('"', "\"\"").replace('\0', "")));
    }
    if let Some(kind) = map.as_ref().and_then(Map::kind).map(|kind| kind.to_string().to_uppercase())
    {
        columns.push(format!("geometry {kind}"));
        database.execute(
            "INSERT INTO gpkg_geometry_columns VALUES (?, 'geometry', ?, ?, 0, 0)",
            params![layer, kind, system],
        )?;
    }
    database.execute(&format!("CREATE TABLE \"{layer}\" ({})", columns.join(", ")), [])?;
    Ok((format!("INSERT INTO \"{layer}\" VALUES ({})", vec!["?"; columns.len()].join(",")), system))
}

fn value(cell: Cell, kind: Kind) -> Value {
    match (cell, kind) {
        (Cell::Blank | Cell::Unreachable | Cell::Word(Id::Text("")) | Cell::Route(_, []), _) => {
            Value::Null
        }
        (Cell::Closed, Kind::Text) => Value::Text("inf".into()),
        (Cell::Closed, _) => Value::Real(f64::INFINITY),
        (Cell::Number(number), Kind::Text) => Value::Text(number.decimal().to_string()),
        (Cell::Number(number), Kind::Integer) if let Some(whole) = number.integer() => whole.into(),
        (Cell::Number(number), _) => Value::Real(number.decimal().to_f64()),
        (Cell::Flag(flag), _) => flag.into(),
        (Cell::Word(Id::Integer(id)), Kind::Integer) => id.into(),
        (Cell::Word(word), _) => Value::Text(word.to_string()),
        (Cell::Route(names, route), _) => Value::Text(spaced(names, route)),
    }
}

fn failed(error: rusqlite::Error) -> Error {
    Error::new(format!("the GeoPackage could not be written ({error})"))
}
