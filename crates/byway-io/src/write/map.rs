//! The geometry of an answer's rows, for the formats of a GIS.

use byway_model::geometry::{Crs, Point, Surface};
use byway_model::table::{Shapes, Subject, Table};
use byway_model::{Metadata, NetworkData, Result, error};

use crate::well_known::{push_lines_wkb, push_wkb};

/// The type of geometry that all rows of a table have.
#[derive(Clone, Copy, PartialEq, Eq, strum::Display)]
pub(super) enum GeometryType {
    Point,
    LineString,
    MultiLineString,
}

/// Where the rows of a table are.
pub struct Map<'a> {
    shapes: Shapes<'a>,
    subject: Subject<'a>,
    metadata: &'a Metadata,
}

impl<'a> Map<'a> {
    /// The map of `table`, whose network must have coordinates.
    pub fn of(table: &'a Table) -> Result<Self> {
        let shapes = shapes_of(&table.network)?;
        Ok(Self { shapes, subject: Subject::of(table), metadata: &table.network.metadata })
    }

    /// The map of `table`, if its rows have places.
    pub fn of_placed(table: &'a Table) -> Option<Self> {
        Self::of(table).ok().filter(|map| map.kind().is_some())
    }

    /// What each row is, unless the rows have no place.
    pub(super) fn kind(&self) -> Option<GeometryType> {
        match self.subject {
            Subject::Nowhere => None,
            Subject::Nodes(_) => Some(GeometryType::Point),
            Subject::LinkPairs(..) | Subject::LinkSets(_) => Some(GeometryType::MultiLineString),
            _ => Some(GeometryType::LineString),
        }
    }

    /// The type of a row's geometry and the points of each of its parts, if it has any.
    pub(super) fn parts(&self, row: usize) -> Option<(GeometryType, Vec<Vec<Point>>)> {
        let parts = self.shapes.row(&self.subject, row);
        self.kind().zip((!parts.is_empty()).then_some(parts))
    }

    /// Those as well-known binary.
    pub fn wkb(&self, row: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.push_wkb(row, &mut bytes).then_some(bytes)
    }

    /// Appends those, and says whether there are any.
    pub(super) fn push_wkb(&self, row: usize, out: &mut Vec<u8>) -> bool {
        match self.parts(row) {
            Some((GeometryType::MultiLineString, lines)) => push_lines_wkb(&lines, out),
            Some((_, parts)) => push_wkb(&parts[0], out),
            None => return false,
        }
        true
    }

    /// The coordinate system, unless it is an unknown plane.
    pub fn crs(&self) -> Option<Crs> {
        let known = self.metadata.crs.clone().filter(|crs| crs.definition().is_some());
        known.or_else(|| (self.metadata.surface == Surface::Earth).then(Crs::degrees))
    }
}

pub(super) fn shapes_of(network: &NetworkData) -> Result<Shapes<'_>> {
    Shapes::of(network).ok_or_else(|| {
        error!(
            "geometry needs coordinates, and this network has none; give a file of them with {}",
            Nodes
        )
    })
}
