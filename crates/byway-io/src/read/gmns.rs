//! GMNS, the General Modeling Network Specification: a folder of tables with fixed names.

use std::path::{Path, PathBuf};

use byway_model::AttributeValues::Numbers;
use byway_model::{
    Attribute, Decimal, Ids, Metadata, NetworkData, NodeId, Result, message, words::counted,
};

use super::open::open_beside;
use super::table::{Purpose, TableReader};
use super::{
    Profile, ReadOptions, columns::Columns, crs, field::Field, names::squash, units::Unit,
};

impl Columns {
    pub(super) fn is_gmns(&self) -> bool {
        let ends = self.pair("fromnodeid", "tonodeid");
        ends.and(self.named(&["linkid", "directed", "dirflag"])).is_some() && !self.is_saved()
    }
}

/// Adds the column `total_capacity`, since GMNS gives the capacity of one lane.
pub(super) fn count_lanes(network: &mut NetworkData) {
    if let [Some(Numbers(capacities)), Some(Numbers(lanes))] =
        ["capacity", "lanes"].map(|name| network.links.attribute(name))
    {
        let totals = capacities
            .iter()
            .zip(lanes.iter())
            .map(|(one, lanes)| one?.times(lanes.unwrap_or(Decimal::ONE)));
        let values = Numbers(totals.collect());
        network.links.attributes.push(Attribute { name: "total_capacity".into(), values });
    }
}

/// Fills in the options that the user left out from the link table and the files beside it.
pub(super) fn complete(
    options: &mut ReadOptions,
    columns: &Columns,
    path: Option<&Path>,
) -> Result<Folder> {
    let name = path.and_then(Path::file_name).map(|name| name.to_string_lossy().to_lowercase());
    let path = path.filter(|_| name.is_some_and(|name| name.starts_with("link.")));
    let mut found = Vec::new();
    let mut beside = |table: &str| {
        let names = ["csv", "csv.gz"].map(|suffix| format!("{table}.{suffix}"));
        let file = names
            .iter()
            .filter_map(|name| Some(path?.with_file_name(name)))
            .find(|file| file.is_file());
        found.extend(file.clone());
        file
    };
    let config = beside("config").map(|path| read_config(&path, options)).transpose()?;
    let [length_unit, speed_unit, system] = config.unwrap_or_default();
    options.nodes = options.nodes.take().or_else(|| beside("node"));
    options.turns =
        options.turns.take().or_else(|| (!options.no_turns).then(|| beside("movement"))?);
    options.crs = options.crs.take().or(crs::parse(&system).is_ok().then_some(system));

    let filled = |name| columns.named(&[name]).filter(|&column| columns.numeric[column]);
    let name = |name| filled(name).map(|column| columns.names[column].clone());
    if !options.hops && options.weight.is_none() {
        if let (Some(minutes), None) = (name("vdffftt"), &options.speed) {
            options.weight = Some(minutes);
            options.unit.get_or_insert("minute".into());
        } else if options.speed.is_some() || filled("freespeed").and(filled("length")).is_some() {
            let unit = if speed_unit.to_lowercase().starts_with("m") { " mph" } else { "" };
            options.speed = options.speed.take().or(name("freespeed").map(|speed| speed + unit));
            options.weight = name("length");
        }
    }
    let is_length = options.weight.is_some() && options.weight == name("length");
    let unit = Unit::named(&length_unit).filter(|_| is_length && options.unit.is_none());
    Ok(Folder { files: found, unit })
}

/// What the files beside a link table add to it.
#[derive(Default)]
pub(super) struct Folder {
    files: Vec<PathBuf>,
    /// The unit of the costs.
    unit: Option<Unit>,
}

impl Folder {
    pub(super) fn describe(self, metadata: &mut Metadata) {
        self.unit.into_iter().for_each(|unit| metadata.unit = Some(unit.name.into()));
        if !self.files.is_empty() {
            let names: Vec<_> = self.files.iter().map(|path| path.display().to_string()).collect();
            metadata.notes.push(message!("GMNS: also read {}", names.join(", ")));
            metadata.files.extend(self.files.into_iter().map(Into::into));
        }
    }
}

/// The units of length and speed, and the coordinate system.
fn read_config(path: &Path, options: &ReadOptions) -> Result<[String; 3]> {
    const SETTINGS: [&str; 3] = ["longlength", "speed", "crs"];
    open_beside(path, options, |input, options| {
        let purpose = Purpose { headings: &SETTINGS, titles: &[], shapes: &[] };
        let table = TableReader::open(input, &purpose, options)?;
        let setting = |name| Some(table.sample.first()?.get(table.columns.named(&[name])?).into());
        Ok(SETTINGS.map(|name| setting(name).unwrap_or_default()))
    })
}

/// A column that says who may use each link: GMNS's `allowed_uses`, or AequilibraE's `modes`.
#[derive(Debug)]
pub(super) struct Uses {
    pub(super) column: usize,
    pub(super) profile: Profile,
    has_letters: bool,
}

/// Whether `network` was read from a table with such a column.
pub(super) fn names_uses(network: &NetworkData) -> bool {
    let mut names = network.links.attributes.iter().map(|column| squash(&column.name));
    names.any(|name| name.starts_with("alloweduse") || name == "modes")
}

impl Uses {
    pub(super) fn of(columns: &Columns, options: &ReadOptions) -> Option<Self> {
        let modes = columns.pair("anode", "bnode").and(columns.named(&["modes"]));
        let column = columns.named(&["alloweduses", "alloweduse"]).or(modes)?;
        let profile = options.profile.unwrap_or(Profile::Car);
        Some(Self { column, profile, has_letters: Some(column) == modes })
    }

    /// Whether the traveller may use the link in `row`. A blank allows all.
    pub(super) fn allow(&self, row: &[Field]) -> bool {
        let (letter, names): (_, &[&str]) = match self.profile {
            Profile::Bike => ('b', &["b", "bike", "bicycle"]),
            Profile::Foot => ('w', &["w", "walk", "foot", "ped", "pedestrian"]),
            _ => ('c', &["c", "auto", "car", "sov", "drive", "vehicle"]),
        };
        let cell = row[self.column];
        let uses = cell.lossy().to_lowercase();
        let mut words = uses.split(|code: char| !code.is_alphanumeric());
        (cell.is_missing() && uses != "none")
            || (self.has_letters && uses.contains(letter))
            || words.any(|word| word == "all" || names.contains(&word))
    }
}

/// What a table of nodes says of zones.
#[derive(Debug, Default)]
pub(super) struct Zones {
    /// The nodes that have a `zone_id`, or whose `node_type` is `centroid`, which the flag tells.
    pub(super) rows: Vec<(NodeId, String, bool)>,
}

impl Zones {
    /// Makes the centroids the network's zones. An id that several nodes have is only their area.
    pub(super) fn apply(mut self, network: &mut NetworkData) {
        if self.rows.iter().any(|row| row.2) {
            self.rows.retain(|row| row.2);
        } else if self.rows.iter().filter(|row| row.1 == "0").count() > 1 {
            self.rows.retain(|row| row.1 != "0");
        }
        self.rows.sort();
        self.rows.dedup_by_key(|row| row.0);
        let node_id = |node| network.nodes.ids.get(node).to_string();
        let zone_id =
            |row: &(_, String, _)| if row.1.is_empty() { node_id(row.0) } else { row.1.clone() };
        let ids = Ids::texts(self.rows.iter().map(zone_id).collect());
        let is_distinct =
            (0..).zip(ids.iter()).all(|(zone, id)| ids.find(&id.to_string()) == Some(zone));
        if ids.is_empty() || !is_distinct || !network.roles.zones.is_empty() {
            return;
        }
        let differ = self.rows.iter().any(|row| zone_id(row) != node_id(row.0));
        let roles = &mut *network.roles;
        (roles.zones, roles.zone_ids) =
            (self.rows.iter().map(|row| row.0).collect(), differ.then_some(ids));
        // Where every node is a zone, routes could go nowhere without passing some.
        if roles.zones.len() < network.nodes.ids.len() {
            roles.no_through.extend(roles.zones.iter().map(|&node| node as usize));
            let zones = counted(roles.zones.len(), "zone centroid");
            network.metadata.notes.push(message!("routes do not pass through the {}", zones));
        }
    }
}
