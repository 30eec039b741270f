//! Tests of the writers, on tables that are built by hand.

mod files;
mod geometry;
#[cfg(feature = "parquet")]
mod parquet;
mod rows;
mod terminal;

use std::{
    iter,
    sync::{Arc, LazyLock},
};

use byway_io::{
    model::{Column, Inventory, Question, Table, Value, Values},
    write::{OutputFormat, write},
};

use crate::reading::read;

fn table(network: &Inventory, question: Question, columns: Vec<(&str, Values)>) -> Table {
    let links = network.links.clone();
    Table {
        question,
        options: Vec::new(),
        inputs: Vec::new(),
        summary: vec![("links", Value::Count(links.len().into()))],
        columns: columns.into_iter().map(|(name, values)| Column::new(name, values)).collect(),
        atlas: Arc::new(network.atlas.clone()),
        links: LazyLock::new(Box::new(|| links)),
    }
}

/// The columns that say which link each row is about, for every link.
fn link_columns(Inventory { links, .. }: &Inventory) -> Vec<(&'static str, Values)> {
    vec![
        ("link", Values::Links((0..links.len() as u32).collect())),
        ("from", Values::Nodes(links.tails.clone())),
        ("to", Values::Nodes(links.heads.clone())),
    ]
}

/// The answer to `links` for the network in this file.
fn listing(file: &str) -> Table {
    let network = read(file);
    let directed = (0..network.links.len()).map(|link| !network.links.two_way[link]).collect();
    let mut columns = link_columns(&network);
    columns.push(("cost", Values::Amounts(network.costs.clone())));
    columns.push(("directed", Values::Flags(directed)));
    table(&network, Question::Links, columns)
}

/// Amounts from numbers with spaces between them, where `none` is unreachable.
fn amounts(numbers: &str) -> Values {
    Values::Amounts(numbers.split(' ').map(|number| number.parse().ok()).collect())
}

fn bytes_of(table: &Table, more: Vec<Table>, format: OutputFormat) -> Vec<u8> {
    let mut out = Vec::new();
    write(table, more.into_iter().map(Ok), format, &mut out).unwrap();
    out
}

fn written(table: &Table, format: OutputFormat) -> String {
    String::from_utf8(bytes_of(table, Vec::new(), format)).unwrap()
}

fn no_more() -> iter::Empty<byway_io::Result<Table>> {
    iter::empty()
}

/// Ids that a spreadsheet would run, a terminal would obey, or a reader might split or skip.
const AWKWARD: &str = "link,from,to,cost,directed,name\n\
    \"#1\",=1+1,-5,0.1,true,\"a, \"\"b\"\"; c\"\n\
    @2,-5,\"x\x1b[2J\u{9b}y\",inf,false,'t Hof\n\
    3,007,New York,12345678901234567.891,true,\"two\nlines\"\n";
