//! The answer as JSON for the page's script, column by column. `page/data.js` unpacks it.

use hashbrown::HashMap;

use super::map;
use crate::{
    model::{Id, Ids, Lists, Question, Table, Texts, Value, Values},
    write::{
        json::{push_array, push_cell, push_string},
        prose,
        shapes::Shapes,
        sheet::Sheet,
    },
};

/// A JSON object that is being written.
pub(super) struct Object<'a> {
    out: &'a mut Vec<u8>,
}

impl<'a> Object<'a> {
    pub(super) fn write(out: &'a mut Vec<u8>, fill: impl FnOnce(&mut Object)) {
        out.push(b'{');
        fill(&mut Object { out });
        out.push(b'}');
    }

    /// Writes a key, and returns the place for its value.
    pub(super) fn key(&mut self, key: &str) -> &mut Vec<u8> {
        if self.out.last() != Some(&b'{') {
            self.out.push(b',');
        }
        push_string(Id::Text(key), self.out);
        self.out.push(b':');
        self.out
    }

    pub(super) fn integers(&mut self, key: &str, all: impl IntoIterator<Item: itoa::Integer>) {
        push_array(all, self.key(key), push_integer);
    }

    fn text(&mut self, key: &str, text: &str) {
        push_string(Id::Text(text), self.key(key));
    }

    fn texts(&mut self, key: &str, texts: &Texts) {
        push_array(
            (0..texts.len()).map(|row| Id::Text(texts.get(row))),
            self.key(key),
            push_string,
        );
    }

    /// A run of integers is given by its first.
    fn ids(&mut self, ids: &Ids) {
        let mut all = (0..ids.len() as u32).map(|index| ids.get(index));
        match all.clone().next() {
            Some(Id::Integer(first @ 0..=1))
                if all.clone().eq((first..).map(Id::Integer).take(ids.len())) =>
            {
                push_integer(first, self.key("first"));
            }
            _ => push_array(&mut all, self.key("ids"), push_string),
        }
    }
}

pub(super) fn push_integer(integer: impl itoa::Integer, out: &mut Vec<u8>) {
    out.extend_from_slice(itoa::Buffer::new().format(integer).as_bytes());
}

pub(super) fn json(pages: &[&Table]) -> Vec<u8> {
    let (table, atlas) = (pages[0], &pages[0].atlas);
    let (starts, ends) = landmarks(table);
    let route = base_route(table);
    let mut out = Vec::new();
    Object::write(&mut out, |data| {
        data.text("question", question(&table.question));
        data.text("noun", prose::noun(table));
        data.text("unit", prose::unit(atlas).unwrap_or_default());
        Object::write(data.key("nodes"), |nodes| {
            nodes.ids(&atlas.nodes);
            nodes.texts("names", &atlas.node_names);
        });
        Object::write(data.key("links"), |links| {
            links.ids(&atlas.links);
            Object::write(links.key("labels"), |labels| {
                atlas.link_labels.iter().for_each(|(name, texts)| labels.texts(name, texts));
            });
        });
        if let Some(Values::Links(links)) = table.column("link") {
            data.integers(
                "bothWays",
                links.iter().map(|&link| u8::from(prose::runs_both_ways(table, link))),
            );
        }
        data.integers("starts", starts);
        data.integers("ends", ends);
        Object::write(data.key("route"), |base| {
            base.integers("nodes", route.0.iter().copied());
            base.integers("links", route.1.iter().copied());
        });
        let sheets: Vec<_> = pages.iter().map(|page| Sheet::rows(page)).collect();
        push_array(0..table.columns.len(), data.key("columns"), |index, out| {
            Object::write(out, |column| describe(column, &sheets, index, route));
        });
        if let Some(shapes) = Shapes::of(table) {
            Object::write(data.key("map"), |object| map::describe(object, atlas, shapes));
        }
    });
    out
}

/// The questions that the page treats in a way of their own.
fn question(question: &Question) -> &'static str {
    match question {
        Question::Scan => "scan",
        Question::Redundancy => "redundancy",
        Question::Detours { .. } => "detours",
        Question::Impact => "impact",
        Question::Route { .. } => "route",
        _ => "other",
    }
}

/// The nodes to mark as starts, and as ends.
fn landmarks(table: &Table) -> (Vec<u32>, Vec<u32>) {
    let figure = |name| match table.figure(name) {
        Some(Value::Node(node)) => Vec::from_iter(*node),
        _ => Vec::new(),
    };
    match &table.question {
        Question::Route { from, to } | Question::Detours { from, to, .. } => {
            (vec![*from], vec![*to])
        }
        Question::Distances { sources } => (sources.clone(), Vec::new()),
        Question::Farthest { sources } => (sources.clone(), figure("node")),
        _ => (figure("from"), figure("to")),
    }
}

/// The nodes and links of the route from which all others are stored as differences.
fn base_route(table: &Table) -> (&[u32], &[u32]) {
    match (&table.question, table.column("nodes"), table.column("links")) {
        (Question::Detours { nodes, links, .. }, ..) => (nodes, links),
        (_, Some(Values::NodeLists(nodes)), Some(Values::LinkLists(links)))
            if !nodes.is_empty() =>
        {
            (nodes.get(0), links.get(0))
        }
        _ => (&[], &[]),
    }
}

fn describe(column: &mut Object, sheets: &[Sheet], index: usize, route: (&[u32], &[u32])) {
    let parts = || sheets.iter().map(|sheet| &*sheet.table.columns[index].values);
    let first = &sheets[0].table.columns[index];
    column.text("name", &first.name);
    match &*first.values {
        Values::Nodes(_) | Values::Links(_) => {
            let indices = parts().flat_map(|part| match part {
                Values::Nodes(indices) | Values::Links(indices) => &indices[..],
                _ => &[],
            });
            // Values::NONE becomes -1.
            column.integers("steps", steps(indices.map(|&index| index.cast_signed().into())));
        }
        Values::NodeLists(_) => describe_routes(column, parts(), route.0),
        Values::LinkLists(_) => describe_routes(column, parts(), route.1),
        values => {
            let cells = sheets.iter().flat_map(|s| (0..s.len).map(|row| s.fields[index].cell(row)));
            let is_number = matches!(values, Values::Amounts(_) | Values::Counts(_));
            push_array(cells, column.key(if is_number { "numbers" } else { "words" }), push_cell);
        }
    }
}

/// Each number less the one before, which takes few digits where numbers come in runs.
pub(super) fn steps(numbers: impl Iterator<Item = i64>) -> impl Iterator<Item = i64> {
    numbers.scan(0, |last, number| Some(number - std::mem::replace(last, number)))
}

/// Each distinct route once, as `[kept from the start of base, kept from its end, what is between]`.
fn describe_routes<'a>(column: &mut Object, parts: impl Iterator<Item = &'a Values>, base: &[u32]) {
    let lists = parts.filter_map(|part| match part {
        Values::NodeLists(lists) | Values::LinkLists(lists) => Some(lists),
        _ => None,
    });
    let (mut known, mut changes) =
        (HashMap::with_hasher(foldhash::fast::RandomState::default()), Lists::default());
    let choices = lists.flat_map(|lists| (0..lists.len()).map(|row| lists.get(row))).map(|route| {
        let (start, end) = shared_ends(route, base);
        let between = &route[start..route.len() - end];
        *known.entry((start, end, between)).or_insert_with(|| {
            changes.push([start as u32, end as u32].into_iter().chain(between.iter().copied()));
            changes.len() - 1
        })
    });
    column.integers("choices", choices);
    push_array(0..changes.len(), column.key("changes"), |change, out| {
        push_array(changes.get(change).iter().copied(), out, push_integer);
    });
}

/// How many items two routes share at their starts, and then at their ends.
fn shared_ends(route: &[u32], base: &[u32]) -> (usize, usize) {
    let start = route.iter().zip(base).take_while(|(a, b)| a == b).count();
    let rests = route[start..].iter().rev().zip(base[start..].iter().rev());
    (start, rests.take_while(|(a, b)| a == b).count())
}
