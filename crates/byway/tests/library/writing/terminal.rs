//! What a person at a terminal sees.

use std::iter;

use byway::{Close, Closures, FileError, Listing, Network, Table, table::Values, write::show};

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
the route: 20 h 35 min (12,345% more).
With nothing closed, the route from 시청 to 동대문 costs 10
min.

link  from  to             cost        extra  name
───── ───── ─────── ──────────── ──────────── ────────────────
1     시청  Bank    20 h 45 min  20 h 35 min  A long name fo…
2     Bank  동대문  unreachable  unreachable
"
    );
}

#[test]
fn a_long_answer_keeps_its_worst_rows_and_counts_the_rest() {
    let step = |node| format!("n{node} n{0} 1\nn{node} n{0} {0}\n", node + 1);
    let detours = read(String::from_iter((0..30).map(step))).detours("n0", "n30", Close::Links);
    let text = shown(&detours.unwrap().into(), no_more(), 100);
    let rows = text.lines().filter(|line| line.starts_with('n') && line.contains("link"));
    let extras = rows.map(|row| row.split_whitespace().nth_back(1).unwrap().parse());
    assert!(extras.eq((20..30).rev().map(Ok)), "{text}");
    assert!(text.contains("gets all 30 rows"), "{text}");
}

#[test]
fn routes_go_by_their_streets_and_costs_have_units() {
    let town = read(
        "from,to,seconds,name\n1,2,200,High Street\n2,3,80,High Street\n3,4,7,Quay\n2,4,99,Lane\n",
    );
    let routes = town.routes_table(1, 4, Listing::Ranked(2), false).unwrap();
    assert_eq!(
        shown(&routes, no_more(), 80),
        "cost: 287 seconds (4 min 47 s)\n\n\
        Route 1: 4 min 47 s, 3 links\n  High Street → Quay\n\n\
        Route 2: 4 min 59 s, 2 links; adds 12 s through Lane\n  High Street → Lane\n"
    );
}

#[test]
fn detours_are_found_a_page_at_a_time() {
    const NODES: u32 = 40_000;
    let ring = Network::two_way((0..NODES).map(|node| (node, (node + 1) % NODES, 1))).unwrap();
    let detours = ring.detours(0, NODES / 2 - 1, Close::Links).unwrap();
    let mut pages = detours.into_pages_with_routes(false).unwrap();
    assert_eq!(pages.first.about.row_count, Some(NODES as usize / 2 - 1));
    let (first, second) = (pages.first.len(), pages.rest.next().unwrap().unwrap());
    let Some(Values::Links(links)) = second.column("link") else { panic!("no links") };
    let Some(Values::LinkLists(routes)) = second.column("links") else { panic!("no routes") };
    assert_eq!(links[0] as usize, first);
    assert!(routes.iter().all(|route| route.len() == NODES as usize / 2 + 1));
}

#[test]
fn a_scan_names_the_worst_closure_of_each_kind() {
    let network = read("from,to,cost\na,b,1\nb,c,1\nb,c,13.3456\n");
    let demand = network.demand([("a", "b", 3), ("b", "c", 1)]).unwrap();
    let text = shown(&network.scan(&demand, &Closures::Links).unwrap().into(), no_more(), 100);
    let wanted = "Closing link 2 (b ↔ c) would add the most: on average 12.35 more for each of 1 trip.\n\
        That comes to 12.35 (309% of the total).\n\
        Closing link 1 (a ↔ b) would cut off 3 trips (75% of all).\n\nWorst delays ";
    assert!(text.starts_with(wanted) && text.contains("Figures are rounded."), "{text}");
}

#[test]
fn a_shortened_scan_makes_no_claim_about_rows_that_it_lacks() {
    let network = read("from,to,cost\na,b,1\na,b,2\nb,c,1\nc,d,1\nc,d,90\nd,e,1\n");
    let scan = || network.scan(&network.all_pairs(), &Closures::Links).unwrap();
    let text = |top| shown(&scan().top(top).into(), no_more(), 100);
    assert!(!text(2).contains("would add the most"), "{}", text(2));
    assert!(text(3).contains("link 4 (c ↔ d) would add the most"), "{}", text(3));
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
