//! The reasons for an answer as JSON, as many as keep the page small.

use byway_model::table::{Explanation, Hit, Table};
use byway_model::words::Gazetteer;
use foldhash::HashMap;
use serde_json::{Value as Json, json};

use super::data::Row;
use super::packing::{indices, number};

/// The nodes and links in all explanations together, which take about three bytes each.
const BUDGET: usize = 500_000;
/// Gains are drawn in this many widths.
const WIDTHS: f64 = 5.0;

pub(super) fn describe(table: &Table, rows: &[Row], names: &Gazetteer) -> Json {
    let (reasons, mut spent) = (&*table.about.reasons, 0);
    let own_rows = rows.iter().enumerate().filter(|(_, row)| std::ptr::eq(row.0, table));
    let positions = HashMap::from_iter(
        own_rows
            .filter(|_| !reasons.explanations.is_empty())
            .map(|(position, row)| (row.1, position)),
    );
    let affordable = reasons.explanations.iter().take_while(|it| {
        let has_room = spent < BUDGET;
        spent += 2 * it.detour.1.len() + 2 * it.gains.len() + it.cut_off.len();
        has_room
    });
    let explanation = |Explanation { rows, detour, gains, cut_off, hardest_hit }: &Explanation| {
        let width = |&(_, gain): &(_, f64)| (gain / gains[0].1 * WIDTHS).ceil() as u8;
        json!({
            "rows": Json::from_iter(rows.iter().filter_map(|row| positions.get(row).copied())),
            "isOfAll": rows.is_empty(),
            "nodes": indices(detour.0.iter().copied()),
            "links": indices(detour.1.iter().copied()),
            "gains": indices(gains.iter().map(|gain| gain.0)),
            "widths": Json::from_iter(gains.iter().map(width)),
            "cutOff": indices(cut_off.iter().copied()),
            "hits": Json::from_iter(hardest_hit.iter().map(|it| hit(it, names))),
        })
    };
    let tree = &reasons.tree;
    let [last, previous, nodes, links] =
        [&tree.last_steps, &tree.previous, &tree.nodes, &tree.links]
            .map(|column| indices(column.iter().copied()));
    json!({
        "explanations": Json::from_iter(affordable.map(explanation)),
        "caveat": reasons.caveat,
        "tree": { "last": last, "previous": previous, "nodes": nodes, "links": links },
    })
}

fn hit(&Hit { ends, demand, costs }: &Hit, names: &Gazetteer) -> Json {
    let [from, to] = ends.map(|end| {
        let name = names.node(end);
        format!("{} {}", name.title, name.whereabouts).trim_end().to_owned()
    });
    json!({ "title": format!("{from} → {to}"), "demand": number(Some(demand)), "costs": costs.map(number) })
}
