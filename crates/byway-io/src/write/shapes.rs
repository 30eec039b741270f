//! Where links and routes run.

use byway_core::graph::Links;

use crate::model::{Atlas, Point, Question, Table, Values};

/// The geometry of a network.
#[derive(Clone, Copy)]
pub(super) struct Shapes<'a> {
    atlas: &'a Atlas,
    pub(super) links: &'a Links,
}

impl<'a> Shapes<'a> {
    /// `None` if the network has no coordinates.
    pub(super) fn of(table: &'a Table) -> Option<Self> {
        let atlas = &*table.atlas;
        atlas.positions.iter().any(is_known).then(|| Self { atlas, links: &table.links })
    }

    /// The line of each row, if the table lists the network itself and so must carry its geometry.
    pub(super) fn of_listed_links(table: &'a Table) -> Option<(Self, &'a [u32])> {
        match (&table.question, table.column("link")) {
            (Question::Links, Some(Values::Links(links))) => Some((Self::of(table)?, links)),
            _ => None,
        }
    }

    /// The position of a node, unless it is unknown or `node` is [`Values::NONE`].
    pub(super) fn point(self, node: u32) -> Option<Point> {
        self.atlas.positions.get(node as usize).copied().filter(is_known)
    }

    /// The link's own line, which is empty where the link is straight.
    pub(super) fn own(self, link: u32) -> &'a [Point] {
        if self.atlas.shapes.is_empty() { &[] } else { self.atlas.shapes.get(link as usize) }
    }

    pub(super) fn straight(self, from: u32, to: u32) -> Option<Vec<Point>> {
        Some(vec![self.point(from)?, self.point(to)?])
    }

    /// The line of a link from its tail to its head.
    pub(super) fn link(self, link: u32) -> Option<Vec<Point>> {
        let (tail, head) = (self.links.tails[link as usize], self.links.heads[link as usize]);
        match self.own(link) {
            [] | [_] => self.straight(tail, head),
            shape => Some(shape.to_vec()),
        }
    }

    /// The line of a link as it is travelled from one of its ends.
    pub(super) fn link_from(self, link: u32, from: u32) -> Option<Vec<Point>> {
        let mut line = self.link(link)?;
        if self.links.tails[link as usize] != from {
            line.reverse();
        }
        Some(line)
    }

    /// The line of a route, which goes straight past any node without a position.
    pub(super) fn route(self, nodes: &[u32], links: &[u32]) -> Option<Vec<Point>> {
        if let [only] = *nodes {
            return self.straight(only, only);
        }
        let mut line = Vec::new();
        for (step, &node) in nodes.iter().enumerate() {
            match links.get(step).and_then(|&link| self.link_from(link, node)) {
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

pub(super) fn is_known(point: &Point) -> bool {
    point.iter().all(|value| value.is_finite())
}
