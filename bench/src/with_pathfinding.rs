//! The `pathfinding` crate.

use std::{f64::consts::SQRT_2, hash::Hash};

use anyhow::{Result, bail};
use pathfinding::prelude::{astar, bfs, dijkstra_all};

use crate::arcs::Arcs;
use crate::measure::{by_node, measure};
use crate::puzzles::{self, Solver};
use crate::task::Task;

/// Its costs must be ordered, so steps are counted in integers.
const STRAIGHT: u64 = 1 << 36;
const DIAGONAL: u64 = (SQRT_2 * STRAIGHT as f64) as u64;

pub(crate) fn run(task: &Task) -> Result<()> {
    match task.question.as_str() {
        "distances" => distances(task),
        "route" => grid_routes(task),
        "puzzle" => puzzles::run(task, BreadthFirst),
        question => bail!("pathfinding has no {question}"),
    }
}

fn distances(task: &Task) -> Result<()> {
    let (arcs, source) = (Arcs::load(&task.network)?, task.sources[0]);
    measure(
        || Ok(dijkstra_all(&(source as u32), |&node| arcs.leaving(node))),
        |tree| {
            let others = tree.into_iter().map(|(node, (_, cost))| (node as usize, cost));
            by_node(task.network.nodes, others.chain([(source, 0)]))
        },
    )
}

struct BreadthFirst;

impl Solver for BreadthFirst {
    fn fewest_moves<S: Clone + Eq + Hash, M: IntoIterator<Item = S>>(
        &self,
        start: S,
        moves: impl FnMut(&S) -> M,
        goal: S,
    ) -> Result<Option<usize>> {
        Ok(bfs(&start, moves, |state| *state == goal).map(|states| states.len() - 1))
    }
}

fn grid_routes(task: &Task) -> Result<()> {
    let text = std::fs::read_to_string(&task.network.file)?;
    let rows: Vec<&str> = text.lines().skip_while(|line| line.trim() != "map").skip(1).collect();
    let open: Vec<bool> = rows.concat().chars().map(|cell| ".GS".contains(cell)).collect();
    let (width, height) = (rows[0].len() as i32, rows.len() as i32);
    let is_open = &|x: i32, y: i32| {
        (0..width).contains(&x) && (0..height).contains(&y) && open[(y * width + x) as usize]
    };
    let steps = |&(x, y): &(i32, i32)| {
        [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .filter(move |&(dx, dy)| {
                is_open(x + dx, y + dy)
                    && (dx * dy == 0 || is_open(x + dx, y) && is_open(x, y + dy))
            })
            .map(move |(dx, dy)| ((x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL }))
    };
    let cost = |(from, to): (usize, usize)| {
        let [start, goal] = [from, to].map(|cell| (cell as i32 % width, cell as i32 / width));
        let octile = |&(x, y): &(i32, i32)| {
            let [across, down] = [x.abs_diff(goal.0), y.abs_diff(goal.1)].map(u64::from);
            across.min(down) * DIAGONAL + across.abs_diff(down) * STRAIGHT
        };
        astar(&start, steps, octile, |&cell| cell == goal)
            .map_or(f64::INFINITY, |(_, cost)| cost as f64 / STRAIGHT as f64)
    };
    measure(|| Ok(task.pairs().map(cost).collect()), |costs| costs)
}
