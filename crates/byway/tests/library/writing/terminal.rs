//! What a person at a terminal sees.

use std::iter;

use byway::{Close, Closures, FileError, Table, write::show};

use super::{AWKWARD, amounts, listing, no_more, read, table};

fn shown(
    table: &Table,
    more: impl Iterator<Item = Result<Table, FileError>>,
    width: usize,
) -> String {
    let mut out = Vec::new();
    show(table, more, width, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn the_answer_leads_and_wide_text_lines_up() {
    let file = "from,to,minutes,oneway,name\n시청,Bank,4,y,A long name for a road\nBank,동대문,6,y,\n시청,Bank,1238.5,y,\n";
    let detours = read(file).detours("시청", "동대문", Close::Links).unwrap();
    assert_eq!(
        shown(&detours.into(), no_more(), 62),
        "\
Closing link 2 (Bank → 동대문) would leave no route.
Closing A long name for a road (link 1) would add the most to
the route: 1,235 minutes (12,345% more).
With nothing closed, the route from 시청 to 동대문 costs 10
minutes.

link  from  to             cost        extra  name
───── ───── ─────── ──────────── ──────────── ────────────────
1     시청  Bank        1,244.5      1,234.5  A long name fo…
2     Bank  동대문  unreachable  unreachable
"
    );
}

#[test]
fn a_long_answer_keeps_its_worst_rows_and_counts_the_rest() {
    let step = |node| format!("n{node} n{0} 1\nn{node} n{0} {0}\n", node + 1);
    let detours = read(String::from_iter((0..30).map(step))).detours("n0", "n30", Close::Links);
    let text = shown(&detours.unwrap().into(), no_more(), 100);
    let rows = text.lines().filter(|line| line.starts_with(|c: char| c.is_ascii_digit()));
    assert!(
        rows.map(|row| row.rsplit(' ').next().unwrap().parse()).eq((10..30).rev().map(Ok)),
        "{text}"
    );
    assert!(text.contains("… and 10 more rows after the worst 20."), "{text}");
}

#[test]
fn a_scan_names_the_worst_closure_of_each_kind() {
    let network = read("from,to,cost\na,b,1\nb,c,1\nb,c,13.3456\n");
    let demand = network.demand([("a", "b", 3), ("b", "c", 1)]).unwrap();
    let text = shown(&network.scan(&demand, &Closures::Links).unwrap().into(), no_more(), 100);
    let wanted = "Closing link 2 (b ↔ c) would add the most cost: 12.35 (309% of the total), shared by 1 trip.\n\
        Closing link 1 (a ↔ b) would cut off 3 trips (75% of all).\n\nWorst delays\n";
    assert!(text.starts_with(wanted) && text.contains("Figures are rounded."), "{text}");
}

#[test]
fn an_endless_answer_is_not_followed_to_its_end() {
    let page = || table(&read("a b\n"), vec![("cost", amounts("1 2 3"))]);
    let text = shown(&page(), iter::repeat_with(|| Ok(page())), 80);
    assert!(text.contains("… and more rows after the first 100."), "{text}");
}

#[test]
fn no_control_code_reaches_the_terminal() {
    let text = shown(&listing(AWKWARD), no_more(), 120);
    assert!(!text.contains(|code: char| code.is_control() && code != '\n'));
    assert!(text.contains("closed") && text.contains("12,345,678,901,234,567.891"), "{text}");
}
