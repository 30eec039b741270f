//! Closing the groups that have several members, as a link has beside a turn rule.
//!
//! Such a group may cut a tree in several places, and takes away sidetracks too, so each gets a
//! repair of its own, unless nothing below its cuts has changed since the last tree.

use std::ops::Range;

use super::Loss;
use super::preorder::Position;
use super::repair::{Cut, Repairer};
use super::sidetracks::Context;
use crate::graph::{Close, View};
use crate::{Control, EdgeId, NONE, Result, VertexId, cost::Width};

pub(super) struct SharedGroups<'a, C: Width> {
    close: Close<'a>,
    elements: Option<&'a [u32]>,
    groups: Vec<Group>,
    repairer: Repairer<C>,
    cuts: Vec<Cut>,
}

struct Group {
    number: u32,
    /// Its vertices in the graph that is searched; or its edges there, each with its head.
    members: Vec<(VertexId, Option<EdgeId>)>,
    /// How often it cut the last tree, and the loss from that.
    cuts: usize,
    loss: Loss,
}

impl<'a, C: Width> SharedGroups<'a, C> {
    /// Where `view` is part of the graph that `close` groups, `elements` leads back to that.
    pub(super) fn new(view: View<C>, close: Close<'a>, elements: Option<&'a [u32]>) -> Self {
        let (groups, mut members) = (close.groups(), Vec::new());
        let mut note = |index: u32, member| {
            let element = in_whole(elements, index);
            members.extend(groups.is_shared(element).then(|| (groups.of(element), member)));
        };
        let vertices = if groups.any_shared() { view.vertex_count() } else { 0 };
        for vertex in 0..vertices as VertexId {
            match close {
                Close::Edges(_) => {
                    view.out_arcs(vertex).for_each(|arc| note(arc.edge, (arc.head, Some(arc.edge))))
                }
                Close::Vertices(_) => note(vertex, (vertex, None)),
            }
        }
        members.sort_unstable();
        let groups = members.chunk_by(|a, b| a.0 == b.0).map(|members| Group {
            number: members[0].0,
            members: members.iter().map(|member| member.1).collect(),
            cuts: 0,
            loss: Loss::default(),
        });
        Self {
            close,
            elements,
            groups: groups.collect(),
            repairer: Repairer::default(),
            cuts: Vec::new(),
        }
    }

    /// Adds each group's loss to `losses`, `times` over. It is as in the last tree where every
    /// subtree that it cuts off `stands`.
    pub(super) fn close_each(
        &mut self,
        context @ Context { tree, sidetracks }: Context<C>,
        stands: impl Fn(Range<Position>) -> bool,
        (losses, times): (&mut [Loss], u64),
        control: &Control,
    ) -> Result<()> {
        let Self { close, elements, ref mut groups, ref mut repairer, ref mut cuts } = *self;
        for Group { number, members, cuts: cuts_before, loss } in groups {
            control.check()?;
            cuts.clear();
            cuts.extend(members.iter().filter_map(|&(vertex, edge)| {
                let top = tree.positions[vertex as usize];
                let is_in_tree =
                    edge.is_none_or(|edge| sidetracks.tree_edges[vertex as usize] == edge);
                (is_in_tree && top != NONE).then_some(Cut { top, closes_vertex: edge.is_none() })
            }));
            let stands = |cut: &Cut| stands(tree.subtree(cut.top));
            if std::mem::replace(cuts_before, cuts.len()) != cuts.len() || !cuts.iter().all(stands)
            {
                cuts.sort_unstable();
                *loss = Loss::default();
                let is_closed = |edge: EdgeId| match close {
                    Close::Edges(groups) => groups.of(in_whole(elements, edge)) == *number,
                    Close::Vertices(_) => false,
                };
                let surcharge = |edge| is_closed(edge).then_some(C::INFINITE);
                let divert = |positions, extra| loss.divert(tree.demand(positions), extra);
                repairer.repair(context, cuts, surcharge, divert);
            }
            losses[*number as usize].add_times(loss, times);
        }
        Ok(())
    }
}

/// The edge or vertex of the whole graph that `index` stands for, or [`NONE`].
fn in_whole(elements: Option<&[u32]>, index: u32) -> u32 {
    elements.map_or(index, |all| all.get(index as usize).copied().unwrap_or(NONE))
}
