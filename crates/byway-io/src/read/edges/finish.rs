//! Makes the network of a table's links, and records how they were read.

use byway_model::geometry::{Point, Surface, is_on_earth};
use byway_model::words::counted;
use byway_model::{AttributeValues, Metadata, NetworkData, Result, message};

use super::{CostRule, Draft, EdgeRules, marks};
use crate::read::direction::{DIRECTIONS, Twins};
use crate::read::{excerpt, units::Unit};

/// A network as its format's reader leaves it.
pub(in crate::read) struct Parsed {
    pub(in crate::read) network: NetworkData,
    /// Whether the costs are lengths that are still to be measured.
    pub(in crate::read) is_unmeasured: bool,
}

impl From<NetworkData> for Parsed {
    fn from(network: NetworkData) -> Self {
        Self { network, is_unmeasured: false }
    }
}

impl EdgeRules {
    /// The network of links that name their ends.
    pub(in crate::read) fn finish(&self, mut draft: Draft) -> Result<Parsed> {
        let backward = std::mem::take(&mut draft.backward);
        let mut network = self.links(draft)?;
        if self.twins.are_directions(&network.links.ends)? {
            network.links.ends.two_way.clear();
            network.metadata.choose("direction", "one-way");
        }
        marks::apply_to_nodes(&mut network, &backward, self.columns.is_saved())?;
        place_ends(&mut network);
        let (nodes, shapes) = (&network.nodes, &network.links.shapes);
        self.set_system(
            &mut network.metadata,
            nodes.positions.iter().chain(shapes.iter().flatten()),
        );
        self.settle(network)
    }

    /// A link for each row, with its id and its attributes.
    pub(in crate::read) fn links(&self, mut draft: Draft) -> Result<NetworkData> {
        // The edges of graph files have ids that count each pair's edges apart, or only some do.
        let repeated = self.stated.ends.is_some() || self.stated.features;
        let repeated = repeated.then(|| draft.builder.tell_link_ids_apart()).transpose()?.flatten();
        let has_ids = draft.builder.has_link_ids();
        let mut network = draft.builder.finish()?;
        network.links.attributes = self.attributes.finish(draft.attributes);
        network
            .links
            .attributes
            .retain(|column| column.name != "geometry" || !column.values.is_blank());

        let (metadata, name) = (&mut network.metadata, |column| self.columns.describe(column));
        let both = |[first, second]: [usize; 2]| format!("{} and {}", name(first), name(second));
        metadata.set_weight(&self.cost.name(&self.columns));
        if let CostRule::Column(column) = self.cost {
            let unit = match self.columns.durations.contains(&column) {
                true => Unit::named("second"),
                false => Unit::in_name(&name(column)).filter(|_| self.unit.is_none()),
            };
            metadata.unit = unit.map(|unit| unit.name.into());
        }
        self.stated.ends.into_iter().for_each(|ends| metadata.choose("ends", both(ends)));
        metadata.choose("ids", self.id.filter(|_| has_ids).map_or("row numbers".into(), name));
        let direction = match self.direction {
            rule if let Some(column) = rule.column() => name(column),
            _ if let Some(signs) = self.signs => both(signs),
            rule if rule.two_way() == Some(true) => "two-way".into(),
            _ => "one-way".into(),
        };
        metadata.choose("direction", direction);

        let notes = &mut metadata.notes;
        if let (Some(id), Some(column)) = (repeated.as_deref().map(excerpt), self.id) {
            notes.push(message!(
                "some links share a `{}`, so each has a number after it: {} is {}:1, {}:2 and so on",
                name(column), id, id, id
            ));
        }
        let is_default =
            matches!(self.twins, Twins::Doubtful(_)) && self.direction.column().is_none();
        let is_filled =
            |name: &String| network.links.attribute(name).is_some_and(|all| !all.is_blank());
        if let Some(column) =
            self.columns.named(DIRECTIONS).map(name).filter(|it| is_default && is_filled(it))
        {
            notes.push(message!(
                "`{}` holds other values than 1, 0 and -1 or the like, so all links are two-way",
                column
            ));
        }
        if let Some(uses) = self.uses.as_ref().filter(|_| draft.barred > 0) {
            let (column, links) = (name(uses.column), counted(draft.barred, "link"));
            notes.push(message!("`{}` closes {} to {}", column, links, Profile.of(uses.profile)));
        }
        if let (Some(&column), CostRule::Geometry) = (self.stated.false_lengths.first(), self.cost)
        {
            let column = name(column);
            notes.push(message!(
                "`{}` is no length on the ground, so the lines are measured",
                column
            ));
        }
        if let dropped @ 1.. = self.attributes.dropped {
            notes.push(message!(
                "{} with a value in few rows are left out",
                counted(dropped, "column")
            ));
        }
        Ok(network)
    }

    /// Records the stated coordinate system. Without one, `points` are degrees if they all could be.
    pub(in crate::read) fn set_system<'a>(
        &self,
        metadata: &mut Metadata,
        points: impl Iterator<Item = &'a Point> + Clone,
    ) {
        let first = points.clone().find(|point| !point[0].is_nan()).copied();
        metadata.surface = surface_of(points);
        match &self.stated.crs {
            Some(crs) if crs.surface == Surface::Earth && metadata.surface != Surface::Earth => {
                metadata.notes.extend(first.map(|_| {
                    message!(
                        "the coordinates cannot be in {}: name their system with {}",
                        crs.name,
                        Crs
                    )
                }));
            }
            Some(crs) if first.is_some() => metadata.set_crs(crs.clone(), first),
            _ => {}
        }
    }

    /// The last steps, once the links have their ends.
    pub(in crate::read) fn settle(&self, mut network: NetworkData) -> Result<Parsed> {
        marks::apply_to_links(&mut network, self.columns.is_saved())?;
        // `links` writes OpenStreetMap's ways as `way`, which elsewhere could mean anything.
        let has_ways = matches!(network.links.attribute("way"), Some(AttributeValues::Texts(ways))
            if ways.iter().all(|way| way.parse::<i64>().is_ok()));
        network.metadata.openstreetmap = self.columns.named(&["osmid", "osmwayid"]).is_some()
            || (has_ways && self.columns.is_saved() && network.metadata.surface == Surface::Earth);
        Ok(Parsed { network, is_unmeasured: self.cost == CostRule::Geometry })
    }
}

/// The earth, if there are points and every one could be a longitude and a latitude.
pub(in crate::read) fn surface_of<'a>(points: impl Iterator<Item = &'a Point>) -> Surface {
    let mut known = points.filter(|point| !point[0].is_nan()).peekable();
    if known.peek().is_some() && known.all(|&point| is_on_earth(point)) {
        Surface::Earth
    } else {
        Surface::Plane
    }
}

/// Gives nodes without a position that of the end of a line.
pub(in crate::read) fn place_ends(NetworkData { nodes, links, .. }: &mut NetworkData) {
    let (positions, ends) = (&mut *nodes.positions, &*links.ends);
    for (link, line) in links.shapes.iter().enumerate() {
        let [first, .., last] = *line else { continue };
        positions.resize(ends.vertex_count, [f64::NAN; 2]);
        for (node, point) in [(ends.tails[link], first), (ends.heads[link], last)] {
            if positions[node as usize][0].is_nan() {
                positions[node as usize] = point;
            }
        }
    }
}
