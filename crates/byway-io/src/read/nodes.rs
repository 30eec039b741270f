//! Files about nodes: their positions and names, and lists of ids.

use std::{path::Path, sync::OnceLock};

use byway_model::geometry::Crs;
use byway_model::{Error, NetworkData, NodeId, Result};
use foldhash::HashMap;

use super::field::Field;
use super::open::{Input, open_beside};
use super::places::{NodeRules, Places};
use super::table::{Purpose, TableReader};
use super::text::{Dialect, Part, Text, Tight};
use super::{InputFormat, ReadOptions, crs, dimacs, excerpt, names};
use crate::well_known::Kind;

const LIST: Purpose = Purpose {
    headings: &["node", "nodeid", "link", "linkid", "id", "zone", "zoneid"],
    titles: &[],
    shapes: &[],
};
const NODES: Purpose = Purpose {
    headings: &["node", "nodeid", "id", "latitude", "lat", "name"],
    titles: &["nodes", "node"],
    shapes: &[Kind::Point],
};

/// Reads a file with an id on each line, or the `node`, `link` or `id` column of a table.
pub fn read_id_list(path: &Path, options: &ReadOptions) -> Result<Vec<String>> {
    open_beside(path, options, |input, options| {
        let (input, _) = input.or_sheet(&LIST, options)?;
        if !input.is_table_with(LIST.headings) {
            return read_list(input, LIST.headings, options);
        }
        let table = TableReader::open(input, &LIST, options)?;
        let column = table.columns.named(LIST.headings);
        let column = column.ok_or_else(|| Error::new("no column is called node, link or id"))?;
        some(table.fold(|ids: &mut Vec<String>, row| {
            ids.push(row[column].text()?.trim().into());
            Ok(())
        })?)
    })
}

/// Reads an id from each line, apart from a first line that is one of `headings`.
pub(super) fn read_list(
    input: Input,
    headings: &[&str],
    options: &ReadOptions,
) -> Result<Vec<String>> {
    let mut whole_lines = Dialect::new(Some(b'\n'), b"#");
    whole_lines.tight = Tight::Row;
    let mut ids =
        Text::new(input.source, options)?.fold(&whole_lines, |ids: &mut Vec<String>, row| {
            ids.push(row.cells()[0].text()?.trim().into());
            Ok(())
        })?;
    let is_heading = |first: &String| headings.contains(&names::squash(first).as_str());
    if ids.first().is_some_and(|first| first.len() > 1 && is_heading(first)) {
        ids.remove(0);
    }
    some(ids)
}

fn some(ids: Vec<String>) -> Result<Vec<String>> {
    if ids.is_empty() { Err(Error::new("the file lists no id")) } else { Ok(ids) }
}

impl Input<'_> {
    /// Whether it is no mere list: it is not text, or one of several names in a row at its top is
    /// among `headings`.
    pub(super) fn is_table_with(&self, headings: &[&str]) -> bool {
        const DELIMITERS: [char; 4] = [',', ';', '\t', '|'];
        let head = String::from_utf8_lossy(self.source.head());
        let is_heading = |name: &str| headings.contains(&names::squash(name).as_str());
        let is_header = |line: &str| {
            (line.contains(DELIMITERS) && line.split(DELIMITERS).any(is_heading))
                || ["wkt", "geometry"].contains(&names::squash(line).as_str())
        };
        let lines = head.split(['\r', '\n']).filter(|line| !line.starts_with("# "));
        self.format.is_some_and(InputFormat::is_layer_or_table) || lines.take(40).any(is_header)
    }
}

/// Finds nodes by id, or else by name.
pub(super) struct NodeFinder<'a> {
    network: &'a NetworkData,
    /// `None` stands for a name that several nodes have.
    by_name: OnceLock<HashMap<&'a str, Option<NodeId>>>,
}

impl<'a> NodeFinder<'a> {
    pub(super) fn new(network: &'a NetworkData) -> Self {
        Self { network, by_name: OnceLock::new() }
    }

    pub(super) fn find(&self, cell: &Field) -> Result<NodeId> {
        let nodes = &*self.network.nodes;
        if let Some(node) = cell.find(&nodes.ids)? {
            return Ok(node);
        }
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name = HashMap::default();
            for (node, name) in (0..).zip(nodes.names.iter()).filter(|(_, name)| !name.is_empty()) {
                by_name.entry(name).and_modify(|known| *known = None).or_insert(Some(node));
            }
            by_name
        });
        match by_name.get(cell.text()?.trim()) {
            Some(&Some(node)) => Ok(node),
            Some(None) => Err(Error::new(format!(
                "several nodes are named `{}`: give an id",
                excerpt(&cell.lossy())
            ))),
            None => cell.known(&nodes.ids, "node"),
        }
    }
}

/// Gives the nodes of `network` the positions and names in a file. It may list other nodes too.
pub(super) fn read_nodes(
    path: &Path,
    network: &mut NetworkData,
    options: &ReadOptions,
) -> Result<()> {
    let stated = options.crs.as_deref().map(crs::parse).transpose()?;
    open_beside(path, &options.beside(path, network), |input, options| match input.format {
        Some(InputFormat::Dimacs) => dimacs::read_positions(input.source, stated, network, options),
        _ => read_table(TableReader::open(input, &NODES, options)?, stated, network, options),
    })?;
    network.metadata.files.push(path.into());
    Ok(())
}

fn read_table(
    table: TableReader,
    stated: Option<Crs>,
    network: &mut NetworkData,
    options: &ReadOptions,
) -> Result<()> {
    let (columns, ids) = (&table.columns, &network.nodes.ids);
    let (mut rules, geometry) = (NodeRules::new(columns), table.geometry(NODES.shapes));
    if !table.has_header {
        match columns.numeric[1.min(columns.numeric.len())..] {
            [true, true] | [true, true, false] => rules.coordinates = Some([1, 2]),
            [false] if geometry.is_none() => rules.name = Some(1),
            _ => {}
        }
    }
    if rules.coordinates.is_none()
        && geometry.or(rules.name).or(columns.named(&["zoneid"])).is_none()
    {
        return Err(Error::new(
            "a table of nodes needs a header with id, and x and y, longitude and latitude, or name",
        ));
    }
    rules.notation = table.notation(rules.coordinates.as_slice().as_flattened(), options)?;
    // Links may name their ends by a column other than the id, such as a station's name or code.
    let matches = |&column: &usize| {
        table.sample.iter().filter(|row| ids.find(row.get(column)).is_some()).count()
    };
    let texts = (0..columns.names.len()).filter(|&column| !columns.numeric[column]);
    let id = match rules.id.unwrap_or(0) {
        id if matches(&id) > 0 => id,
        id => texts.filter(|column| matches(column) > 0).max_by_key(matches).unwrap_or(id),
    };
    let zone = columns.named(&["nodeid"]).and(columns.named(&["zoneid"]));
    let kind = zone.and(columns.named(&["nodetype"]));
    let crs = match geometry {
        Some(_) => table.crs_beside(network)?,
        None => rules.in_degrees.then(Crs::degrees),
    };

    let places = table.fold(|places: &mut Places, row| {
        let Some(node) = row[id].find(ids)? else { return Ok(()) };
        let point = geometry.map(|column| row[column].geometry()).transpose()?;
        let position = match point.and_then(|point| point.points.first().copied()) {
            None => rules.position(row)?,
            position => position,
        };
        places.positions.extend(position.map(|position| (node, position)));
        if let Some(name) = rules.name.map(|column| row[column]).filter(|name| !name.is_blank()) {
            places.names.push((node, name.text()?.into()));
        }
        let is_centroid = kind.is_some_and(|column| row[column].is_any_of(&["centroid"]));
        let zone = zone.map(|column| row[column]).filter(|zone| !zone.is_missing());
        if zone.is_some() || is_centroid {
            let zone = zone.unwrap_or_default().text()?;
            places.zones.rows.push((node, zone.trim_end_matches(".0").into(), is_centroid));
        }
        Ok(())
    })?;
    places.apply(crs.or(stated), network)
}

impl Part for Places {
    fn append(&mut self, next: Self) -> Result<()> {
        self.positions.extend(next.positions);
        self.names.extend(next.names);
        self.zones.rows.extend(next.zones.rows);
        Ok(())
    }
}
