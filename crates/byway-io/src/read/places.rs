//! Gives a network's nodes the positions and names in rows of cells.

use super::{cell::Cell, columns::Columns, edges::surface_of, number::Notation};
use crate::{
    Error, Result,
    model::{Atlas, Point, Surface, Texts},
};

/// The columns that place and name a node.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct NodeRules {
    pub(super) id: Option<usize>,
    pub(super) coordinates: Option<[usize; 2]>,
    pub(super) name: Option<usize>,
    pub(super) notation: Notation,
}

impl NodeRules {
    pub(super) fn new(columns: &Columns) -> Self {
        let pair = |x: &[&str], y: &[&str]| Some([columns.named(x)?, columns.named(y)?]);
        let degrees =
            pair(&["longitude", "lon", "lng", "long", "stoplon"], &["latitude", "lat", "stoplat"]);
        Self {
            id: columns.named(&[
                "nodeid",
                "node",
                "id",
                "osmid",
                "stopid",
                "stationid",
                "vertex",
                "n",
            ]),
            coordinates: degrees
                .or(pair(&["x", "xcoord", "easting"], &["y", "ycoord", "northing"])),
            name: columns.named(&["name", "label", "nodename", "stopname", "stationname"]),
            notation: Notation::Point,
        }
    }

    /// The position in `row`, if it has one.
    pub(super) fn position(&self, row: &[Cell]) -> Result<Option<Point>> {
        let Some(cells) = self.coordinates.map(|pair| pair.map(|column| row[column])) else {
            return Ok(None);
        };
        if cells.iter().any(Cell::is_missing) {
            return Ok(None);
        }
        let [x, y] = cells.map(|cell| cell.coordinate(self.notation));
        Ok(Some([x?, y?]))
    }
}

/// Positions and names for some of a network's nodes.
#[derive(Debug, Default)]
pub(super) struct Places {
    pub(super) positions: Vec<(u32, Point)>,
    pub(super) names: Vec<(u32, String)>,
}

impl Places {
    /// Writes them into `atlas`. Without a stated `surface`, what could be degrees is taken as such.
    pub(super) fn apply(self, surface: Option<Surface>, atlas: &mut Atlas) -> Result<()> {
        if self.positions.is_empty() && self.names.is_empty() {
            return Err(Error::new("it gives no node of the network a position or a name"));
        }
        if !self.positions.is_empty() {
            let surface =
                surface.unwrap_or_else(|| surface_of(self.positions.iter().map(|place| &place.1)));
            if surface != atlas.surface {
                // Coordinates of two kinds cannot share a map.
                (atlas.positions, atlas.shapes, atlas.surface) =
                    (Vec::new(), Default::default(), surface);
            }
            atlas.positions.resize(atlas.nodes.len(), [f64::NAN; 2]);
            self.positions.iter().for_each(|&(node, point)| atlas.positions[node as usize] = point);
        }
        if !self.names.is_empty() {
            let mut names: Vec<_> =
                (0..atlas.node_names.len()).map(|node| atlas.node_names.get(node)).collect();
            names.resize(atlas.nodes.len(), "");
            self.names.iter().for_each(|(node, name)| names[*node as usize] = name);
            atlas.node_names = Texts::from_iter(names);
        }
        Ok(())
    }
}
