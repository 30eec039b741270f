//! The features of one kind in a file, with their properties.

use std::io::BufRead;

use serde::de::IgnoredAny;
use serde_json::Value;

use super::{
    object::{Coordinates, Object, cell_text},
    scanner::{Scanner, parse},
};
use crate::{
    Error, Result,
    geometry::from_web_mercator,
    model::{Lists, Point, Surface},
    read::{cell::utf8, excerpt, records::Records},
};

/// The kind of geometry that is wanted. Features of other kinds are passed over.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Lines,
    Points,
}

/// Features of one kind or without geometry, in file order.
#[derive(Default)]
pub(super) struct Layer {
    kind: Kind,
    pub(super) properties: Records,
    /// Each feature's number in the file, from 1.
    pub(super) numbers: Vec<u64>,
    count: u64,
    /// The lines of all features, or their points, each as a list of one.
    parts: Lists<Point>,
    /// The number of parts up to the end of each feature.
    ends: Vec<usize>,
    /// The name of the coordinate system, which only older files give.
    pub(super) crs: Option<String>,
    /// What the coordinates are on, where that name settles it.
    pub(super) surface: Option<Surface>,
    pub(super) credits_openstreetmap: bool,
}

impl Layer {
    /// Reads a collection, a feature or a geometry, or any number of them in a row or an array.
    pub(super) fn read(text: impl BufRead, kind: Kind) -> Result<Self> {
        let mut layer = Self { kind, ..Self::default() };
        let mut scanner = Scanner::new(text);
        layer.read_all(&mut scanner).map_err(|error| error.at_line(scanner.line))?;
        match layer.crs.as_ref().and_then(|name| name.rsplit([':', '/']).next()?.parse().ok()) {
            Some(3857 | 900_913) => {
                let part = |part| layer.parts.get(part).iter().copied().map(from_web_mercator);
                layer.parts = (0..layer.parts.len()).map(part).collect();
            }
            // EPSG numbers most projections in these ranges.
            Some(2000..3800 | 21_000..33_000) => layer.surface = Some(Surface::Plane),
            _ => {}
        }
        Ok(layer)
    }

    pub(super) fn parts(&self, feature: usize) -> impl Iterator<Item = &[Point]> {
        let start = feature.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        (start..self.ends[feature]).map(|part| self.parts.get(part))
    }

    pub(super) fn points(&self) -> impl Iterator<Item = &Point> {
        (0..self.parts.len()).flat_map(|part| self.parts.get(part))
    }

    fn read_all(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<()> {
        while let Some(first) = scanner.peek()? {
            if first == b'[' { self.read_features(scanner)? } else { self.read_object(scanner)? }
        }
        Ok(())
    }

    /// Streams an outermost object's features if it has any, and else reads it as one.
    fn read_object(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<()> {
        let (line, mut others, mut is_collection) = (scanner.line, Vec::new(), false);
        let mut foreign = None;
        scanner.items(*b"{}", |scanner| {
            let (mut name, mut value) = (Vec::new(), Vec::new());
            let name_line = scanner.take_value(&mut name)?;
            scanner.expect(b':')?;
            let member: String = parse(&name, name_line)?;
            if member == "features" {
                is_collection = true;
                return self.read_features(scanner);
            }
            let line = scanner.take_value(&mut value)?;
            if member == "crs" {
                let crs: Value = parse(&value, line)?;
                self.crs = crs["properties"]["name"].as_str().map(Into::into);
            } else if member == "copyright" {
                self.credits_openstreetmap = utf8(&value)?.to_lowercase().contains("openstreetmap");
            }
            foreign = foreign.or(foreign_format(&member));
            parse::<IgnoredAny>(&value, line)?;
            others.push([name, value].join(&b':'));
            Ok(())
        })?;
        if is_collection {
            return Ok(());
        } else if let Some(what) = foreign {
            return Err(Error::new(format!("this is not GeoJSON, but {what}")));
        }
        self.add(&[b"{", &others.join(&b',')[..], b"}"].concat(), line)
    }

    fn read_features(&mut self, scanner: &mut Scanner<impl BufRead>) -> Result<()> {
        let mut text = Vec::new();
        scanner.items(*b"[]", |scanner| {
            text.clear();
            let line = scanner.take_value(&mut text)?;
            self.add(&text, line)
        })
    }

    fn add(&mut self, text: &[u8], line: u64) -> Result<()> {
        let object: Object = parse(text, line)?;
        let is_feature = object.kind.eq_ignore_ascii_case("Feature");
        let geometry = if is_feature { object.geometry.as_deref() } else { Some(&object) };
        self.count += 1;
        if let Some(geometry) = geometry
            && !self.add_geometry(geometry).map_err(|error| error.at_line(line))?
        {
            return Ok(());
        }
        let properties = object.properties.map_or(Vec::new(), |properties| properties.0);
        if let Some(id) = object.id
            && !properties.iter().any(|(name, _)| name.0.eq_ignore_ascii_case("id"))
        {
            self.properties.set("id", &cell_text(id));
        }
        for (name, value) in properties {
            self.properties.set(&name.0, &cell_text(value));
        }
        self.properties.end_row(line);
        self.numbers.push(self.count);
        self.ends.push(self.parts.len());
        Ok(())
    }

    /// Adds the parts of the wanted kind, and tells whether the geometry is of that kind.
    fn add_geometry(&mut self, geometry: &Object) -> Result<bool> {
        let (kind, parts) = match (&*geometry.kind.to_ascii_lowercase(), &geometry.coordinates) {
            ("geometrycollection", _) => {
                let mut members = geometry.geometries.iter().flatten();
                return members.try_fold(false, |any, member| Ok(self.add_geometry(member)? | any));
            }
            ("linestring", Some(line)) => (Kind::Lines, std::slice::from_ref(line)),
            ("multilinestring", Some(Coordinates::List(lines))) => (Kind::Lines, &lines[..]),
            ("point" | "multipoint", Some(point)) => (Kind::Points, std::slice::from_ref(point)),
            ("polygon" | "multipolygon", _) => return Ok(false),
            _ => return Err(misshapen(geometry)),
        };
        for part in parts.iter().filter(|_| kind == self.kind) {
            match (kind, part) {
                (Kind::Lines, Coordinates::Line(line)) if line.len() > 1 => {
                    self.parts.push(line.iter().copied());
                }
                (Kind::Points, Coordinates::Point(point)) => self.parts.push([*point]),
                (Kind::Points, Coordinates::Line(one)) if one.len() == 1 => {
                    self.parts.push([one[0]])
                }
                (_, Coordinates::List(empty)) if empty.is_empty() => {}
                _ => return Err(misshapen(geometry)),
            }
        }
        Ok(kind == self.kind)
    }
}

/// What a JSON file is, if its outermost object has a member of this name.
fn foreign_format(member: &str) -> Option<&'static str> {
    match member {
        "arcs" => Some("TopoJSON: export it as GeoJSON"),
        "elements" => Some("Overpass or Cytoscape JSON: export it as OSM XML or GraphML"),
        "geometryType" => Some("Esri JSON: export it as GeoJSON"),
        "nodes" | "edges" => Some("a list of nodes and links: export it as GraphML or CSV"),
        _ => None,
    }
}

fn misshapen(geometry: &Object) -> Error {
    Error::new(format!(
        "this `{}` is neither a Feature nor a well-formed geometry",
        excerpt(&geometry.kind)
    ))
}
