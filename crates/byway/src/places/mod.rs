//! Places: what users mean by a point, a file of addresses, a hospital or a district.

mod areas;
mod options;
mod points;
mod snap;
#[cfg(feature = "formats")]
mod sources;
mod zones;

use std::ffi::OsString;

use byway_model::geometry::{Point, centre};
use byway_model::words::{counted, grouped};
use byway_model::{Access, Location, NodeId, Place, Sites, message};
pub use options::{Snap, SnapOptions};
use rayon::prelude::*;
use snap::{Joint, Map};

use crate::{Error, Index, Network, Result};

/// Gathers the places that a question is about, and then gives the network that they have joined.
///
/// ```
/// # use byway::{Network, Places};
/// let street = "from,to,metres,geometry\na,b,1000,\"LINESTRING (5 50, 5.014 50)\"\n";
/// let street = Network::read_from(street.as_bytes(), "street.csv", &Default::default())?;
/// let mut places = Places::new(&street, Default::default());
/// let (shop, end) = (places.one("geo:50.0001,5.0035")?, places.one("b")?);
/// assert_eq!(places.network().route(shop, end)?.unwrap().cost(), 750);
/// # Ok::<(), byway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Places {
    network: Network,
    options: SnapOptions,
    #[cfg(feature = "formats")]
    reading: sources::Reading,
    added: Vec<Place>,
    files: Vec<OsString>,
    notes: Vec<String>,
}

impl Places {
    /// No places yet, on `network`.
    pub fn new(network: &Network, options: SnapOptions) -> Self {
        Self {
            network: network.clone(),
            options,
            #[cfg(feature = "formats")]
            reading: Default::default(),
            added: network.data.places.to_vec(),
            files: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// The network in which the indices given so far stand for their places.
    pub fn network(&self) -> Network {
        let mut network = match self.added.len() == self.network.data.places.len() {
            true => self.network.clone(),
            false => self.network.with_places(self.added.clone()),
        };
        if !self.files.is_empty() {
            std::sync::Arc::make_mut(&mut network.data)
                .metadata
                .files
                .extend_from_slice(&self.files);
        }
        network
    }

    /// Where the points have joined, in words, since this was last asked.
    pub fn take_notes(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notes)
    }

    /// Goes on from `network`, which is the one before with other things closed.
    #[doc(hidden)]
    pub fn move_to(&mut self, network: &Network) {
        self.network = network.clone();
    }

    /// Adds a point in the network's own coordinates, which rows will call `id`.
    pub fn point(&mut self, id: &str, point: [f64; 2]) -> Result<Index> {
        Ok(self.sites(&site(id, point))?[0])
    }

    /// Adds all that `text` means: a node's id or name, `geo:LATITUDE,LONGITUDE`, `xy:X,Y`, `@FILE`
    /// or `osm:KEY=VALUE`.
    pub fn all(&mut self, text: &str) -> Result<Vec<Index>> {
        let sites = self.sites_of(text)?;
        self.sites(&sites)
    }

    /// As [`Places::all`], where one place is needed.
    pub fn one(&mut self, text: &str) -> Result<Index> {
        match self.all(text)?[..] {
            [place] => Ok(place),
            ref all => Err(Error::invalid(format!(
                "{text} is {}, and one is needed",
                counted(all.len(), "place")
            ))),
        }
    }

    /// As [`Places::all`], where only nodes will do, as for a closure. A point means the nearest.
    pub fn nodes(&mut self, text: &str) -> Result<Vec<Index>> {
        let sites = self.sites_of(text)?;
        self.nodes_of(&sites)
    }

    /// The nodes that are nearest to some sites.
    #[doc(hidden)]
    pub fn nodes_of(&mut self, sites: &Sites) -> Result<Vec<Index>> {
        let node = |joint: Joint| {
            if let Access::Node(node) = joint.access {
                Index(node)
            } else {
                unreachable!("only nodes were asked for")
            }
        };
        Ok(self.joints(sites, Snap::Nodes)?.into_iter().map(node).collect())
    }

    /// Adds some sites.
    #[doc(hidden)]
    pub fn sites(&mut self, sites: &Sites) -> Result<Vec<Index>> {
        let joints = self.joints(sites, self.options.snap)?.into_iter().enumerate();
        let add = |(row, joint): (usize, Joint)| match sites.locations[row] {
            Location::Node(node)
                if self.network.node_id(node).to_string() == sites.ids.get(row) =>
            {
                Index(node)
            }
            _ => self.add(sites, row, joint),
        };
        Ok(joints.map(add).collect())
    }

    fn add(&mut self, sites: &Sites, row: usize, Joint { access, position, .. }: Joint) -> Index {
        let (id, name) = (sites.ids.get(row).into(), sites.text("name", row).unwrap_or_default());
        self.added.push(Place { id, name, position, access });
        Index((self.network.node_count() + self.added.len() - 1) as NodeId)
    }

    fn joints(&mut self, sites: &Sites, snap: Snap) -> Result<Vec<Joint>> {
        let (network, limit) = (&self.network, self.options.max_snap);
        let map = sites
            .locations
            .iter()
            .any(|site| !matches!(site, Location::Node(_)))
            .then(|| Map::new(network, snap))
            .transpose()?;
        let join = |(row, location): (usize, &Location)| match (location, &map) {
            (&Location::Node(node), _) => Ok(Joint::at(network, node)),
            (_, map) => map
                .as_ref()
                .zip(point_of(location))
                .and_then(|(map, point)| map.join(point, limit))
                .ok_or(row),
        };
        let joints: Vec<_> =
            sites.locations.par_iter().enumerate().with_min_len(256).map(join).collect();
        let joints = joints
            .into_iter()
            .collect::<std::result::Result<Vec<_>, _>>()
            .map_err(|row| self.too_far(sites, row, snap))?;
        self.notes.extend(map.and_then(|_| note(network, sites, &joints)));
        Ok(joints)
    }

    fn too_far(&self, sites: &Sites, row: usize, snap: Snap) -> Error {
        let (id, limit) = (sites.ids.get(row), self.options.max_snap);
        let swapped = point_of(&sites.locations[row]).zip(Map::new(&self.network, snap).ok());
        let swapped = swapped.and_then(|([x, y], map)| map.join([y, x], limit));
        let hint = if swapped.is_some() {
            "its two coordinates look swapped; if they are not, "
        } else {
            ""
        };
        let kind = if snap == Snap::Links { "link" } else { "node" };
        Error::Invalid(message!(
            "the place \"{}\" is over {} m from every {}: {}raise {}",
            id,
            limit,
            kind,
            hint,
            MaxSnap
        ))
    }

    /// The sites that `text` names.
    fn sites_of(&mut self, text: &str) -> Result<Sites> {
        #[cfg(feature = "formats")]
        if self.network.data.nodes.ids.find(text).is_none()
            && let Some(sites) = self.read(text)?
        {
            return Ok(sites);
        }
        self.listed([text])
    }

    /// Sites that are each a node's id or name, or a point.
    #[doc(hidden)]
    pub fn listed<'a>(&self, entries: impl IntoIterator<Item = &'a str>) -> Result<Sites> {
        let (network, mut sites) = (&self.network, Sites::default());
        for text in entries {
            let (id, location) = match network.point(text)? {
                Some(point) => (text.trim().into(), Location::Point(point)),
                None => network
                    .named(text)
                    .map(|Index(node)| (network.node_id(node).to_string(), Location::Node(node)))?,
            };
            sites.ids.push(&id);
            sites.locations.push(location);
        }
        Ok(sites)
    }
}

fn site(id: &str, point: Point) -> Sites {
    Sites {
        ids: [id].into_iter().collect(),
        locations: vec![Location::Point(point)],
        ..Sites::default()
    }
}

/// The point that stands for a site, unless it is a node.
fn point_of(location: &Location) -> Option<Point> {
    match location {
        Location::Node(_) => None,
        Location::Point(point) => Some(*point),
        Location::Area(polygons) => centre(polygons),
    }
}

/// Where the one site joined, or how far the farthest of many had to go.
fn note(network: &Network, sites: &Sites, joints: &[Joint]) -> Option<String> {
    let (row, joint) =
        joints.iter().enumerate().max_by(|a, b| a.1.metres.total_cmp(&b.1.metres))?;
    let (id, metres) = (sites.ids.get(row), grouped(joint.metres.round() as u64));
    let target = match &joint.access {
        Access::Links(links) => format!("link {}", network.data.links.ids.get(links[0].0)),
        Access::Node(node) => format!("node {}", network.node_id(*node)),
        _ => "the network".into(),
    };
    let whose = if joints.len() > 1 {
        format!("Of {}, the farthest out is {id}: it", counted(joints.len(), "place"))
    } else {
        id.into()
    };
    Some(format!("{whose} snapped to {target}, {metres} m away"))
}
