//! The `fast_paths` crate. Its one query gives both the cost and the nodes.

use anyhow::Result;

use crate::arcs::Arcs;
use crate::measure::{answer, timed};
use crate::task::Task;

pub(crate) fn run(task: &Task) -> Result<()> {
    let mut input = fast_paths::InputGraph::new();
    for (tail, head, cost) in Arcs::load(&task.network)?.iter() {
        input.add_edge(tail as usize, head as usize, cost as usize);
    }
    input.freeze();
    let graph = timed("prepare", || Ok(fast_paths::prepare(&input)))?;
    let mut calculator = fast_paths::create_calculator(&graph);
    let mut cost = |(from, to)| {
        let route = calculator.calc_path(&graph, from, to);
        route.map_or(f64::INFINITY, |route| route.get_weight() as f64)
    };
    answer("costs", timed("costs", || Ok(Vec::from_iter(task.pairs().map(&mut cost))))?)
}
