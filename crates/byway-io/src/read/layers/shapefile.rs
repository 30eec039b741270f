//! Shapefiles, loose or in a zip archive.
//!
//! They are read by hand because the `shapefile` crate's table skips deleted records, which shifts
//! every later one against its shape.

use std::{fs, io::Read, path::Path};

use byway_model::geometry::{Point, bounds};
use byway_model::{Error, Result, Setting, error};

use super::{archive::Archive, choose, dbase::Dbase};
use crate::read::field::{Field, Form};
use crate::read::table::{GEOMETRY, Layer, Purpose};
use crate::read::{ReadOptions, open::Input};
use crate::well_known::{Geometry, Kind};

const HEADER_LEN: usize = 100;
/// The shapes, the table, the coordinate system and the encoding.
const SUFFIXES: [&str; 4] = ["shp", "dbf", "prj", "cpg"];
type Files = [Option<Vec<u8>>; 4];

pub(in crate::read) fn read(
    mut input: Input,
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<Layer> {
    let mut bytes = Vec::new();
    input.source.read_to_end(&mut bytes)?;
    let (files, name) = match input.path {
        _ if bytes.starts_with(b"PK") => unzip(&bytes, purpose, options)?,
        path => {
            let [_, table, system, encoding] = SUFFIXES.map(|suffix| beside(path?, suffix));
            ([Some(bytes), table.transpose()?, system.transpose()?, encoding.transpose()?], None)
        }
    };
    let [Some(shapes), Some(table), system, encoding] = files else {
        return Err(Error::new("a shapefile needs the .dbf file of the same name beside it"));
    };
    let text = |bytes: Vec<u8>| {
        String::from_utf8_lossy(&bytes).trim_matches(['\u{feff}', ' ', '\r', '\n', '\0']).to_owned()
    };
    let table = Dbase::new(&table, encoding.map(text), options)?;
    let crs = system.map(text).filter(|crs| !crs.is_empty());
    let (mut layer, mut wkb) = (Layer { crs, name, ..Layer::default() }, Vec::new());

    let mut rest = Bytes(shapes.get(HEADER_LEN..declared_len(&shapes)).ok_or_else(damaged)?);
    for row in 0..table.len() {
        let geometry = rest.record().and_then(Bytes::shape).ok_or_else(damaged)?;
        if table.add_row(row, &mut layer.records)? {
            wkb.clear();
            geometry.kinds().take(1).for_each(|kind| geometry.push_wkb(kind, &mut wkb));
            let form = if wkb.is_empty() { Form::Literal } else { Form::Wkb };
            layer.records.set_field(GEOMETRY, Field { bytes: &wkb, form });
            layer.records.end_row(None);
        }
    }
    if rest.0.is_empty() { Ok(layer) } else { Err(damaged()) }
}

fn beside(path: &Path, suffix: &str) -> Option<std::io::Result<Vec<u8>>> {
    let paths = [suffix.into(), suffix.to_uppercase()].map(|suffix| path.with_extension(suffix));
    paths.iter().find(|path| suffix != "shp" && path.is_file()).map(fs::read)
}

fn unzip(
    bytes: &[u8],
    purpose: &Purpose,
    options: &ReadOptions,
) -> Result<(Files, Option<String>)> {
    let mut archive = Archive::new(bytes)?;
    let all = archive.names();
    let is_shapes = |&index: &usize| {
        all[index].to_lowercase().ends_with(".shp") && !all[index].contains("__MACOSX")
    };
    let found: Vec<_> = (0..all.len()).filter(is_shapes).collect();
    if found.is_empty() {
        return Err(error!(
            "byway does not read this file, which is a zip archive without a shapefile; unpack it first"
        ));
    }
    let stem = |index: usize| &all[index][..all[index].len() - ".shp".len()];
    let names: Vec<String> =
        found.iter().map(|&i| stem(i).rsplit('/').next().unwrap_or_default().into()).collect();
    let holds_wanted = |&layer: &usize| {
        let kind = archive.head::<36>(found[layer]).and_then(|head| Bytes(&head[32..]).number());
        kind.and_then(kind_of).is_some_and(|kind| purpose.shapes.contains(&kind))
    };
    let likely: Vec<_> = (0..found.len()).filter(holds_wanted).collect();
    let likely = if found.len() == 1 { vec![0] } else { likely };
    let layer = choose(&names, &likely, Setting::Layer, purpose, options)?;

    let mut files = Files::default();
    for (file, suffix) in files.iter_mut().zip(SUFFIXES) {
        let wanted = format!("{}.{suffix}", stem(found[layer]));
        if let Some(index) = all.iter().position(|name| name.eq_ignore_ascii_case(&wanted)) {
            archive.unpack(index, file.insert(Vec::new()))?;
        }
    }
    Ok((files, Some(names[layer].clone())))
}

fn damaged() -> Error {
    Error::new("the shapefile is cut short or damaged, or its .dbf file is another's")
}

fn declared_len(shapes: &[u8]) -> usize {
    let words =
        shapes.get(24..).and_then(<[u8]>::first_chunk).map_or(0, |&len| u32::from_be_bytes(len));
    2 * words as usize
}

/// The tens of a shape's type tell whether it has heights or measures.
fn kind_of(shape: usize) -> Option<Kind> {
    match shape % 10 {
        _ if shape > 28 => None,
        1 | 8 => Some(Kind::Point),
        3 => Some(Kind::LineString),
        5 => Some(Kind::Polygon),
        _ => None,
    }
}

/// What is still to be read.
struct Bytes<'a>(&'a [u8]);

impl<'a> Bytes<'a> {
    fn take(&mut self, len: usize) -> Option<&'a [u8]> {
        self.0.split_off(..len)
    }

    fn number(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(*self.take(4)?.first_chunk()?) as usize)
    }

    fn floats(&mut self, count: usize) -> Option<Vec<f64>> {
        let (all, _) = self.take(count.checked_mul(8)?)?.as_chunks();
        Some(all.iter().map(|&bytes| f64::from_le_bytes(bytes)).collect())
    }

    fn record(&mut self) -> Option<Self> {
        let words = u32::from_be_bytes(*self.take(8)?.last_chunk()?);
        self.take(2 * words as usize).map(Self)
    }

    fn shape(mut self) -> Option<Geometry> {
        let (shape, mut geometry) = (self.number()?, Geometry::default());
        if shape == 0 {
            return Some(geometry);
        }
        let (kind, is_one_point) = (kind_of(shape)?, shape % 10 == 1);
        self.take(if is_one_point { 0 } else { 32 })?;
        let parts = if kind == Kind::Point { 0 } else { self.number()? };
        let count = if is_one_point { 1 } else { self.number()? };
        let mut starts = (0..parts).map(|_| self.number()).collect::<Option<Vec<_>>>()?;
        starts.push(count);
        let points: Vec<Point> = self.floats(count.checked_mul(2)?)?.as_chunks().0.into();
        let heights = if shape == 13 { self.floats(2 + count)? } else { Vec::new() };
        for &[start, end] in starts.array_windows() {
            let part = points.get(start..end)?;
            let height = |at: usize| heights.get(2 + at).copied().unwrap_or(f64::NAN);
            match kind {
                _ if part.len() < 2 => {}
                Kind::Polygon => add_ring(part, &mut geometry.polygons),
                _ => geometry.lines.push(
                    part.iter().zip(start..).map(|(&[x, y], at)| [x, y, height(at)]).collect(),
                ),
            }
        }
        if kind == Kind::Point {
            geometry.points = points;
        }
        geometry.is_sound().then_some(geometry)
    }
}

/// Outer rings run clockwise. A hole belongs to the latest outer ring that could hold it.
fn add_ring(ring: &[Point], polygons: &mut Vec<Vec<Vec<Point>>>) {
    let area: f64 = ring.array_windows().map(|[a, b]| (a[0] - b[0]) * (a[1] + b[1])).sum();
    let holds = |polygon: &&mut Vec<Vec<Point>>| {
        let within =
            |[low, high]: [Point; 2]| (0..2).all(|i| (low[i]..=high[i]).contains(&ring[0][i]));
        area > 0.0 && bounds(&polygon[0]).is_some_and(within)
    };
    match polygons.iter_mut().rev().take(100).find(holds) {
        Some(polygon) => polygon.push(ring.into()),
        None => polygons.push(vec![ring.into()]),
    }
}
