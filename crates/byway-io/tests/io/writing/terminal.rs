//! What a person at a terminal sees.

use std::iter;

use byway_io::{
    Result,
    model::{Question, Table, Value},
    write::show,
};

use super::{AWKWARD, amounts, link_columns, listing, no_more, table};
use crate::reading::read;

fn shown(table: &Table, more: impl Iterator<Item = Result<Table>>, width: usize) -> String {
    let mut out = Vec::new();
    show(table, more, width, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// The detours of a route along all of `file`'s links, which costs 10 hops.
fn detours(file: &str, extras: &str) -> Table {
    let network = read(file);
    let (from, to) = (network.links.tails[0], *network.links.heads.last().unwrap());
    let mut columns = link_columns(&network);
    columns.push(("extra", amounts(extras)));
    let question = Question::Detours { from, to, nodes: Vec::new(), links: Vec::new() };
    let summary = vec![("cost", Value::Amount(Some(10.into())))];
    Table { summary, ..table(&network, question, columns) }
}

#[test]
fn the_answer_leads_and_wide_text_lines_up() {
    let file = "from,to,name\n시청,Bank,A long name for a road\nBank,동대문,\n";
    assert_eq!(
        shown(&detours(file, "1234.5 none"), no_more(), 48),
        "\
Closing link 2 (Bank → 동대문) would leave no
route.
Closing A long name for a road (link 1) would
add the most to the route: 1,235 hops (12,345%
more).
With nothing closed, the route from 시청 to
동대문 costs 10 hops.

link  from  to            extra  name
────  ────  ──────  ───────────  ───────────────
1     시청  Bank        1,234.5  A long name fo…
2     Bank  동대문  unreachable
"
    );
}

#[test]
fn a_long_answer_keeps_its_worst_rows_and_counts_the_rest() {
    let file: String = (0..30).map(|node| format!("n{node} n{}\n", node + 1)).collect();
    let extras: Vec<_> = (0..30).map(|extra| extra.to_string()).collect();
    let text = shown(&detours(&file, &extras.join(" ")), no_more(), 100);
    let rows = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    assert!(rows.map(|row| row.rsplit(' ').next().unwrap()).eq(extras[10..].iter().rev()));
    assert!(text.contains("… and 10 more rows after the worst 20."), "{text}");
}

#[test]
fn a_scan_names_the_worst_closure_of_each_kind() {
    let network = read("from,to\na,b\nb,c\n");
    let mut columns = link_columns(&network);
    columns.push(("extra_cost", amounts("0 12.3456")));
    columns.push(("delayed_demand", amounts("0 1")));
    columns.push(("stranded_demand", amounts("25 0")));
    let mut scan = table(&network, Question::Scan, columns);
    let amount = |amount: i64| Value::Amount(Some(amount.into()));
    scan.summary = vec![("demand", amount(50)), ("base_cost", amount(1000))];
    let text = shown(&scan, no_more(), 100);
    let wanted = "Closing link 1 (a ↔ b) would cut off 25 trips (50% of all).\n\
        Closing link 2 (b ↔ c) would add the most cost: 12.35 hops (1.2% of the total), shared by 1 trip.";
    assert!(text.starts_with(wanted) && text.contains("Figures are rounded."), "{text}");
}

#[test]
fn an_endless_answer_is_not_followed_to_its_end() {
    let page = || table(&read("a b\n"), Question::Matrix, vec![("cost", amounts("1 2 3"))]);
    let text = shown(&page(), iter::repeat_with(|| Ok(page())), 80);
    assert!(text.contains("… and more rows after the first 100."), "{text}");
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let text = shown(&listing(AWKWARD), no_more(), 120);
    assert!(!text.contains(|code: char| code.is_control() && code != '\n'));
    assert!(text.contains("closed") && text.contains("12,345,678,901,234,567.891"), "{text}");
}
