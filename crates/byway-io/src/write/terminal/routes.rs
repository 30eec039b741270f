//! Routes have too many nodes for a cell, so each gets a paragraph.

use super::{cells::Row, layout::wrapped};
use crate::{
    escape::one_line,
    model::Table,
    write::{
        cell::Cell,
        prose::{counted, node_name, noun, spelled},
    },
};

/// One of the best routes.
pub(super) fn ranked(table: &Table, row: Row, width: usize) -> String {
    let [rank, cost] =
        ["rank", "cost"].map(|name| cell(row, name).map_or_else(String::new, spelled));
    let nodes = route(row, "nodes");
    let hops = counted(nodes.len().saturating_sub(1), "hop");
    format!("Route {rank}: cost {cost}, {hops}\n{}", stops(table, nodes, width))
}

/// Each detour of `rows`, if they have them, under the closures that share it.
pub(super) fn detours(table: &Table, rows: &[Row], width: usize) -> Vec<String> {
    let paragraph = |group: &[Row]| {
        let closed: Vec<_> =
            group.iter().map(|&(fields, row)| spelled(fields[0].cell(row))).collect();
        let heading = format!("Without {} {}:", noun(table), closed.join(" or "));
        wrapped(heading.split(' '), "", width) + &stops(table, route(group[0], "nodes"), width)
    };
    let groups = rows.chunk_by(|&a, &b| route(a, "links") == route(b, "links"));
    groups.filter(|group| !route(group[0], "links").is_empty()).map(paragraph).collect()
}

fn cell<'a>((fields, row): Row<'a>, name: &str) -> Option<Cell<'a>> {
    fields.iter().find(|field| field.name == name).map(|field| field.cell(row))
}

fn route<'a>(row: Row<'a>, name: &str) -> &'a [u32] {
    if let Some(Cell::Route(_, route)) = cell(row, name) { route } else { &[] }
}

fn stops(table: &Table, nodes: &[u32], width: usize) -> String {
    let stop = |(step, &node)| {
        let (id, arrow) =
            (table.atlas.nodes.get(node), if step + 1 < nodes.len() { " →" } else { "" });
        let stop = match node_name(&table.atlas, node) {
            Some(name) => format!("{name} ({id}){arrow}"),
            None => format!("{id}{arrow}"),
        };
        one_line(&stop).into_owned()
    };
    wrapped(nodes.iter().enumerate().map(stop), "  ", width)
}
