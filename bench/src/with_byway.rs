//! byway, through its Rust API.

use std::{collections::HashSet, hash::Hash};

use anyhow::{Result, bail};
use byway::{Close, Closures, Congestion, Decimal, Demand, FlowOptions, Id, Index, Members};
use byway::{Network, ReadOptions, Route, ScanOptions, StateSpace};

use crate::measure::{answer, measure, timed};
use crate::puzzles::{Solver, along_line};
use crate::task::Task;

pub(crate) fn run(task: &Task) -> Result<()> {
    let directed = (task.network.layout == "edges").then_some(task.network.directed);
    let options = ReadOptions { hops: task.hops, directed, ..ReadOptions::default() };
    let network = &timed("read", || Ok(Network::read(&task.network.file, &options)?))?;
    let node = |id: &serde_json::Value| network.node(id.to_string().trim_matches('"'));
    let sources = &task.source_ids.iter().map(node).collect::<Result<Vec<_>, _>>()?;
    let targets = &task.target_ids.iter().map(node).collect::<Result<Vec<_>, _>>()?;
    let costs = |routes: &mut dyn Iterator<Item = byway::Result<Route>>| {
        routes.take(task.count).map(|route| Ok(route?.cost().to_f64())).collect()
    };
    match task.question.as_str() {
        "read" => answer("read", [network.node_count(), network.link_count()].map(|n| n as f64)),
        "distances" => measure(|| Ok(network.distances(sources)?), |all| floats(all.iter())),
        "farthest" => measure(|| Ok(network.farthest(sources)?), |far| vec![float(far.cost)]),
        "route" => {
            let route = |(from, to)| Ok(float(network.route(from, to)?.map(|route| route.cost())));
            measure(|| sources.iter().zip(targets).map(route).collect(), |costs| costs)
        }
        "count" => measure(
            || Ok(network.count_routes(sources[0], targets[0])?),
            |count| count.to_string().parse().into_iter().collect(),
        ),
        "tied" => measure(|| costs(&mut network.tied_routes(sources[0], targets[0])?), |all| all),
        "ranked" => {
            measure(|| costs(&mut network.ranked_routes(sources[0], targets[0])?), |all| all)
        }
        "matrix" => measure(
            || Ok(network.matrix(sources, targets)?),
            |matrix| matrix.costs().iter().map(float).collect(),
        ),
        "diameter" => measure(|| Ok(network.diameter(Members::All)?), |far| vec![float(far.cost)]),
        "eccentricity" => {
            measure(|| Ok(network.eccentricities(Members::All)?), |all| floats(all.iter()))
        }
        "redundancy" => measure(|| Ok(network.redundancy()?), |all| floats(all.iter())),
        "detours" => {
            let close = if task.close == "nodes" { Close::Nodes } else { Close::Links };
            measure(
                || Ok(network.detours(sources[0], targets[0], close)?),
                |all| by_closure(network, task, all.iter().map(|row| (row.closed, row.cost))),
            )
        }
        "many_routes" => many_routes(network, task, sources, targets),
        _ => with_trips(network, task),
    }
}

fn many_routes(network: &Network, task: &Task, sources: &[Index], targets: &[Index]) -> Result<()> {
    let (rows, columns) = (&sources[..task.side], &targets[..task.side]);
    let prepared = timed("prepare", || Ok(network.prepare()?))?;
    let found = timed("costs", || Ok(prepared.route_many(sources, targets, false)?))?;
    answer("costs", found.costs().iter().map(float))?;

    let cost = |(from, to)| Ok(float(prepared.route_many([from], [to], false)?.cost(0)));
    let singly = || rows.iter().zip(columns).map(cost).collect::<Result<Vec<_>>>();
    answer("singly", timed("singly", singly)?)?;

    let matrix = timed("matrix", || Ok(prepared.matrix(rows, columns)?))?;
    answer("matrix", matrix.costs().iter().map(float))?;

    let closed = task.closed_links.iter().copied().map(Index);
    let changed = timed("new costs", || Ok(prepared.without_links(closed)?.prepare()?))?;
    answer("new costs", changed.route_many(rows, columns, false)?.costs().iter().map(float))?;

    let (origins, destinations) = (&sources[..task.count], &targets[..task.count]);
    let found = timed("routes", || Ok(prepared.route_many(origins, destinations, true)?))?;
    answer("routes", found.costs().iter().take(task.side).map(float))
}

fn with_trips(network: &Network, task: &Task) -> Result<()> {
    let demand = &match &task.network.trips {
        Some(trips) => network.read_demand(trips, &ReadOptions::default())?,
        None => network.all_pairs(),
    };
    let pairs = ScanOptions { together: Some(2), top: Some(task.count), ..ScanOptions::default() };
    let congested = FlowOptions { congestion: Some(Congestion::default()), ..Default::default() };
    match task.question.as_str() {
        "scan" => measure(
            || Ok(network.scan(demand, &Closures::Links)?),
            |scan| {
                let extra = scan.iter().map(|(id, loss)| (id, Some(loss.extra_cost)));
                let stranded = scan.iter().map(|(id, loss)| (id, Some(loss.stranded_demand)));
                [by_closure(network, task, extra), by_closure(network, task, stranded)].concat()
            },
        ),
        "together" => measure(
            || Ok(network.scan_with(demand, pairs)?),
            |scan| scan.iter().map(|(_, loss)| loss.stranded_demand.to_f64()).collect(),
        ),
        "scan_again" => measure(|| scan_again(network, demand, task.count), |worst| worst),
        "equilibrium" => {
            measure(|| Ok(network.flows(demand, congested)?), |all| vec![all.total_cost.to_f64()])
        }
        question => bail!("byway has no {question}"),
    }
}

/// The most trips that pairs of links strand, by a scan without each link that strands none alone.
fn scan_again(network: &Network, demand: &Demand, count: usize) -> Result<Vec<f64>> {
    let alone = network.scan(demand, &Closures::Links)?;
    let harmless = alone.iter().filter(|(_, loss)| loss.stranded_demand == 0);
    let mut others = harmless.map(|(id, _)| network.link(id)).collect::<Result<HashSet<_>, _>>()?;
    let mut stranded = Vec::new();
    for first in others.clone() {
        others.remove(&first);
        for (id, loss) in network.without_links([first])?.scan(demand, &Closures::Links)?.iter() {
            if loss.stranded_demand != 0 && others.contains(&network.link(id)?) {
                stranded.push(loss.stranded_demand.to_f64());
            }
        }
    }
    stranded.sort_by(|a, b| b.total_cmp(a));
    stranded.resize(count, 0.0);
    Ok(stranded)
}

pub(crate) struct Hashed;

impl Solver for Hashed {
    fn fewest_moves<S: Clone + Eq + Hash, M: IntoIterator<Item = S>>(
        &self,
        start: S,
        moves: impl FnMut(&S) -> M,
        goal: S,
    ) -> Result<Option<usize>> {
        let route = StateSpace::new(moves).route(start, |state| *state == goal)?;
        Ok(route.map(|route| route.moves.len()))
    }
}

pub(crate) fn dense_states(task: &Task) -> Result<()> {
    let (size, start, goal) = (task.network.nodes, task.sources[0], task.targets[0]);
    let moves = |&x: &usize| along_line(x, size);
    measure(
        || Ok(StateSpace::dense(size as u32, moves).route(start, |&x| x == goal)?),
        |route| vec![route.map_or(f64::INFINITY, |route| route.cost.into())],
    )
}

fn float(cost: Option<Decimal>) -> f64 {
    cost.map_or(f64::INFINITY, Decimal::to_f64)
}

fn floats<'a>(rows: impl Iterator<Item = (Id<'a>, Option<Decimal>)>) -> Vec<f64> {
    rows.map(|(_, cost)| float(cost)).collect()
}

/// A value for each node or link that has a row, and NaN for the others.
fn by_closure<'a>(
    network: &Network,
    task: &Task,
    rows: impl Iterator<Item = (Id<'a>, Option<Decimal>)>,
) -> Vec<f64> {
    let nodes = task.close == "nodes";
    let mut values = vec![f64::NAN; if nodes { task.network.nodes } else { task.network.links }];
    for (id, value) in rows {
        let index = if nodes { network.node(id) } else { network.link(id) };
        values[index.expect("an id that the network gave").0 as usize] = float(value);
    }
    values
}
