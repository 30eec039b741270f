//! Things on a map that trips start from, go to or avoid.

use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::{Attribute, AttributeValues, NodeId, Texts};

/// A table of sites, such as addresses, hospitals, districts or floods.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Sites {
    /// What the user's file calls each, or else its number from 1.
    pub ids: Texts,
    /// The column that those are from, if any.
    pub id_column: String,
    /// Where each is. See [`Sites::is_list`].
    pub locations: Vec<Location>,
    /// The user's other columns.
    pub attributes: Vec<Attribute>,
}

impl Sites {
    /// The values of the column with this name, or else with it in another letter case.
    pub fn attribute(&self, name: &str) -> Option<&AttributeValues> {
        let alike = self.attributes.iter().filter(|column| column.name.eq_ignore_ascii_case(name));
        alike.min_by_key(|column| column.name != name).map(|column| &column.values)
    }

    /// One of those as words, unless it is blank.
    pub fn text(&self, column: &str, row: usize) -> Option<String> {
        self.attribute(column)?.text(row)
    }

    /// The names of the columns, for a message.
    pub fn headings(&self) -> String {
        let names = self.attributes.iter().map(|column| &column.name).chain([&self.id_column]);
        let names =
            Vec::from_iter(names.filter(|name| !name.is_empty()).map(|name| format!("`{name}`")));
        if names.is_empty() { "no columns".into() } else { names.join(", ") }
    }

    /// Whether the file only lists places, one on each line. They are in `ids` as they were
    /// written, and have no `locations` yet.
    pub fn is_list(&self) -> bool {
        self.locations.len() < self.ids.len()
    }
}

/// Some rows of a table of origins and destinations.
#[derive(Clone, Debug, Default)]
pub struct Pairs {
    /// The origin and the destination of each row.
    pub rows: Vec<[PairEnd; 2]>,
    /// The points among them, each with its text as its id.
    pub points: Sites,
}

/// An origin or a destination.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PairEnd {
    /// A node.
    Node(NodeId),
    /// The one of [`Pairs::points`] with this index.
    Point(u32),
}

/// Where a site is, in the network's own coordinates.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Location {
    /// At a node.
    Node(NodeId),
    /// At a point.
    Point(Point),
    /// Over one or more polygons. Each is its outer ring and then its holes.
    Area(Vec<Vec<Vec<Point>>>),
}
