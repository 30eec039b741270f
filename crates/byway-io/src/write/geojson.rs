//! GeoJSON with a feature for each row, and the summary as a foreign member.

use super::{
    cell::{Cell, push_shown},
    json::{self, Objects},
    rows::{self, More, Out},
    shapes::Shapes,
    sheet::Sheet,
};
use crate::{
    Error, Result,
    model::{Lists, Point, Table, Value, Values},
};

pub(super) fn write(table: &Table, more: More, out: Out) -> Result<()> {
    shapes_of(table)?;
    out.write_all(br#"{"type":"FeatureCollection","#)?;
    if table.atlas.provenance.openstreetmap {
        write!(out, r#""copyright":"© OpenStreetMap contributors, ODbL","#)?;
    }
    out.write_all(&[br#""summary":"#, &*json::summary(table), br#","features":["#].concat())?;
    rows::each_table(table, more, |table, before| {
        let (sheet, shapes, subject) = (Sheet::flat(table), shapes_of(table)?, Subject::of(table));
        let properties = Objects::new(&sheet);
        rows::write(sheet.len, out, |row, line| {
            json::start_item(before + row, line);
            line.extend_from_slice(br#"{"type":"Feature","properties":"#);
            properties.push(row, line, push_cell);
            line.extend_from_slice(br#","geometry":"#);
            push_geometry(subject.geometry(row, shapes).as_deref(), line);
            line.push(b'}');
        })
    })?;
    Ok(out.write_all(b"\n]}\n")?)
}

fn shapes_of(table: &Table) -> Result<Shapes<'_>> {
    Shapes::of(table).ok_or_else(|| {
        Error::new(
            "GeoJSON needs coordinates, and this network has none; give a file of them with --nodes",
        )
    })
}

/// What the rows are about.
enum Subject<'a> {
    Routes {
        nodes: &'a Lists<u32>,
        links: &'a Lists<u32>,
    },
    Links {
        links: &'a [u32],
        from: &'a [u32],
    },
    Nodes(&'a [u32]),
    Pairs(&'a [u32], &'a [u32]),
    /// The two nodes that a summary names.
    Pair(u32, u32),
    Nowhere,
}

impl<'a> Subject<'a> {
    fn of(table: &'a Table) -> Self {
        use Values::{LinkLists, Links, NodeLists, Nodes};
        let pair = |first, second| table.column(first).zip(table.column(second));
        if let Some((NodeLists(nodes), LinkLists(links))) = pair("nodes", "links") {
            Self::Routes { nodes, links }
        } else if let Some((Links(links), Nodes(from))) = pair("link", "from") {
            Self::Links { links, from }
        } else if let Some(Nodes(nodes)) = table.column("node") {
            Self::Nodes(nodes)
        } else if let Some((Nodes(from), Nodes(to))) = pair("origin", "destination") {
            Self::Pairs(from, to)
        } else if let (Some(&Value::Node(Some(from))), Some(&Value::Node(Some(to)))) =
            (table.figure("from"), table.figure("to"))
        {
            Self::Pair(from, to)
        } else {
            Self::Nowhere
        }
    }

    /// One point, or the points of a line.
    fn geometry(&self, row: usize, shapes: Shapes) -> Option<Vec<Point>> {
        match *self {
            Self::Routes { nodes, links } => shapes.route(nodes.get(row), links.get(row)),
            Self::Links { links, from } => shapes.link_from(links[row], from[row]),
            Self::Nodes(nodes) => shapes.point(nodes[row]).map(|point| vec![point]),
            Self::Pairs(from, to) => shapes.straight(from[row], to[row]),
            Self::Pair(from, to) => shapes.straight(from, to),
            Self::Nowhere => None,
        }
    }
}

fn push_geometry(points: Option<&[Point]>, out: &mut Vec<u8>) {
    let Some(points) = points else { return out.extend_from_slice(b"null") };
    let kind = if points.len() == 1 { "Point" } else { "LineString" };
    push_shown(format_args!(r#"{{"type":"{kind}","coordinates":"#), out);
    match points {
        [point] => serde_json::to_writer(&mut *out, point),
        line => serde_json::to_writer(&mut *out, line),
    }
    .expect("a vector takes any numbers");
    out.push(b'}');
}

/// A closed link must read back as closed, and `null` would be a missing cost.
#[inline(always)]
fn push_cell(cell: Cell, out: &mut Vec<u8>) {
    match cell {
        Cell::Closed => out.extend_from_slice(br#""inf""#),
        other => json::push_cell(other, out),
    }
}
