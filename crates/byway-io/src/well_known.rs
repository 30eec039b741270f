//! Geometries as well-known text (WKT) and well-known binary (WKB).

use std::fmt;

use byway_model::{Error, Result, geometry::Point};
use geo_traits::{
    CoordTrait, Dimensions, GeometryCollectionTrait, GeometryTrait, GeometryType, LineStringTrait,
    MultiLineStringTrait, MultiPointTrait, MultiPolygonTrait, PointTrait, PolygonTrait,
};

/// `[x, y, height]`, where an unknown height is NaN.
pub(crate) type Position = [f64; 3];

/// Shows a line as `LINESTRING (x y, x y)`, with digits that read back to the same floats.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WktLine<'a>(pub(crate) &'a [Point]);

impl fmt::Display for WktLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [[x, y], rest @ ..] = self.0 else { return f.write_str("LINESTRING EMPTY") };
        write!(f, "LINESTRING ({x} {y}")?;
        rest.iter().try_for_each(|[x, y]| write!(f, ", {x} {y}"))?;
        f.write_str(")")
    }
}

/// What a geometry is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(crate) enum Kind {
    Point = 1,
    LineString,
    Polygon,
}

impl Kind {
    /// The kind of the geometry that `text` seems to spell.
    pub(crate) fn of_wkt(text: &str) -> Option<Self> {
        let has_numbers =
            text.ends_with(')') && text.contains(|code: char| code.is_ascii_digit() || code == '…');
        (has_numbers || text.ends_with("EMPTY")).then(|| Self::named(text))?
    }

    /// The kind with this name, such as `MultiLineString`, or of the WKT that starts so.
    pub(crate) fn named(text: &str) -> Option<Self> {
        let text = without_srid(text);
        let name = text.split('(').next()?.trim_end_matches("EMPTY").replace(' ', "");
        match name.to_ascii_lowercase().trim_start_matches("multi").trim_end_matches(['z', 'm']) {
            "point" => Some(Self::Point),
            "linestring" => Some(Self::LineString),
            "polygon" => Some(Self::Polygon),
            _ => None,
        }
    }
}

/// The parts of a geometry. Of a collection with several kinds, only one kind is of use.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Geometry {
    pub(crate) points: Vec<Point>,
    pub(crate) lines: Vec<Vec<Position>>,
    /// Each is its outer ring and then its holes.
    pub(crate) polygons: Vec<Vec<Vec<Point>>>,
}

impl Geometry {
    /// Reads `text`, which may start with PostGIS's `SRID=…;`.
    pub(crate) fn from_wkt(text: &str) -> Option<Self> {
        let text = without_srid(text);
        // The parser would recurse into nested collections, and ignores what follows its geometry.
        let is_flat = !text.starts_with(['G', 'g']) && text.ends_with([')', 'Y', 'y']);
        Self::of(&is_flat.then(|| text.parse::<wkt::Wkt>())?.ok()?)
    }

    pub(crate) fn from_wkb(bytes: &[u8]) -> Option<Self> {
        Self::of(&wkb::reader::read_wkb(bytes).ok()?)
    }

    /// The parts of `geometry`, unless a line has one point or a coordinate is not finite.
    fn of(geometry: &impl GeometryTrait<T = f64>) -> Option<Self> {
        let mut parts = Self::default();
        parts.add(geometry);
        parts.points.retain(|point| !point.iter().all(|value| value.is_nan()));
        parts.lines.retain(|line| !line.is_empty());
        parts.is_sound().then_some(parts)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let rings = self.polygons.iter().flatten().flatten();
        let flat = self.points.iter().chain(rings).copied();
        let mut points = flat.chain(self.lines.iter().flatten().map(|&[x, y, _]| [x, y]));
        points.all(|[x, y]| (x * x + y * y).is_finite())
            && self.lines.iter().all(|line| line.len() > 1)
    }

    fn add(&mut self, geometry: &impl GeometryTrait<T = f64>) {
        fn point(point: &impl PointTrait<T = f64>) -> Option<Point> {
            Some(point.coord()?.x_y().into())
        }
        fn line(line: &impl LineStringTrait<T = f64>) -> Vec<Position> {
            let has_heights = matches!(line.dim(), Dimensions::Xyz | Dimensions::Xyzm);
            let height = |z: Option<f64>| z.filter(|_| has_heights).unwrap_or(f64::NAN);
            line.coords().map(|at| [at.x(), at.y(), height(at.nth(2))]).collect()
        }
        fn polygon(polygon: &impl PolygonTrait<T = f64>) -> Option<Vec<Vec<Point>>> {
            let rings = [polygon.exterior()?].into_iter().chain(polygon.interiors());
            Some(rings.map(|ring| ring.coords().map(|at| at.x_y().into()).collect()).collect())
        }
        match geometry.as_type() {
            GeometryType::Point(one) => self.points.extend(point(one)),
            GeometryType::LineString(one) => self.lines.push(line(one)),
            GeometryType::Polygon(one) => self.polygons.extend(polygon(one)),
            GeometryType::MultiPoint(all) => {
                self.points.extend(all.points().filter_map(|one| point(&one)));
            }
            GeometryType::MultiLineString(all) => {
                self.lines.extend(all.line_strings().map(|one| line(&one)));
            }
            GeometryType::MultiPolygon(all) => {
                self.polygons.extend(all.polygons().filter_map(|one| polygon(&one)));
            }
            GeometryType::GeometryCollection(all) => {
                all.geometries().for_each(|one| self.add(&one))
            }
            _ => {}
        }
    }

    /// The kinds of its parts.
    pub(crate) fn kinds(&self) -> impl Iterator<Item = Kind> {
        let counts = [self.lines.len(), self.polygons.len(), self.points.len()];
        let kinds = [Kind::LineString, Kind::Polygon, Kind::Point].into_iter().zip(counts);
        kinds.filter_map(|(kind, count)| (count > 0).then_some(kind))
    }

    /// Appends its parts of one kind as WKB.
    pub(crate) fn push_wkb(&self, kind: Kind, out: &mut Vec<u8>) {
        match kind {
            Kind::Point => {
                push_head(kind as u32 + MULTI, Some(self.points.len()), out);
                self.points.iter().for_each(|&point| push_wkb(&[point], out));
            }
            Kind::LineString => {
                push_head(kind as u32 + MULTI + WITH_HEIGHTS, Some(self.lines.len()), out);
                for line in &self.lines {
                    push_head(kind as u32 + WITH_HEIGHTS, Some(line.len()), out);
                    push_floats(line.as_flattened(), out);
                }
            }
            Kind::Polygon => {
                push_head(kind as u32 + MULTI, Some(self.polygons.len()), out);
                for rings in &self.polygons {
                    push_head(kind as u32, Some(rings.len()), out);
                    for ring in rings {
                        out.extend((ring.len() as u32).to_le_bytes());
                        push_floats(ring.as_flattened(), out);
                    }
                }
            }
        }
    }

    /// Its lines, of which those that join end to start have become one.
    pub(crate) fn into_runs(self) -> Vec<Vec<Position>> {
        let mut runs: Vec<Vec<Position>> = Vec::new();
        for line in self.lines {
            match runs.last_mut() {
                Some(run) if run[run.len() - 1][..2] == line[0][..2] => run.extend(&line[1..]),
                _ => runs.push(line),
            }
        }
        runs
    }
}

/// What WKB adds to the code of a kind.
const MULTI: u32 = 3;
const WITH_HEIGHTS: u32 = 1000;

/// Appends one point, or a line of several, as WKB.
pub(crate) fn push_wkb(points: &[Point], out: &mut Vec<u8>) {
    match points.len() {
        1 => push_head(Kind::Point as u32, None, out),
        len => push_head(Kind::LineString as u32, Some(len), out),
    }
    push_floats(points.as_flattened(), out);
}

/// Appends a MultiLineString as WKB.
pub(crate) fn push_lines_wkb(lines: &[Vec<Point>], out: &mut Vec<u8>) {
    push_head(Kind::LineString as u32 + MULTI, Some(lines.len()), out);
    lines.iter().for_each(|line| push_wkb(line, out));
}

fn push_head(code: u32, count: Option<usize>, out: &mut Vec<u8>) {
    const LITTLE_ENDIAN: u8 = 1;
    out.push(LITTLE_ENDIAN);
    out.extend(code.to_le_bytes());
    out.extend(count.into_iter().flat_map(|count| (count as u32).to_le_bytes()));
}

fn push_floats(values: &[f64], out: &mut Vec<u8>) {
    values.iter().for_each(|value| out.extend(value.to_le_bytes()));
}

fn without_srid(text: &str) -> &str {
    text.split_once(';').map_or(text, |(_, rest)| rest).trim()
}

/// The one line of a geometry whose parts join end to start. An empty geometry gives no points.
pub(crate) fn one_line(geometry: Geometry) -> Result<Vec<Point>> {
    if geometry.kinds().next().is_some_and(|kind| kind != Kind::LineString) {
        return Err(Error::new("the geometry is not a line, as in LINESTRING (0 0, 3 4)"));
    }
    match &geometry.into_runs()[..] {
        [] => Ok(Vec::new()),
        [line] => Ok(line.iter().map(|&[x, y, _]| [x, y]).collect()),
        _ => Err(Error::new(
            "the geometry has parts that do not join end to start; give each part its own row",
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(text: &str) -> Option<Vec<Point>> {
        one_line(Geometry::from_wkt(text)?).ok()
    }

    #[test]
    fn a_line_reads_back_exactly() {
        let points = [[0.1 + 0.2, -1e-7], [4_286_604.517_329_102, 3.0]];
        assert_eq!(line(&WktLine(&points).to_string()).unwrap(), points);
        assert!(line(&WktLine(&[]).to_string()).unwrap().is_empty());
    }

    #[test]
    fn every_dialect_gives_the_same_line() {
        for text in [
            "LINESTRING(0 0,1 2,3 4)",
            " LineStringZ ( 0 0 9, 1 2 9,\n3 4 9 ) ",
            "SRID=4326;LINESTRING ZM (0 0 1 1, 1 2 1 1, 3e0 4. 1 1)",
            "MultiLineString ((0 0, 1 2, 3 4))",
            "MULTILINESTRING ((0 0, 1 2), (1 2, 3 4))",
        ] {
            assert_eq!(line(text).unwrap(), [[0.0, 0.0], [1.0, 2.0], [3.0, 4.0]]);
            assert_eq!(Kind::named(text), Some(Kind::LineString));
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "LINESTRING",
            "LINESTRING (0 0)",
            "LINESTRING (0 0, 1 2",
            "LINESTRING (0 0, 1 nan)",
            "LINESTRING (0,5 0,5, 1,5 2,5)",
            "LINESTRING (0 0, 1 2) x",
            "MULTILINESTRING ((0 0, 1 2), (5 5, 3 4))",
            "POLYGON ((0 0, 1 2, 3 4, 0 0))",
        ] {
            assert_eq!(line(text), None, "{text}");
        }
    }

    #[test]
    fn each_kind_comes_back_from_binary() {
        for text in [
            "POINT Z (3 4 5)",
            "MULTILINESTRING Z ((0 0 1, 1 2 3), (5 5 0, 3 4 0))",
            "POLYGON ((0 0, 9 0, 0 9, 0 0), (1 1, 1 2, 2 1, 1 1))",
        ] {
            let (geometry, mut bytes) = (Geometry::from_wkt(text).unwrap(), Vec::new());
            geometry.push_wkb(Kind::named(text).unwrap(), &mut bytes);
            assert_eq!(Geometry::from_wkb(&bytes), Some(geometry));
        }
    }
}
