//! Routes are too long for a cell, so each gets a paragraph.

use byway_model::table::Table;
use byway_model::{escape::one_line, words};

use super::layout::wrapped;
use crate::naming::{RowNames, route};

/// One of the best routes.
pub(super) fn ranked(names: &RowNames, table: &Table, row: usize, width: usize) -> String {
    let amount = |name| table.amounts(name).and_then(|column| column.get(row)).unwrap_or_default();
    let ([title, note], [cost, extra]) = (names.of(table, row), ["cost", "extra"].map(amount));
    let route = route(table, row).unwrap_or_default();
    let cost = match &table.network.metadata.unit {
        Some(_) => words::cost(&table.network, cost),
        None => format!("cost {}", words::grouped(cost)),
    };
    let mut heading = format!("{title}: {cost}, {}", words::counted(route.1.len(), "link"));
    if !note.is_empty() {
        heading += &format!("; adds {} {note}", words::cost(&table.network, extra));
    }
    wrapped(one_line(&heading).split(' '), "", width) + &way(names, route, width)
}

/// The detours of `rows`, if they have them, each under the closures that share it.
pub(super) fn detours(names: &RowNames, rows: &[(&Table, usize)], width: usize) -> Vec<String> {
    let paragraph = |group: &[(&Table, usize)]| {
        let way = way(names, route(group[0].0, group[0].1).filter(|it| !it.1.is_empty())?, width);
        let subjects = group.iter().map(|&(table, row)| words::subject(table, row));
        let heading = match group[0].0.about.route {
            Some(_) => format!("Without {}:", Vec::from_iter(subjects).join(" or ")),
            None => format!("{}:", names.of(group[0].0, group[0].1)[0]),
        };
        Some(wrapped(one_line(&heading).split(' '), "", width) + &way)
    };
    rows.chunk_by(|a, b| route(a.0, a.1) == route(b.0, b.1)).filter_map(paragraph).collect()
}

/// The streets of a route, or its nodes where it has no named street.
fn way(names: &RowNames, (nodes, links): (&[u32], &[u32]), width: usize) -> String {
    let streets = names.gazetteer.streets(links.iter().copied());
    let steps = match streets.is_empty() {
        true => Vec::from_iter(nodes.iter().map(|&node| names.gazetteer.node(node).title)),
        false => streets.into_iter().map(Into::into).collect(),
    };
    let step = |(index, step): (usize, &String)| {
        format!("{}{}", one_line(step), if index + 1 < steps.len() { " →" } else { "" })
    };
    wrapped(steps.iter().enumerate().map(step), "  ", width)
}
