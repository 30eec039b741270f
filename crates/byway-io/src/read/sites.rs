//! Sites: a list of places, or a table or layer of nodes, points or polygons.

use core::fmt::NumBuffer;
use std::path::Path;

use byway_model::geometry::{Crs, Point, Surface, Transform};
use byway_model::{Error, Location, NetworkData, Result, Sites, Texts, error};

use super::attributes::{AttributeRules, Attributes};
use super::field::Field;
use super::nodes::{NodeFinder, read_list};
use super::places::NodeRules;
use super::table::{Purpose, TableReader};
use super::{ReadOptions, names, open::open_beside, text::Part};
use crate::well_known::Kind;

const NODES: &[&str] = &["node", "nodeid"];
const IDS: &[&str] = &["id", "zoneid", "zone", "taz", "siteid"];
const HEADINGS: &[&str] =
    &["node", "nodeid", "id", "zone", "zoneid", "lat", "latitude", "x", "wkt", "geometry"];
const SHAPES: &[Kind] = &[Kind::Point, Kind::Polygon];

/// What some sites are for, which tells their sheet or layer from others in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SiteKind {
    /// To travel from or to.
    Places,
    /// To be the zones of trips.
    Zones,
    /// To close the links that they touch.
    Areas,
}

impl SiteKind {
    fn purpose(self) -> Purpose<'static> {
        let (titles, shapes): (&[_], &[_]) = match self {
            Self::Places => (&["places", "sites"], SHAPES),
            Self::Zones => (&["zones"], SHAPES),
            Self::Areas => (&["areas"], &[Kind::Polygon]),
        };
        Purpose { headings: HEADINGS, titles, shapes }
    }
}

/// Reads places with one on each line, or a table or layer of nodes, points or polygons.
pub fn read_sites(
    path: &Path,
    kind: SiteKind,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<Sites> {
    open_beside(path, &options.beside(path, network), |input, options| {
        let (input, _) = input.or_sheet(&kind.purpose(), options)?;
        if input.is_table_with(HEADINGS) {
            return read_table(
                TableReader::open(input, &kind.purpose(), options)?,
                network,
                options,
            );
        }
        let ids = read_list(input, HEADINGS, options)?;
        Ok(Sites { ids: ids.into_iter().collect(), ..Sites::default() })
    })
}

/// What tells where the site in a row is.
enum Locator<'a> {
    Node(usize, NodeFinder<'a>),
    Coordinates(NodeRules, Transform),
    Geometry(usize, Transform),
}

#[derive(Default)]
struct Rows {
    ids: Texts,
    locations: Vec<Location>,
    attributes: Attributes,
}

pub(super) fn read_table(
    table: TableReader,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<Sites> {
    let columns = &table.columns;
    let (node, geometry) = (columns.named(NODES), table.geometry(SHAPES));
    let mut rules = NodeRules::new(columns);
    let coded = || {
        columns
            .names
            .iter()
            .position(|name| names::is_id(name) && !["", "fid"].contains(&name.as_str()))
    };
    let id = columns.named(IDS).or(node).or_else(coded).or(rules.name).or(columns.named(&["fid"]));

    let locator = match (node, geometry, rules.coordinates, id) {
        (Some(node), ..) | (None, None, None, Some(node)) => {
            Locator::Node(node, NodeFinder::new(network))
        }
        (_, Some(column), ..) => {
            Locator::Geometry(column, transform(table.crs_beside(network)?, network)?)
        }
        (_, _, Some(pair), _) => {
            rules.notation = table.notation(&pair, options)?;
            let crs = rules.in_degrees.then(Crs::degrees);
            Locator::Coordinates(rules, transform(crs, network)?)
        }
        _ => {
            return Err(Error::new(
                "places need a column called node, or lat and lon, or x and y, or points or polygons",
            ));
        }
    };
    let placing = rules.coordinates.filter(|_| matches!(locator, Locator::Coordinates(..)));
    let used = [node, geometry].into_iter().flatten().chain(placing.into_iter().flatten());
    let used: Vec<_> = used.chain(id.filter(|&id| Some(id) != rules.name)).collect();
    let kept = AttributeRules::new(columns, &used, table.is_typed(), options.decimal);

    let id_column = id.map_or_default(|id| columns.names[id].clone());
    let rows = table.fold(|rows: &mut Rows, row| {
        rows.ids.push(id.map_or(Field::default(), |column| row[column]).text()?.trim());
        rows.locations.push(locator.locate(row)?);
        kept.add(row, &mut rows.attributes)
    })?;
    if rows.locations.is_empty() {
        return Err(Error::new("the file holds no node, point or polygon"));
    }
    let (mut ids, mut digits) = (Texts::default(), NumBuffer::new());
    for (number, id) in (1_u64..).zip(rows.ids.iter()) {
        ids.push(if id.is_empty() { number.format_into(&mut digits) } else { id });
    }
    Ok(Sites {
        ids,
        id_column,
        locations: rows.locations,
        attributes: kept.finish(rows.attributes),
    })
}

/// The conversion to the network's coordinates, which are those of a file that states no `crs`.
pub(super) fn transform(crs: Option<Crs>, network: &NetworkData) -> Result<Transform> {
    if network.nodes.positions.is_empty() {
        return Err(error!("points need the nodes' coordinates: give them with {}", Nodes));
    }
    crs.map_or(Ok(Transform::NONE), |crs| network.metadata.transform_from(&crs))
}

impl TableReader<'_> {
    /// The system of this table's geometry, where it may differ from that of `network`.
    pub(super) fn crs_beside(&self, network: &NetworkData) -> Result<Option<Crs>> {
        let is_projected = network
            .metadata
            .crs
            .as_ref()
            .is_some_and(|crs| crs.surface == Surface::Plane && crs.name != Crs::plane().name);
        let by_default = (self.may_be_degrees && is_projected).then(Crs::degrees);
        Ok(self.crs.as_deref().map(super::crs::parse).transpose()?.or(by_default))
    }
}

impl Locator<'_> {
    fn locate(&self, row: &[Field]) -> Result<Location> {
        let nowhere = || Error::new("the place has no coordinates");
        match self {
            Self::Node(column, nodes) => nodes.find(&row[*column]).map(Location::Node),
            Self::Coordinates(rules, transform) => {
                transform.apply(rules.position(row)?.ok_or_else(nowhere)?).map(Location::Point)
            }
            Self::Geometry(column, transform) => {
                let mut geometry = row[*column].geometry()?;
                let rings = geometry.polygons.iter_mut().flatten().flatten();
                for point in rings.chain(&mut geometry.points) {
                    *point = transform.apply(*point)?;
                }
                match &geometry.points[..] as &[Point] {
                    _ if !geometry.polygons.is_empty() => Ok(Location::Area(geometry.polygons)),
                    &[point] => Ok(Location::Point(point)),
                    [] if geometry.lines.is_empty() => Err(nowhere()),
                    _ => Err(Error::new("a place is one point or some polygons")),
                }
            }
        }
    }
}

impl Part for Rows {
    fn append(&mut self, next: Self) -> Result<()> {
        self.ids.append(&next.ids);
        self.locations.extend(next.locations);
        self.attributes.append(next.attributes)
    }
}
