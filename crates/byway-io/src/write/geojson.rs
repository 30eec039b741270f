//! GeoJSON with a feature for each row, and the summary as a foreign member.

use byway_model::table::{Cell, More, Sheet, Table, push_shown};
use byway_model::{Id, Result, geometry::Crs, geometry::Point};

use super::map::{GeometryType, Map};
use super::{json, json::Objects, rows, rows::Out};

const UNKNOWN_PLANE: &str = r#"LOCAL_CS["Undefined Cartesian SRS"]"#;

/// Writes the whole answer.
pub fn write(table: &Table, more: More, out: Out) -> Result<()> {
    let crs = Map::of(table)?.crs();
    out.write_all(br#"{"type":"FeatureCollection","#)?;
    // Without this member, which GDAL reads and writes, all coordinates would pass for degrees.
    if crs.as_ref().is_none_or(|crs| crs.epsg != Crs::degrees().epsg) {
        let name = match crs {
            Some(Crs { epsg: Some(code), .. }) => format!("urn:ogc:def:crs:EPSG::{code}"),
            crs => crs.and_then(|crs| crs.definition()).unwrap_or(UNKNOWN_PLANE.into()),
        };
        write!(
            out,
            r#""crs":{{"type":"name","properties":{{"name":{}}}}},"#,
            serde_json::Value::from(name)
        )?;
    }
    if table.network.metadata.openstreetmap {
        write!(out, r#""copyright":"© OpenStreetMap contributors, ODbL","#)?;
    }
    out.write_all(&[br#""summary":"#, &*json::summary(table), br#","features":["#].concat())?;
    rows::each_table(table, more, |table, before| {
        let (sheet, map) = (Sheet::flat(table), Map::of(table)?);
        let properties = Objects::new(&sheet);
        rows::write(sheet.len, out, |row, line| {
            json::start_item(before + row, line);
            line.extend_from_slice(br#"{"type":"Feature","properties":"#);
            properties.push(row, line, push_cell);
            line.extend_from_slice(br#","geometry":"#);
            push_geometry(map.parts(row), line);
            line.push(b'}');
        })
    })?;
    Ok(out.write_all(b"\n]}\n")?)
}

fn push_geometry(geometry: Option<(GeometryType, Vec<Vec<Point>>)>, out: &mut Vec<u8>) {
    let Some((kind, parts)) = geometry else { return out.extend_from_slice(b"null") };
    push_shown(format_args!(r#"{{"type":"{kind}","coordinates":"#), out);
    match kind {
        GeometryType::Point => serde_json::to_writer(&mut *out, &parts[0][0]),
        GeometryType::LineString => serde_json::to_writer(&mut *out, &parts[0]),
        GeometryType::MultiLineString => serde_json::to_writer(&mut *out, &parts),
    }
    .expect("a vector takes any numbers");
    out.push(b'}');
}

/// A closed link must read back as closed, and `null` would be a missing cost.
#[inline(always)]
fn push_cell(cell: Cell, out: &mut Vec<u8>) {
    match cell {
        Cell::Closed => out.extend_from_slice(br#""inf""#),
        Cell::Word(Id::Text("")) => out.extend_from_slice(b"null"),
        other => json::push_cell(other, out),
    }
}
