//! The `petgraph` crate.

use anyhow::{Result, anyhow, bail};
use petgraph::algo::{bidirectional_dijkstra, dijkstra};
use petgraph::csr::Csr;
use petgraph::graph::{DiGraph, NodeIndex};

use crate::arcs::Arcs;
use crate::measure::{by_node, measure};
use crate::task::Task;

pub(crate) fn run(task: &Task) -> Result<()> {
    let arcs: Vec<_> = Arcs::load(&task.network)?.iter().collect();
    match task.question.as_str() {
        "distances" => distances(task, arcs),
        "route" => routes(task, &DiGraph::from_edges(arcs)),
        question => bail!("petgraph has no {question}"),
    }
}

fn distances(task: &Task, mut arcs: Vec<(u32, u32, u32)>) -> Result<()> {
    // Its fastest graph holds no parallel arcs.
    arcs.sort_unstable();
    arcs.dedup_by_key(|&mut (tail, head, _)| (tail, head));
    let graph: Csr<(), u32> = Csr::from_sorted_edges(&arcs).map_err(|at| anyhow!("{at:?}"))?;
    measure(
        || Ok(dijkstra(&graph, task.sources[0] as u32, None, |arc| *arc.weight())),
        |costs| {
            by_node(task.network.nodes, costs.into_iter().map(|(node, cost)| (node as _, cost)))
        },
    )
}

fn routes(task: &Task, graph: &DiGraph<(), u32>) -> Result<()> {
    let cost = |(from, to)| {
        bidirectional_dijkstra(graph, NodeIndex::new(from), NodeIndex::new(to), |arc| *arc.weight())
            .map_or(f64::INFINITY, f64::from)
    };
    measure(|| Ok(task.pairs().map(cost).collect()), |costs| costs)
}
