//! The answer as JSON for the page's script, column by column.

use byway_model::table::{Column, Role, Shapes, Table, Values};
use byway_model::words::{self, seconds_in};
use byway_model::{Attribute, AttributeValues, NodeId};
use serde_json::{Map, Value as Json, json};

use super::packing::{self, indices, number, texts};
use super::{map, reasons};
use crate::naming::RowNames;

/// A page of the answer, and one of its rows.
pub(super) type Row<'a> = (&'a Table, usize);

pub(super) fn describe(table: &Table, rows: &[Row]) -> Json {
    let (network, about, names) = (&*table.network, &table.about, RowNames::new(table));
    let labels = network.links.attributes.iter().filter_map(|column| match &column.values {
        AttributeValues::Texts(values) if Attribute::is_label(&column.name) => {
            Some((column.name.to_lowercase(), texts(values.iter())))
        }
        _ => None,
    });
    let streets =
        (0..network.links.len() as u32).map(|link| names.gazetteer.street(link).unwrap_or(""));
    let words = Vec::from_iter(rows.iter().map(|&(page, row)| names.of(page, row)));
    let connectors =
        (0..).zip(rows).filter(|(_, (page, row))| page.about.connectors.contains(*row));
    let marks = |nodes: &[NodeId]| {
        Json::from_iter(nodes.iter().map(|&node| json!([node, names.gazetteer.node(node).title])))
    };
    let columns =
        (0..).map_while(|index| column(table, index, rows, names.best)).filter(Json::is_object);
    let (unit, [links, nodes, slowed]) = (network.metadata.unit.as_deref(), table.closed());
    json!({
        "noun": about.noun,
        "traveller": about.traveller,
        "cutOff": about.cut_off,
        "unit": unit.map(|unit| json!({
            "one": unit, "many": words::counted("", unit).trim_start(), "seconds": seconds_in(unit),
        })),
        "alongRoute": about.route.is_some(),
        "nodes": { "ids": packing::ids(&network.nodes.ids), "names": texts(network.nodes.names.iter()) },
        "links": {
            "ids": packing::ids(&network.links.ids),
            "streets": texts(streets),
            "labels": Map::from_iter(labels.filter(|label| label.0 != "name")),
        },
        "titles": texts(words.iter().map(|words| words[0].as_str())),
        "notes": Json::from_iter(words.iter().map(|words| words[1].as_str())),
        "connectors": indices(connectors.map(|(position, _)| position)),
        "rankings": about.rankings,
        "starts": marks(&about.starts),
        "ends": marks(&about.ends),
        "closed": { "links": indices(links), "nodes": indices(nodes), "slowed": indices(slowed) },
        "route": { "nodes": names.best.0, "links": names.best.1 },
        "columns": Json::from_iter(columns),
        "reasons": reasons::describe(table, rows, &names.gazetteer),
        "map": Shapes::of(network).map(|shapes| map::describe(network, &names.gazetteer, shapes)),
    })
}

/// One of the columns and then the asides, which is null if the page has no use for it.
fn column(table: &Table, index: usize, rows: &[Row], best: (&[u32], &[u32])) -> Option<Json> {
    fn nth(table: &Table, index: usize) -> Option<&Column> {
        table.columns.get(index).or_else(|| table.about.asides.get(index - table.columns.len()))
    }
    let Column { name, heading, role, values } = nth(table, index)?;
    let cells = || rows.iter().filter_map(|&(page, row)| Some((&*nth(page, index)?.values, row)));
    let lists = || {
        cells().map(|(values, row)| match values {
            Values::NodeLists(lists) | Values::LinkLists(lists) => lists.get(row),
            Values::Nodes(all) | Values::Links(all) => &all[row..=row],
            _ => &[],
        })
    };
    let numbers = cells().map(|(values, row)| match values {
        Values::Amounts(amounts) => number(amounts.get(row)),
        Values::Counts(counts) => counts[row].into(),
        _ => Json::Null,
    });
    let (kind, values) = match (&**values, role) {
        (Values::Amounts(_) | Values::Counts(_), _) => ("number", numbers.collect()),
        (Values::Flags(_) | Values::Texts(_), _) | (_, Role::Detail) => return Some(Json::Null),
        // The reasons have the detours along a route.
        (_, Role::RouteNodes | Role::RouteLinks) if table.about.route.is_some() => {
            return Some(Json::Null);
        }
        (Values::Nodes(_), _) => ("node", indices(lists().map(|list| list[0]))),
        (Values::Links(_), _) => ("link", indices(lists().map(|list| list[0]))),
        (Values::NodeLists(_), _) => ("nodes", packing::routes(lists(), best.0)),
        (Values::LinkLists(_), _) => ("links", packing::routes(lists(), best.1)),
    };
    let (unit, role) = (role.unit(), format!("{role:?}"));
    let role = role.split('(').next();
    Some(
        json!({ "name": name, "heading": heading, "role": role, "unit": unit, "kind": kind, "values": values }),
    )
}
