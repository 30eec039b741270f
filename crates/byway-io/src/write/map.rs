//! The geometry of an answer's rows, for the formats of a GIS.

use byway_model::geometry::{Crs, Point, Surface};
use byway_model::table::{Shapes, Subject, Table};
use byway_model::{Metadata, Result, error};

use crate::well_known::{Kind, push_wkb};

/// Where the rows of a table are.
pub struct Map<'a> {
    shapes: Shapes<'a>,
    subject: Subject<'a>,
    metadata: &'a Metadata,
}

impl<'a> Map<'a> {
    /// The map of `table`, whose network must have coordinates.
    pub fn of(table: &'a Table) -> Result<Self> {
        let shapes = Shapes::of(&table.network).ok_or_else(|| {
            error!("geometry needs coordinates, and this network has none; give a file of them with {}", Nodes)
        })?;
        Ok(Self { shapes, subject: Subject::of(table), metadata: &table.network.metadata })
    }

    /// The map of `table`, if its rows have places.
    pub fn of_placed(table: &'a Table) -> Option<Self> {
        Self::of(table).ok().filter(|map| map.kind().is_some())
    }

    /// What each row is, unless the rows have no place.
    pub(super) fn kind(&self) -> Option<Kind> {
        match self.subject {
            Subject::Nowhere => None,
            Subject::Nodes(_) => Some(Kind::Point),
            _ => Some(Kind::LineString),
        }
    }

    /// One point, or the points of a line.
    pub(super) fn points(&self, row: usize) -> Option<Vec<Point>> {
        self.shapes.row(&self.subject, row)
    }

    /// Those as well-known binary.
    pub fn wkb(&self, row: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        push_wkb(&self.points(row)?, &mut bytes);
        Some(bytes)
    }

    /// The coordinate system, unless it is an unknown plane.
    pub fn crs(&self) -> Option<Crs> {
        let known = self.metadata.crs.clone().filter(|crs| crs.definition().is_some());
        known.or_else(|| (self.metadata.surface == Surface::Earth).then(Crs::degrees))
    }
}
