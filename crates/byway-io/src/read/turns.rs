//! Turn rules in tables: a table of turns, GMNS's movements, and the cells that `links` writes.

use std::{collections::BTreeMap, path::Path};

use byway_core::graph::{EdgeList, Groups};
use byway_model::{
    Decimal, Error, LinkId, NetworkData, NodeId, Result, Step, Texts, Turn, message,
};

use super::open::open_beside;
use super::table::{Purpose, TableReader};
use super::{ReadOptions, excerpt, gmns::Uses, names, units::Unit};

const TURNS: Purpose = Purpose {
    headings: &["fromlink", "fromlinkid", "iblinkid"],
    titles: &["turns", "movement"],
    shapes: &[],
};
/// The most bans that a table of movements may imply.
const MOST_BANS: usize = 10_000_000;

/// A step into a node, a step out of it if the second link allows one, and the turn's cost.
type Row = (Step, Option<Step>, Option<Decimal>);

/// Adds the rules in a table of turns, or those that a table of movements implies.
pub(super) fn read(path: &Path, network: &mut NetworkData, options: &ReadOptions) -> Result<()> {
    let profile = options.profile;
    let turns = open_beside(path, &options.beside(path, network), |input, options| {
        let table = TableReader::open(input, &TURNS, options)?;
        let options = &ReadOptions { profile, ..options.clone() };
        if table.columns.named(&["iblinkid"]).is_some() {
            return implied(read_rows(table, network, true, options)?, network);
        }
        let mut rows = read_rows(table, network, false, options)?;
        rows.sort_unstable();
        rows.dedup();
        let turn = |(from, to, cost): Row| Some(Turn { steps: vec![from, to?], cost });
        Ok(rows.into_iter().filter_map(turn).collect())
    })?;
    network.rules.turns.extend(turns.into_iter().filter(|turn| turn.cost != Some(Decimal::ZERO)));
    network.metadata.files.push(path.into());
    Ok(())
}

fn read_rows(
    table: TableReader,
    network: &NetworkData,
    are_movements: bool,
    options: &ReadOptions,
) -> Result<Vec<Row>> {
    let (columns, links) = (&table.columns, &*network.links);
    let both =
        columns.named(TURNS.headings).zip(columns.named(&["tolink", "tolinkid", "oblinkid"]));
    let (from, to) = both.ok_or_else(|| {
        Error::new(
            "the header must name the columns from_link and to_link, and perhaps via and cost",
        )
    })?;
    let via = columns.named(&["via", "vianode", "node", "nodeid"]);
    let costs = || (0..columns.names.len()).find(|&i| names::is_cost(&columns.names[i]));
    let cost = columns.named(&["cost", "penalty"]).or_else(|| costs().filter(|_| !are_movements));
    let (notation, uses) = (table.notation(cost.as_slice(), options)?, Uses::of(columns, options));
    table.fold(|rows: &mut Vec<Row>, row| {
        let given =
            |column: Option<usize>| column.map(|i| row[i]).filter(|cell| !cell.is_missing());
        let (from, to) = (row[from].known(&links.ids, "link")?, row[to].known(&links.ids, "link")?);
        let via = via.map(|i| row[i]).filter(|cell| !cell.is_blank());
        let via = via.map(|cell| cell.known(&network.nodes.ids, "node")).transpose()?;
        let cost = match given(cost) {
            Some(cell) => cell.number(notation, "turn's cost")?.decimal(),
            None => are_movements.then_some(Decimal::ZERO),
        };
        let mut nodes = ends(&links.ends, from).to_vec();
        nodes.dedup();
        nodes.retain(|node| {
            ends(&links.ends, to).contains(node) && via.is_none_or(|via| via == *node)
        });
        if cost.is_some_and(Decimal::is_negative) {
            return Err(Error::new("a turn's cost is negative: leave it blank to ban the turn"));
        } else if nodes.is_empty() {
            let [from, to] = [from, to].map(|link| links.ids.get(link));
            let there = if via.is_some() { " at that node" } else { "" };
            return Err(Error::new(format!("links `{from}` and `{to}` do not meet{there}")));
        } else if uses.as_ref().is_none_or(|uses| uses.allow(row)) {
            let turn = |node| {
                Some((arriving(&links.ends, from, node)?, leaving(&links.ends, to, node), cost))
            };
            rows.extend(nodes.into_iter().filter_map(turn));
        }
        Ok(())
    })
}

/// A link that has movements into a node allows no others there. Penalties are in seconds.
fn implied(rows: Vec<Row>, network: &mut NetworkData) -> Result<Vec<Turn>> {
    let mut listed: BTreeMap<Step, BTreeMap<Step, Decimal>> = BTreeMap::new();
    for (from, to, cost) in rows {
        let exits = listed.entry(from).or_default();
        // Each lane may have its row, and a route takes the best.
        if let Some((to, cost)) = to.zip(cost) {
            exits.entry(to).and_modify(|known| *known = cost.min(*known)).or_insert(cost);
        }
    }
    let unit = network.metadata.unit.as_deref();
    let seconds = unit.map(|unit| Unit::named(unit).and_then(|unit| unit.seconds));
    let has_penalties = listed.values().flat_map(BTreeMap::values).any(|&cost| cost != 0);
    network.metadata.notes.extend(match seconds {
        None if has_penalties => {
            Some(message!("turn penalties are seconds: if costs are not, pass {}", Unit))
        }
        Some(None) if has_penalties => {
            Some(message!("turn penalties are left out, since costs are no times"))
        }
        _ => None,
    });
    let priced = |&penalty: &Decimal| match seconds {
        None | Some(Some(1.0)) => penalty,
        Some(None) => Decimal::ZERO,
        Some(Some(seconds)) => Decimal::new((penalty.to_f64() / seconds * 1e9).round() as i128, -9),
    };

    let links = &*network.links.ends;
    let all_ends = (0..links.len() as LinkId).flat_map(|link| ends(links, link));
    let (incidence, mut turns) = (Groups::new(links.vertex_count, all_ends.collect()), Vec::new());
    for (from, exits) in listed {
        let node = ends(links, from.link)[usize::from(!from.backward)];
        let mut steps: Vec<_> =
            incidence.members(node).filter_map(|end| leaving(links, end / 2, node)).collect();
        steps.dedup();
        turns.extend(
            steps.iter().map(|to| Turn { steps: vec![from, *to], cost: exits.get(to).map(priced) }),
        );
        if turns.len() > MOST_BANS {
            return Err(Error::new(format!("the movements imply over {MOST_BANS} turn rules")));
        }
    }
    Ok(turns)
}

/// The rules in a cell for each link, such as `at 5 to 12 banned; at 5 to 3 at 8 to 4 costs 2`.
pub(super) fn of_cells(cells: &Texts, network: &NetworkData) -> Result<Vec<Turn>> {
    let mut turns = Vec::new();
    for (link, cell) in (0..).zip(cells.iter()) {
        let mut rest = cell.trim();
        while !rest.is_empty() {
            turns.push(take_rule(&mut rest, link, network).ok_or_else(|| {
                let (link, cell) = (network.links.ids.get(link), excerpt(cell));
                Error::new(format!("the turns of link `{link}` do not fit the network: `{cell}`"))
            })?);
        }
    }
    Ok(turns)
}

fn take_rule(text: &mut &str, first: LinkId, network: &NetworkData) -> Option<Turn> {
    let (links, mut steps) = (&*network.links.ends, Vec::new());
    let cost = loop {
        match take_word(text)?.trim_end_matches(';') {
            "at" => {
                let node = network.nodes.ids.find(&take_word(text)?)?;
                take_word(text).filter(|word| word == "to")?;
                let last = steps.pop();
                let arrival = arriving(links, last.map_or(first, |step: Step| step.link), node)?;
                let next = leaving(links, network.links.ids.find(&take_word(text)?)?, node)?;
                steps.extend(last.is_none_or(|last| last == arrival).then_some([arrival, next])?);
            }
            "banned" => break None,
            "costs" => break Some(take_word(text)?.trim_end_matches(';').parse().ok()?),
            _ => return None,
        }
    };
    (!steps.is_empty() && !cost.is_some_and(Decimal::is_negative)).then_some(Turn { steps, cost })
}

/// The next word, which may be in quotes with its own quotes doubled.
fn take_word(text: &mut &str) -> Option<String> {
    let mut is_quoted = false;
    let end = text.find(|code| {
        is_quoted ^= code == '"';
        code == ' ' && !is_quoted
    });
    let (word, rest) = text.split_at(end.unwrap_or(text.len()));
    *text = rest.trim_start();
    let inside = word.strip_circumfix('"', '"');
    (!word.is_empty()).then(|| inside.map_or(word.into(), |word| word.replace("\"\"", "\"")))
}

fn ends(links: &EdgeList, link: LinkId) -> [NodeId; 2] {
    [links.tails[link as usize], links.heads[link as usize]]
}

/// The direction in which `link` leads to `node`, if it does.
fn arriving(links: &EdgeList, link: LinkId, node: NodeId) -> Option<Step> {
    let [tail, head] = ends(links, link);
    let can_go = head == node || (tail == node && links.two_way.contains(link as usize));
    can_go.then_some(Step { link, backward: head != node })
}

/// The direction in which `link` leads from `node`, if it does.
fn leaving(links: &EdgeList, link: LinkId, node: NodeId) -> Option<Step> {
    let [tail, head] = ends(links, link);
    let can_go = tail == node || (head == node && links.two_way.contains(link as usize));
    can_go.then_some(Step { link, backward: tail != node })
}
