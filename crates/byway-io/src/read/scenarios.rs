//! Tables of links and nodes that are closed or slowed together.

use std::path::Path;

use byway_core::Interner;
use byway_model::{
    Decimal, Error, NetworkData, Result, Scenario, Sites, Texts, composed, look_alikes,
};

use super::{
    ReadOptions, names, number::Numeral, open::open_beside, sites, table::Purpose,
    table::TableReader,
};
use crate::well_known::Kind;

const SCENARIO: &[&str] = &["scenario", "scenarioid", "scenarioname"];
const LINK: &[&str] = &["link", "linkid", "edge", "edgeid"];
const NODE: &[&str] = &["node", "nodeid"];
const SCENARIOS: Purpose =
    Purpose { headings: SCENARIO, titles: &["scenarios"], shapes: &[Kind::Polygon] };

/// What a file of scenarios holds.
#[derive(Debug)]
pub enum ScenarioFile {
    /// Links and nodes.
    Listed(Vec<Scenario>),
    /// Polygons, which close the links that they touch.
    Areas(Sites),
}

enum Change {
    CloseNode(u32),
    CloseLink(u32),
    Slow(u32, Decimal),
    Narrow(u32, Decimal),
}

/// Reads a table with the columns `scenario`, then `link` or `node`, and perhaps the factors
/// `factor`, for the cost, and `capacity`.
///
/// A row without a factor closes. The factors for one link multiply, unless a row closes it.
pub fn read_scenarios(
    path: &Path,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<ScenarioFile> {
    open_beside(path, &options.beside(path, network), |input, options| {
        read_table(TableReader::open(input, &SCENARIOS, options)?, network, options)
    })
}

pub(super) fn read_table(
    table: TableReader,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<ScenarioFile> {
    if table.columns.named(LINK).or(table.columns.named(NODE)).is_none()
        && table.geometry(SCENARIOS.shapes).is_some()
    {
        return sites::read_table(table, network, options).map(ScenarioFile::Areas);
    }
    gather(changes(table, network, options)?, network).map(ScenarioFile::Listed)
}

fn changes(
    table: TableReader,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<Vec<(String, Change)>> {
    let columns = &table.columns;
    let (link, node) = (columns.named(LINK), columns.named(NODE));
    let chosen = options
        .scenario_column
        .as_ref()
        .map(|name| columns.names.iter().position(|own| own == name));
    let Some(name) = chosen.unwrap_or(columns.named(SCENARIO)).filter(|_| link.or(node).is_some())
    else {
        return Err(Error::new(
            "the header must name the columns scenario, then link or node, and perhaps factor",
        ));
    };
    let factor = columns.named(&["factor", "multiplier"]);
    let capacity = columns.named(&["capacity", "capacityfactor"]);
    let unexplained = |&i: &usize| {
        let known = [Some(name), link, node, columns.named(&["from"]), columns.named(&["to"])]
            .contains(&Some(i));
        columns.numeric[i] && !known && !names::is_id(&columns.names[i])
    };
    if let (None, Some(column)) = (factor.or(capacity), (0..columns.names.len()).find(unexplained))
    {
        return Err(Error::new(format!(
            "column `{}` has numbers: call it factor to slow the links, or add a blank factor column to close them",
            columns.names[column]
        )));
    }
    let notation = table.notation(&[factor.as_slice(), capacity.as_slice()].concat(), options)?;
    table.fold(|changes: &mut Vec<_>, row| {
        let given = |column: Option<usize>| column.map(|i| row[i]).filter(|cell| !cell.is_blank());
        let name =
            given(Some(name)).ok_or_else(|| Error::new("the scenario has no name"))?.text()?;
        let number = |column| given(column).map(|cell| cell.number(notation, "factor")).transpose();
        let (factor, capacity) = (number(factor)?, number(capacity)?);
        let mut push = |change| changes.push((composed(name.trim()).into(), change));
        let link = match (given(link), given(node)) {
            (Some(link), None) => link.known(&network.links.ids, "link")?,
            (None, Some(node))
                if factor.and_then(Numeral::decimal).is_none() && capacity.is_none() =>
            {
                push(Change::CloseNode(node.known(&network.nodes.ids, "node")?));
                return Ok(());
            }
            (None, Some(_)) => {
                return Err(Error::new(
                    "a node can be closed but not slowed: leave its factor blank",
                ));
            }
            _ => return Err(Error::new("a row must name either a link or a node")),
        };
        match factor.map(Numeral::decimal) {
            Some(Some(factor)) if factor < Decimal::ONE => {
                return Err(Error::new(format!("the factor {factor} is below 1")));
            }
            Some(Some(factor)) => push(Change::Slow(link, factor)),
            None if capacity.is_some() => {}
            _ => push(Change::CloseLink(link)),
        }
        match capacity.map(Numeral::decimal) {
            Some(Some(factor)) if factor > Decimal::ZERO => push(Change::Narrow(link, factor)),
            Some(_) => {
                return Err(Error::new(
                    "capacity is a factor above 0: leave it blank to close the link",
                ));
            }
            None => {}
        }
        Ok(())
    })
}

/// The scenarios, in the order in which they first appear.
fn gather(changes: Vec<(String, Change)>, network: &NetworkData) -> Result<Vec<Scenario>> {
    let (mut scenarios, mut names, mut numbers) =
        (Vec::new(), Texts::default(), Interner::default());
    for (name, change) in changes {
        let index = names.intern(&mut numbers, &name) as usize;
        scenarios.extend((index == scenarios.len()).then(|| Scenario::new(&name, network)));
        match change {
            Change::CloseNode(node) => scenarios[index].closed_nodes.push(node),
            Change::CloseLink(link) => scenarios[index].closed_links.push(link),
            Change::Slow(link, factor) => scenarios[index].slowed_links.push((link, factor)),
            Change::Narrow(link, factor) => scenarios[index].narrowed_links.push((link, factor)),
        }
    }
    if let Some([first, second]) = look_alikes(&names) {
        return Err(Error::new(format!(
            "the scenarios `{first}` and `{second}` differ only in letter case or width: write \
             them alike if they are one, or else rename one"
        )));
    }
    for scenario in &mut scenarios {
        for closed in [&mut scenario.closed_links, &mut scenario.closed_nodes] {
            closed.sort_unstable();
            closed.dedup();
        }
        let too_far = || {
            let name = &scenario.name;
            Error::new(format!(
                "a link's factors in `{name}` multiply to over 1e400 or under 1e-400"
            ))
        };
        for factors in [&mut scenario.slowed_links, &mut scenario.narrowed_links] {
            factors.retain(|(link, _)| scenario.closed_links.binary_search(link).is_err());
            factors.sort_unstable();
            let merged = factors.chunk_by(|a, b| a.0 == b.0).map(|rows| {
                let factor = rows.iter().try_fold(Decimal::ONE, |all, row| all.times(row.1));
                Ok((rows[0].0, factor.ok_or_else(too_far)?))
            });
            *factors = merged.collect::<Result<_>>()?;
        }
    }
    if scenarios.is_empty() {
        Err(Error::new("there is a header, but no scenario below it"))
    } else {
        Ok(scenarios)
    }
}
