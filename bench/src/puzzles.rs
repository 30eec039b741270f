//! Puzzles whose moves all cost the same. Every solver is given the same rule.

use std::hash::Hash;

use anyhow::{Result, bail};

use crate::measure::measure;
use crate::task::Task;

const LEAPS: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

pub(crate) trait Solver {
    fn fewest_moves<S: Clone + Eq + Hash, M: IntoIterator<Item = S>>(
        &self,
        start: S,
        moves: impl FnMut(&S) -> M,
        goal: S,
    ) -> Result<Option<usize>>;
}

pub(crate) fn run(task: &Task, solver: impl Solver) -> Result<()> {
    let (start, goal, size) = (&task.sources, &task.targets, task.network.nodes);
    let square = |at: &[usize]| (at[0] as i32, at[1] as i32);
    let leaps = |&(x, y): &(i32, i32)| LEAPS.map(|(dx, dy)| (x + dx, y + dy));
    let solve = || match task.network.file.as_str() {
        "line" => solver.fewest_moves(start[0], |&x| along_line(x, size), goal[0]),
        "knight" => solver.fewest_moves(square(start), leaps, square(goal)),
        "3x3" => solver.fewest_moves(board(start), slides::<9, 3>, board(goal)),
        "2x5" => solver.fewest_moves(board(start), slides::<10, 5>, board(goal)),
        other => bail!("no puzzle is named {other}"),
    };
    measure(solve, |moves| vec![moves.map_or(f64::INFINITY, |moves| moves as f64)])
}

pub(crate) fn along_line(x: usize, size: usize) -> impl Iterator<Item = usize> {
    [x.wrapping_sub(1), x + 1, 2 * x].into_iter().filter(move |&next| next < size)
}

fn board<const SQUARES: usize>(tiles: &[usize]) -> [u8; SQUARES] {
    std::array::from_fn(|square| tiles[square] as u8)
}

fn slides<const SQUARES: usize, const WIDTH: usize>(
    &board: &[u8; SQUARES],
) -> impl Iterator<Item = [u8; SQUARES]> + use<SQUARES, WIDTH> {
    let gap = board.iter().position(|&tile| tile == 0).expect("a board has a gap");
    let beside = [
        (gap % WIDTH > 0).then(|| gap - 1),
        (gap % WIDTH < WIDTH - 1).then_some(gap + 1),
        gap.checked_sub(WIDTH),
        (gap + WIDTH < SQUARES).then_some(gap + WIDTH),
    ];
    beside.into_iter().flatten().map(move |square| {
        let mut next = board;
        next.swap(gap, square);
        next
    })
}
