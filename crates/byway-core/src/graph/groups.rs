//! Edges or vertices that stand for one thing, and so close together.

use foldhash::HashSet;

use super::EdgeList;
use crate::{NONE, search::Route};

/// A grouping of a graph's edges, or of its vertices. An element may be in no group.
#[derive(Clone, Debug, Default)]
pub struct Groups {
    count: usize,
    /// By element. Empty where each element is the group of its own number.
    group_of: Vec<u32>,
    /// The elements in order of group, and where each group starts among them.
    members: Vec<u32>,
    first_member: Vec<u32>,
    /// By element, whether closing it alone can differ from closing its group.
    is_shared: Vec<bool>,
}

impl Groups {
    /// `count` elements, each in a group of its own. This takes no memory.
    pub fn singletons(count: usize) -> Self {
        Self { count, ..Self::default() }
    }

    /// `count` groups, given the group of each element or [`NONE`].
    pub fn new(count: usize, group_of: Vec<u32>) -> Self {
        let grouped =
            || (0..group_of.len() as u32).zip(&group_of).filter(|(_, group)| **group != NONE);
        // A counting sort, which leaves each group's end where the next one's start belongs.
        let mut first_member = vec![0; count + 2];
        grouped().for_each(|(_, &group)| first_member[group as usize + 2] += 1);
        let is_shared = group_of
            .iter()
            .map(|&group| group != NONE && first_member[group as usize + 2] > 1)
            .collect();
        (2..count + 2).for_each(|group| first_member[group] += first_member[group - 1]);
        let mut members = vec![0; first_member.pop().unwrap_or_default() as usize];
        for (member, &group) in grouped() {
            members[first_member[group as usize + 1] as usize] = member;
            first_member[group as usize + 1] += 1;
        }
        Self { count, group_of, members, first_member, is_shared }
    }

    /// As [`Groups::new`], for the edges of `edges`.
    ///
    /// Two one-way edges in opposite directions are not shared: once a shortest path has lost one
    /// of them, the other could only lead it back to where it has been.
    pub fn of_edges(count: usize, group_of: Vec<u32>, edges: &EdgeList) -> Self {
        let mut groups = Self::new(count, group_of);
        for bounds in groups.first_member.windows(2) {
            if let [a, b] = groups.members[bounds[0] as usize..bounds[1] as usize]
                && let [a, b] = [a as usize, b as usize]
                && (edges.tails[a], edges.heads[a]) == (edges.heads[b], edges.tails[b])
                && !edges.two_way.contains(a)
                && !edges.two_way.contains(b)
            {
                (groups.is_shared[a], groups.is_shared[b]) = (false, false);
            }
        }
        groups
    }

    /// The number of groups.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether each element is the group of its own number.
    pub fn are_singletons(&self) -> bool {
        self.first_member.is_empty()
    }

    /// The group of `element`, or [`NONE`].
    #[inline]
    pub fn of(&self, element: u32) -> u32 {
        self.group_of.get(element as usize).copied().unwrap_or(element)
    }

    /// The elements of `group`, in order.
    pub fn members(&self, group: u32) -> impl Iterator<Item = u32> + Clone + '_ {
        let bounds = self.first_member.get(group as usize..group as usize + 2);
        let listed = bounds.map_or(&[][..], |at| &self.members[at[0] as usize..at[1] as usize]);
        listed.iter().copied().chain(self.are_singletons().then_some(group))
    }

    /// Whether any element [is shared](Groups::is_shared).
    pub(crate) fn any_shared(&self) -> bool {
        self.is_shared.contains(&true)
    }

    /// Whether closing `element` alone can differ from closing its group.
    #[inline]
    pub fn is_shared(&self, element: u32) -> bool {
        self.is_shared.get(element as usize).is_some_and(|&shared| shared)
    }
}

/// What an analysis closes, one group at a time.
#[derive(Clone, Copy, Debug)]
pub enum Close<'a> {
    /// Groups of edges.
    Edges(&'a Groups),
    /// Groups of vertices.
    Vertices(&'a Groups),
}

impl<'a> Close<'a> {
    /// The groups, of whichever kind.
    pub fn groups(self) -> &'a Groups {
        let (Self::Edges(groups) | Self::Vertices(groups)) = self;
        groups
    }

    /// The edges of `route`, or its vertices other than its ends.
    pub(crate) fn elements<C>(self, route: &Route<C>) -> &[u32] {
        match self {
            Self::Edges(_) => &route.edges,
            Self::Vertices(_) => route.vertices.get(1..route.edges.len()).unwrap_or_default(),
        }
    }

    /// The groups that `route` passes, in order and each once, apart from those of its ends.
    pub fn along<C>(self, route: &Route<C>) -> Vec<u32> {
        let (groups, ends) =
            (self.groups(), [route.vertices[0], route.vertices[route.edges.len()]]);
        let mut met = HashSet::from_iter([NONE]);
        met.extend(
            ends.into_iter()
                .filter(|_| matches!(self, Self::Vertices(_)))
                .map(|end| groups.of(end)),
        );
        let passed = self.elements(route).iter().map(|&element| groups.of(element));
        passed.filter(|&group| groups.are_singletons() || met.insert(group)).collect()
    }
}
