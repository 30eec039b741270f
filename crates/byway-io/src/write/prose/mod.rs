//! An answer in plain words, for a terminal or a report.

mod closures;
mod numbers;
mod terms;

pub(super) use numbers::{brief, counted, grouped, places_for, rounded};
use terms::Terms;
pub(super) use terms::{node_name, noun, runs_both_ways, unit};

use super::cell::{Cell, Number, spaced};
use crate::{
    escape::one_line,
    model::{Decimal, Question, Table, Value},
};

/// The answer in a sentence, and then any sentences that add to it.
pub(super) fn sentences(table: &Table) -> Vec<String> {
    let terms = Terms(table);
    let title = &table.atlas.provenance.title;
    let sentences = match &table.question {
        Question::Scan => closures::scan(terms),
        Question::Impact => closures::impact(terms),
        Question::Redundancy => closures::redundancy(terms),
        Question::Detours { from, to, .. } => closures::detours(terms, *from, *to),
        Question::Route { from, to } => Some(vec![route(terms, *from, *to)]),
        Question::Distances { sources } => distances(terms, sources),
        Question::Farthest { sources } => farthest(terms, sources),
        Question::Diameter | Question::Eccentricity => Some(vec![diameter(terms)]),
        Question::Info | Question::Links => {
            let (nodes, links) = (table.atlas.nodes.len(), table.atlas.links.len());
            let (nodes, links) = (counted(nodes, "node"), counted(links, "link"));
            Some(vec![format!("The network has {nodes} and {links}.")])
        }
        Question::Matrix => Some(vec!["The cost from each origin to each destination.".into()]),
    };
    sentences.unwrap_or_else(|| vec![title.clone()])
}

fn route(terms: Terms, from: u32, to: u32) -> String {
    let (from, to) = (terms.node(from), terms.node(to));
    match terms.amount("cost") {
        Some(cost) => format!("The best route from {from} to {to} costs {}.", terms.cost(cost)),
        None => format!("There is no route from {from} to {to}."),
    }
}

fn distances(terms: Terms, sources: &[u32]) -> Option<Vec<String>> {
    let Value::Count(reached) = terms.0.figure("reached")? else { return None };
    let (reached, sources) = (counted(reached, "node"), terms.nearest_of(sources));
    let verb = if terms.0.option("reverse").is_some() { "reach" } else { "be reached from" };
    let most = terms.cost(terms.amounts("cost")?.iter().flatten().max()?);
    Some(vec![format!("{reached} can {verb} {sources}, at a cost of up to {most}.")])
}

fn farthest(terms: Terms, sources: &[u32]) -> Option<Vec<String>> {
    let &Value::Node(Some(node)) = terms.0.figure("node")? else { return None };
    let (sources, node) = (terms.nearest_of(sources), terms.node(node));
    let cost = terms.cost(terms.amount("cost")?);
    let mut sentences =
        vec![format!("The farthest from {sources} is {node}, at a cost of {cost}.")];
    if let ties @ 2.. = terms.0.len() {
        sentences.push(format!("In all, {} are that far.", counted(ties, "node")));
    }
    Some(sentences)
}

fn diameter(terms: Terms) -> String {
    match terms.amount("diameter") {
        Some(cost) => format!("The longest of all best routes costs {}.", terms.cost(cost)),
        None => "Some nodes cannot reach some others, so the network has no diameter.".into(),
    }
}

/// Like [`counted`], for a number that may need rounding.
fn counted_amount(amount: Decimal, noun: &str) -> String {
    counted(rounded(amount, places_for(amount, 4)), noun)
}

/// A cell in full, on one line.
pub(super) fn spelled(cell: Cell) -> String {
    match cell {
        Cell::Blank => String::new(),
        Cell::Unreachable => "unreachable".into(),
        Cell::Closed => "closed".into(),
        Cell::Number(Number::Big(count)) => grouped(count),
        Cell::Number(number) => grouped(number.decimal()),
        Cell::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        Cell::Word(word) => one_line(&word.to_string()).into(),
        Cell::Route(names, route) => one_line(&spaced(names, route)).into(),
    }
}
