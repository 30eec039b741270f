//! byway, through its Rust API.

use anyhow::{Result, bail};
use byway::states::StateRoute;
use byway::{Close, Closures, Decimal, Demand, Id, Index, Members, Network, ReadOptions};
use byway::{Route, StateSpace};

use crate::measure::{Outcome, Timing, best, measure, memory, once};
use crate::task::Task;

pub(crate) fn run(task: &Task) -> Outcome {
    let directed = (task.network.layout == "edges").then_some(task.network.directed);
    let options = ReadOptions { hops: task.hops, directed, ..ReadOptions::default() };
    let read = || Ok(Network::read(&task.network.file, &options)?);
    if task.query != "read" {
        let (seconds, network) = best(read)?;
        let (timing, answer) = ask(&network, task)?;
        return Ok((Timing { read: Some(seconds), ..timing }, answer));
    }
    let idle = memory("VmRSS")?;
    let (seconds, network) = once(read)?;
    let (loaded, peak) = (memory("VmRSS")?, memory("VmHWM")?);
    let counts = vec![network.node_count() as f64, network.link_count() as f64];
    drop(network);
    let timing = Timing {
        query: None,
        read: Some(seconds.min(best(read)?.0)),
        peak,
        reading_peak: Some(peak - idle),
        loaded: Some(loaded - idle),
    };
    Ok((timing, counts))
}

fn ask(network: &Network, task: &Task) -> Outcome {
    let [sources, targets] = &task.ids();
    let ends = || (&sources[0], &targets[0]);
    match task.query.as_str() {
        "distances" => measure(|| Ok(network.distances(sources)?), |all| floats(all.iter())),
        "farthest" => measure(|| Ok(network.farthest(sources)?), |far| vec![float(far.cost)]),
        "route" => {
            let route = |(from, to)| Ok(float(network.route(from, to)?.map(|route| route.cost())));
            measure(|| sources.iter().zip(targets).map(route).collect(), |costs| costs)
        }
        "count" => measure(
            || Ok(network.count_routes(ends().0, ends().1)?),
            |count| count.to_string().parse().into_iter().collect(),
        ),
        "tied" => measure(|| costs(network.tied_routes(ends().0, ends().1)?, task), |costs| costs),
        "ranked" => {
            measure(|| costs(network.ranked_routes(ends().0, ends().1)?, task), |costs| costs)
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
                || Ok(network.detours(ends().0, ends().1, close)?),
                |all| by_closure(network, task, all.iter().map(|row| (row.closed, row.cost))),
            )
        }
        "scan" => scan(network, task),
        "impact" => impact(network, task),
        query => bail!("byway has no {query}"),
    }
}

fn scan(network: &Network, task: &Task) -> Outcome {
    let closures = if task.close == "nodes" { Closures::Nodes } else { Closures::Links };
    let demand = demand(network, task)?;
    measure(
        || Ok(network.scan(&demand, &closures)?),
        |scan| {
            let extra = scan.iter().map(|(id, loss)| (id, Some(loss.extra_cost)));
            let stranded = scan.iter().map(|(id, loss)| (id, Some(loss.stranded_demand)));
            [by_closure(network, task, extra), by_closure(network, task, stranded)].concat()
        },
    )
}

fn impact(network: &Network, task: &Task) -> Outcome {
    let scenario = network.closure(task.closed_links.iter().copied().map(Index), [0; 0])?;
    let demand = demand(network, task)?;
    measure(
        || Ok(network.impact(&demand, &scenario)?),
        |impact| vec![impact.loss.extra_cost.to_f64(), impact.loss.stranded_demand.to_f64()],
    )
}

pub(crate) fn dense_states(task: &Task) -> Outcome {
    let moves = |&x: &usize| task.moves(x).map(|next| (next, 1_u32));
    let (count, start, goal) = (task.network.nodes as u32, task.sources[0], task.targets[0]);
    measure(|| Ok(StateSpace::dense(count, moves).route(start, |&x| x == goal)?), steps)
}

pub(crate) fn hashed_states(task: &Task) -> Outcome {
    let moves = |&x: &usize| task.moves(x).map(|next| (next, 1_u32));
    let (start, goal) = (task.sources[0], task.targets[0]);
    measure(|| Ok(StateSpace::new(moves).route(start, |&x| x == goal)?), steps)
}

fn steps(route: Option<StateRoute<usize, u32>>) -> Vec<f64> {
    vec![route.map_or(f64::INFINITY, |route| route.cost.into())]
}

fn demand(network: &Network, task: &Task) -> Result<Demand> {
    let Some(trips) = &task.network.trips else { return Ok(network.all_pairs()) };
    Ok(network.read_demand(trips, &ReadOptions::default())?)
}

fn costs(routes: impl Iterator<Item = byway::Result<Route>>, task: &Task) -> Result<Vec<f64>> {
    routes.take(task.count).map(|route| Ok(route?.cost().to_f64())).collect()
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
