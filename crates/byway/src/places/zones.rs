//! Zones: districts that trips start and end in, which join the network at several junctions.
//!
//! A zone that joined at one point would make the driveway there its only way out. So it joins at
//! junctions spread over its ground, by connectors that cost what the streets to them do and never
//! close. They are found by walking the streets, so none jumps a river, and they stay near, so the
//! one road into a valley still cuts it off.

use byway_core::graph::OutArc;
use byway_core::search::Search;
use byway_model::geometry::{Area, BoxIndex, Point, Ruler, bounds};
use byway_model::{
    Access, Amounts, AttributeValues, Decimal, Ids, Location, NodeId, Sites, message,
};
use rayon::prelude::*;

use super::{Joint, Map, Places, Snap, point_of};
use crate::{Error, Index, Network, Result, Zones};

const CONNECTORS: usize = 6;
/// A point's ground reaches this share of the way to the next zone, within these metres.
const SHARE_OF_GAP: f64 = 0.4;
const RADIUS: [f64; 2] = [200.0, 1000.0];

impl Places {
    /// Adds the points or polygons of a file as zones. `size` names a column, such as their people.
    #[cfg(feature = "formats")]
    pub fn read_zones(
        &mut self,
        path: impl AsRef<std::path::Path>,
        size: Option<&str>,
    ) -> Result<Zones> {
        let sites = self.read_source(path.as_ref(), byway_io::read::SiteKind::Zones)?;
        self.zones(&sites, size)
    }

    /// Adds some sites as zones.
    #[doc(hidden)]
    pub fn zones(&mut self, sites: &Sites, size: Option<&str>) -> Result<Zones> {
        let ids = Ids::texts(sites.ids.clone());
        let mut met = foldhash::HashSet::default();
        if let Some(id) = sites.ids.iter().find(|&id| !met.insert(id)) {
            return Err(Error::invalid(format!("two zones have the id \"{id}\"")));
        }
        let sizes = size.map(|column| sizes(sites, column)).transpose()?;
        let is_spread = self.options.snap == Snap::Links
            && sites.locations.iter().any(|site| point_of(site).is_some());
        let nodes = if is_spread { self.spread(sites, true)? } else { self.sites(sites)? };
        Ok(Zones { ids, nodes: nodes.into_iter().map(|node| node.0).collect(), sizes })
    }

    /// As [`Places::all`], for the places that trips choose the nearest of. A polygon, such as a
    /// hospital's grounds, has several ways in, and so joins as a zone does.
    pub fn facilities(&mut self, text: &str) -> Result<Vec<Index>> {
        let sites = self.sites_of(text)?;
        self.facilities_of(&sites)
    }

    /// The same for some sites.
    #[doc(hidden)]
    pub fn facilities_of(&mut self, sites: &Sites) -> Result<Vec<Index>> {
        let is_spread = self.options.snap == Snap::Links
            && sites.locations.iter().any(|site| matches!(site, Location::Area(_)));
        if is_spread { self.spread(sites, false) } else { self.sites(sites) }
    }

    /// Gives connectors to each polygon, and perhaps to each point.
    fn spread(&mut self, sites: &Sites, points_too: bool) -> Result<Vec<Index>> {
        let (network, limit) = (&self.network, self.options.max_snap);
        let (map, centres) =
            (Map::new(network, Snap::Links)?, Vec::from_iter(sites.locations.iter().map(point_of)));
        let index = BoxIndex::new(centres.iter().map(|centre| bounds(centre.as_slice())));
        let join = |search: &mut Search<Decimal>, row: usize| {
            let centre = match (centres[row], &sites.locations[row]) {
                (_, &Location::Node(node)) => return Some(Joint::at(network, node)),
                (_, &Location::Point(point)) if !points_too => return map.join(point, limit),
                (centre, _) => centre?,
            };
            let ruler = Ruler::at(centre, &network.data.metadata);
            let area = if let Location::Area(polygons) = &sites.locations[row] {
                Area::new(polygons)
            } else {
                None
            };
            let others =
                index.near(&ruler, RADIUS[1] / SHARE_OF_GAP).filter(|&other| other as usize != row);
            let gap = others
                .filter_map(|other| centres[other as usize])
                .map(|other| ruler.metres_to(other))
                .fold(f64::INFINITY, f64::min);
            let corner = |area: &Area| {
                area.bounds.map(|corner| ruler.metres_to(corner)).into_iter().fold(0.0, f64::max)
            };
            let radius =
                area.as_ref().map_or((SHARE_OF_GAP * gap).clamp(RADIUS[0], RADIUS[1]), corner);
            let joint = map.join(centre, if area.is_some() { limit.max(radius) } else { limit })?;
            let ground =
                Ground { network, map: &map, ruler, radius: radius.max(joint.metres), area };
            Some(Joint {
                access: Access::Connectors(ground.connectors(&joint, search)),
                position: centre,
                ..joint
            })
        };
        let joints: Vec<_> =
            (0..centres.len()).into_par_iter().map_init(Search::default, join).collect();
        if let Some(row) = joints.iter().position(Option::is_none) {
            return Err(self.too_far(sites, row, Snap::Links));
        }
        let joints = Vec::from_iter(joints.into_iter().flatten());
        self.notes.extend(super::note(network, sites, &joints));
        Ok(joints.into_iter().enumerate().map(|(row, joint)| self.add(sites, row, joint)).collect())
    }
}

/// Where one zone lies: in its polygon, or within a radius of its point.
struct Ground<'a> {
    network: &'a Network,
    map: &'a Map<'a>,
    ruler: Ruler,
    radius: f64,
    area: Option<Area>,
}

impl Ground<'_> {
    fn connectors(&self, joint: &Joint, search: &mut Search<Decimal>) -> Vec<(NodeId, Decimal)> {
        let (network, links) = (self.network, &*self.network.data.links);
        let position = |node: NodeId| network.data.nodes.positions[node as usize];
        let is_usable = |node| {
            self.map.is_on_mainland(node) && !network.layout().no_through.contains(node as usize)
        };
        let starts = match &joint.access {
            Access::Links(on) => {
                [&links.ends.tails, &links.ends.heads].map(|ends| ends[on[0].0 as usize]).into()
            }
            &Access::Node(node) => vec![node],
            _ => Vec::new(),
        };
        let nearness =
            |&node: &NodeId| (!is_usable(node), self.ruler.metres_to(position(node)).to_bits());
        let start = starts.into_iter().min_by_key(nearness).expect("a joint is on the network");

        let mut junctions = Vec::new();
        search.clear();
        search.start(start, Decimal::ZERO, Decimal::ZERO);
        while let Some((cost, node)) = search.pop() {
            let metres = self.ruler.metres_to(position(node));
            if node != start && !(metres <= 1.5 * self.radius && is_usable(node)) {
                continue;
            }
            let mut arcs = Vec::from_iter(network.incident_links(node).filter_map(|link| {
                let ends = links.ends.ends(link);
                Some(OutArc {
                    head: ends.source ^ ends.target ^ node,
                    cost: links.costs.get(link as usize)?.max(Decimal::ZERO),
                    edge: link,
                })
            }));
            search.relax(node, arcs.iter().copied());
            arcs.sort_unstable_by_key(|arc| arc.head);
            arcs.dedup_by_key(|arc| arc.head);
            let is_inside = self
                .area
                .as_ref()
                .map_or(metres <= self.radius, |area| area.contains(position(node)));
            junctions
                .extend((is_inside && arcs.len() > 2 && is_usable(node)).then_some((node, cost)));
        }
        if junctions.is_empty() {
            return vec![(start, Decimal::ZERO)];
        }
        spread_out(junctions, position, network)
    }
}

/// The first junction, and then each time the one farthest from those chosen.
fn spread_out(
    junctions: Vec<(NodeId, Decimal)>,
    position: impl Fn(NodeId) -> Point,
    network: &Network,
) -> Vec<(NodeId, Decimal)> {
    let (mut gaps, mut chosen, mut next) = (vec![f64::INFINITY; junctions.len()], Vec::new(), 0);
    while chosen.len() < CONNECTORS && gaps[next] > 0.0 {
        chosen.push(junctions[next]);
        let ruler = Ruler::at(position(junctions[next].0), &network.data.metadata);
        for (gap, &(node, _)) in gaps.iter_mut().zip(&junctions) {
            *gap = gap.min(ruler.metres_to(position(node)));
        }
        next = (0..gaps.len()).max_by(|&a, &b| gaps[a].total_cmp(&gaps[b])).unwrap_or_default();
    }
    chosen
}

fn sizes(sites: &Sites, column: &str) -> Result<Amounts> {
    if let Some(AttributeValues::Texts(texts)) = sites.attribute(column)
        && let Some(row) = texts.iter().position(|text| text.parse::<Decimal>().is_err())
    {
        let (id, text) = (sites.ids.get(row), texts.get(row));
        return Err(Error::invalid(format!(
            "the {column} of zone \"{id}\" is \"{text}\", and not a number"
        )));
    }
    let Some(AttributeValues::Numbers(sizes)) = sites.attribute(column) else {
        return Err(Error::Invalid(message!(
            "{} names no column of numbers; the zones have {}",
            Size.of(column),
            sites.headings()
        )));
    };
    match sizes.iter().position(|size| size.is_none_or(Decimal::is_negative)) {
        Some(row) => Err(Error::invalid(format!(
            "the {column} of zone \"{}\" is blank or negative",
            sites.ids.get(row)
        ))),
        None => Ok(sizes.clone()),
    }
}
