//! The link or node nearest to a point.
//!
//! A search looks within a small radius first, and widens it until it finds something on the
//! mainland. A scrap of car park that leads nowhere is taken only where nothing else is in reach.

use byway_model::geometry::{BoxIndex, Foot, Point, Ruler, bounds, length};
use byway_model::{Access, AttributeValues, LinkId, NetworkData, NodeId, message, table::Shapes};

use super::Snap;
use crate::network::{Mainland, cached};
use crate::{Error, Network, Result};

/// A strong component of this many nodes is as good to join as the largest.
const LEAST_ISLAND: u32 = 200;
const FIRST_RADIUS: f64 = 25.0;
/// Points that are this many metres apart, which is about what seven decimals tell, are one.
const TOLERANCE: f64 = 0.02;

/// Where a site joins the network.
#[derive(Clone, Debug)]
pub(super) struct Joint {
    pub(super) access: Access,
    pub(super) position: Point,
    /// How far that is from the site.
    pub(super) metres: f64,
}

impl Joint {
    pub(super) fn at(network: &Network, node: NodeId) -> Self {
        let position = network.data.nodes.positions.get(node as usize).copied();
        Self {
            access: Access::Node(node),
            position: position.unwrap_or([f64::NAN; 2]),
            metres: 0.0,
        }
    }
}

/// A network's links or its nodes, indexed. Closures make no difference to it, so that a point is
/// the same point before and after one.
pub(super) struct Map<'a> {
    network: &'a Network,
    snap: Snap,
    pub(super) index: &'a BoxIndex,
    mainland: &'a Mainland,
    /// OpenStreetMap's kind of each link. Nobody boards a ferry in mid-channel.
    kinds: Option<&'a AttributeValues>,
}

impl<'a> Map<'a> {
    pub(super) fn check(network: &Network) -> Result<()> {
        let unplaced = || {
            Error::Invalid(message!(
                "points and areas need the nodes' coordinates; give them with {}",
                Nodes
            ))
        };
        Shapes::of(&network.data).map(drop).ok_or_else(unplaced)
    }

    pub(super) fn new(network: &'a Network, snap: Snap) -> Result<Self> {
        Self::check(network)?;
        let lookups = &*network.lookups;
        let count = if snap == Snap::Links { network.link_count() } else { network.node_count() };
        let index = || {
            BoxIndex::new(
                (0..count as u32).map(|thing| with_line(&network.data, snap, thing, bounds)),
            )
        };
        let (index, mainland) = rayon::join(
            || cached(&lookups.boxes[snap as usize], index),
            || cached(&lookups.mainland, || network.mainland(&Default::default(), LEAST_ISLAND)),
        );
        Ok(Self { network, snap, index, mainland, kinds: network.data.links.attribute("highway") })
    }

    pub(super) fn is_on_mainland(&self, node: NodeId) -> bool {
        self.mainland.joins(node) == [true; 2]
    }

    pub(super) fn line(&self, thing: u32) -> Vec<Point> {
        with_line(&self.network.data, self.snap, thing, <[_]>::to_vec)
    }

    /// Where `point` joins, unless it is over `limit` metres from everything.
    pub(super) fn join(&self, point: Point, limit: f64) -> Option<Joint> {
        let (ruler, links) =
            (Ruler::at(point, &self.network.data.metadata), &self.network.data.links);
        let is_afloat = |link: u32| matches!(self.kinds, Some(AttributeValues::Texts(kinds)) if ["ferry", "shuttle_train"].contains(&kinds.get(link as usize)));
        let is_preferred = |&&(thing, _): &&(u32, Foot)| match self.snap {
            Snap::Links => self.mainland.holds(thing) && !is_afloat(thing),
            Snap::Nodes => self.is_on_mainland(thing),
        };
        let is_open =
            |&thing: &u32| self.snap == Snap::Nodes || links.costs.get(thing as usize).is_some();
        let mut radius = FIRST_RADIUS.min(limit);
        loop {
            let foot = |thing| {
                (thing, with_line(&self.network.data, self.snap, thing, |line| ruler.foot(line)))
            };
            let mut near = Vec::from_iter(
                self.index
                    .near(&ruler, radius)
                    .map(foot)
                    .filter(|near| near.1.metres <= radius && is_open(&near.0)),
            );
            near.sort_unstable_by(|a, b| a.1.metres.total_cmp(&b.1.metres).then(a.0.cmp(&b.0)));
            near.dedup_by_key(|near| near.0);
            let is_last = radius.total_cmp(&limit).is_ge();
            match near.iter().find(is_preferred).or(near.first().filter(|_| is_last)) {
                Some(&(thing, foot)) => return Some(self.joint(thing, foot, &near)),
                None if is_last => return None,
                None => radius = limit.min(3.0 * radius),
            }
        }
    }

    fn joint(&self, thing: u32, foot: Foot, near: &[(u32, Foot)]) -> Joint {
        let at = |node| Joint { metres: foot.metres, ..Joint::at(self.network, node) };
        if self.snap == Snap::Nodes {
            return at(thing);
        }
        let (links, metadata) = (&*self.network.data.links.ends, &self.network.data.metadata);
        let (ends, here, line) =
            (links.ends(thing), Ruler::at(foot.point, metadata), self.line(thing));
        let mut tips = [(ends.source, line[0]), (ends.target, line[line.len() - 1])].into_iter();
        if let Some((node, _)) = tips.find(|tip| here.metres_to(tip.1) <= TOLERANCE) {
            return at(node);
        }
        let is_twin = |&&(link, other): &&(LinkId, Foot)| {
            let own = links.ends(link);
            [[own.source, own.target], [own.target, own.source]]
                .contains(&[ends.source, ends.target])
                && here.metres_to(other.point) <= TOLERANCE
        };
        let share = |&(link, foot): &(LinkId, Foot)| {
            let line = self.line(link);
            let before = length(&[&line[..foot.after], &[foot.point]].concat(), metadata.surface);
            (link, (before / length(&line, metadata.surface)).min(1.0))
        };
        let access = Access::Links(near.iter().filter(is_twin).map(share).collect());
        Joint { access, position: foot.point, metres: foot.metres }
    }
}

/// Hands the points of a link or node to `work`. Any that is unknown is NaN.
fn with_line<T>(
    network: &NetworkData,
    snap: Snap,
    thing: u32,
    work: impl FnOnce(&[Point]) -> T,
) -> T {
    let (positions, links) = (&network.nodes.positions, &network.links);
    if snap == Snap::Nodes {
        work(&[positions[thing as usize]])
    } else if !links.shapes.is_empty() && links.shapes.get(thing as usize).len() > 1 {
        work(links.shapes.get(thing as usize))
    } else {
        let ends = links.ends.ends(thing);
        work(&[ends.source, ends.target].map(|end| positions[end as usize]))
    }
}
