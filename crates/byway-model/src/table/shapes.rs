//! Where links, routes and the rows of an answer lie.

use super::{Role, Table, Values};
use crate::geometry::{Point, Ruler, is_known};
use crate::{Access, LinkId, Lists, NetworkData, NodeId};

/// The geometry of a network.
#[derive(Clone, Copy)]
pub struct Shapes<'a>(&'a NetworkData);

/// What the rows of a table are on a map.
pub enum Subject<'a> {
    /// The nodes and links of a route each.
    Routes(&'a Lists<NodeId>, &'a Lists<LinkId>),
    /// A link each, and the end from which it is drawn.
    Links(&'a [LinkId], &'a [NodeId]),
    /// Two links each.
    LinkPairs(&'a [LinkId], &'a [LinkId]),
    /// Any number of links each.
    LinkSets(&'a Lists<LinkId>),
    /// A node each.
    Nodes(&'a [NodeId]),
    /// Two nodes each.
    Pairs(&'a [NodeId], &'a [NodeId]),
    /// Nothing that has a place.
    Nowhere,
}

impl<'a> Subject<'a> {
    /// What the rows of [`Sheet::flat`](super::Sheet::flat) are.
    pub fn of(table: &'a Table) -> Self {
        use Values::{LinkLists, Links, NodeLists, Nodes};
        match [Role::Members, Role::Subject, Role::Partner].map(|role| table.playing(role)) {
            [Some(LinkLists(sets)), ..] => return Self::LinkSets(sets),
            [_, Some(Links(links)), Some(Links(others))] => return Self::LinkPairs(links, others),
            _ => {}
        }
        let roles = [Role::RouteNodes, Role::RouteLinks, Role::Subject, Role::From, Role::To];
        match roles.map(|role| table.playing(role)) {
            [Some(NodeLists(nodes)), Some(LinkLists(links)), ..] => Self::Routes(nodes, links),
            [.., Some(Links(links)), Some(Nodes(from)), _] => Self::Links(links, from),
            [.., Some(Nodes(nodes)), _, _] => Self::Nodes(nodes),
            [.., Some(Nodes(from)), Some(Nodes(to))] => Self::Pairs(from, to),
            _ if table.columns.is_empty() && !table.about.ends.is_empty() => {
                Self::Pairs(&table.about.starts, &table.about.ends)
            }
            _ => Self::Nowhere,
        }
    }
}

impl<'a> Shapes<'a> {
    /// `None` if the network has no coordinates.
    pub fn of(network: &'a NetworkData) -> Option<Self> {
        network.nodes.positions.iter().any(is_known).then_some(Self(network))
    }

    /// The link of each row, if the table lists the network itself and so must carry its geometry.
    pub fn of_listed_links(table: &'a Table) -> Option<(Self, &'a [LinkId])> {
        match table.playing(Role::LinkCost).and(table.playing(Role::Subject))? {
            Values::Links(links) => Some((Self::of(&table.network)?, links)),
            _ => None,
        }
    }

    /// The parts of one row that have a place. Each is one point, or the points of a line.
    pub fn row(self, subject: &Subject, row: usize) -> Vec<Vec<Point>> {
        let lines = |links: &[LinkId]| links.iter().filter_map(|&link| self.link(link)).collect();
        Vec::from_iter(match *subject {
            Subject::LinkPairs(links, others) => return lines(&[links[row], others[row]]),
            Subject::LinkSets(sets) => return lines(sets.get(row)),
            Subject::Routes(nodes, links) => self.route(nodes.get(row), links.get(row)),
            Subject::Links(links, from) => self.link_from(links[row], from[row]),
            Subject::Nodes(nodes) => self.point(nodes[row]).map(|point| vec![point]),
            Subject::Pairs(from, to) => self.straight(from[row], to[row]),
            Subject::Nowhere => None,
        })
    }

    /// The position of a node, unless it is unknown or `node` is [`Values::NONE`].
    pub fn point(self, node: NodeId) -> Option<Point> {
        self.0.nodes.positions.get(node as usize).copied().filter(is_known)
    }

    /// The link's own line, which is empty where the link is straight.
    pub fn own(self, link: LinkId) -> &'a [Point] {
        let shapes = &self.0.links.shapes;
        if shapes.is_empty() { &[] } else { shapes.get(link as usize) }
    }

    fn straight(self, from: NodeId, to: NodeId) -> Option<Vec<Point>> {
        Some(vec![self.point(from)?, self.point(to)?])
    }

    /// The line of a link from its tail to its head.
    pub fn link(self, link: LinkId) -> Option<Vec<Point>> {
        let ends = self.0.links.ends.ends(link);
        match self.own(link) {
            [] | [_] => self.straight(ends.source, ends.target),
            shape => Some(shape.to_vec()),
        }
    }

    /// The line of a link as it is travelled from one of its ends.
    fn link_from(self, link: LinkId, from: NodeId) -> Option<Vec<Point>> {
        let mut line = self.link(link)?;
        if self.0.links.ends.tails[link as usize] != from {
            line.reverse();
        }
        Some(line)
    }

    /// The line of a link between two nodes, either of which may be a place part of the way along.
    fn part(self, link: LinkId, ends: [NodeId; 2]) -> Option<Vec<Point>> {
        if ends.iter().all(|&end| self.0.place(end).is_none()) {
            return self.link_from(link, ends[0]);
        }
        let line = self.link(link)?;
        let links = &self.0.links.ends;
        // A loop has its node at both ends. A route leaves by the nearer, where it may.
        let is_start =
            |end: NodeId| match self.0.place(ends[0] ^ ends[1] ^ end).map(|place| &place.access) {
                _ if links.tails[link as usize] != links.heads[link as usize] => {
                    end == links.tails[link as usize]
                }
                Some(Access::Links(on)) if links.two_way.contains(link as usize) => on[0].1 <= 0.5,
                _ => end == ends[0],
            };
        let stop = |end: NodeId| match self.0.place(end) {
            Some(place) => {
                (Ruler::at(place.position, &self.0.metadata).foot(&line).after, place.position)
            }
            None if is_start(end) => (1, line[0]),
            None => (line.len() - 1, line[line.len() - 1]),
        };
        let [(first, start), (last, end)] = ends.map(stop);
        let mut between = line[first.min(last)..first.max(last)].to_vec();
        if first > last {
            between.reverse();
        }
        Some([&[start], &between[..], &[end]].concat())
    }

    /// The line of a route, which goes straight past any node without a position.
    fn route(self, nodes: &[NodeId], links: &[LinkId]) -> Option<Vec<Point>> {
        let mut line = Vec::new();
        for (step, &node) in nodes.iter().enumerate() {
            match links.get(step).and_then(|&link| self.part(link, [node, nodes[step + 1]])) {
                Some(piece) => line.extend(piece),
                None => line.extend(self.point(node)),
            }
        }
        line.dedup();
        if let [only] = *line {
            line.push(only);
        }
        (!line.is_empty()).then_some(line)
    }
}
