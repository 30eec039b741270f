//! Grids of two or three dimensions, searched without a stored graph.

use serde::{Deserialize, Serialize};

use crate::branchless::ones;
use crate::graph::{Hop, Links};
use crate::search::{Route, Search};
use crate::{NONE, cost::Cost};

/// A cell's column, row and layer.
pub type Cell = [usize; 3];

/// Which neighbours a step can reach.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Moves {
    /// Those across a side: four in a plane, six in space.
    Straight,
    /// Those too across a corner within the layer, if both cells beside the corner are open.
    #[default]
    Diagonal,
}

/// The steps that lead to later cells. Each of the others is one of these, reversed.
const ONWARD: [[isize; 3]; 5] = [[1, 0, 0], [0, 1, 0], [0, 0, 1], [-1, 1, 0], [1, 1, 0]];
const STRAIGHT: usize = 3;

/// A grid whose nodes are its open cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    size: Cell,
    moves: Moves,
    /// By cell number, and `NONE` where it is blocked.
    nodes: Vec<u32>,
    squares: Vec<Square>,
    link_count: u32,
    /// What each onward step, and then each reversed one, adds to a cell's number.
    strides: [isize; 2 * ONWARD.len()],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Square {
    cell: u32,
    /// The number of the first of its onward links.
    first_link: u32,
    /// A bit for each of the strides that is allowed.
    exits: u16,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const MOST_CELLS: usize = Links::LIMIT / ONWARD.len();

    /// A grid of `size`, or `None` if that is more than [`Grid::MOST_CELLS`]. Its `open` cells, which
    /// must be distinct and inside it, become its nodes in that order.
    pub fn new(size: Cell, moves: Moves, open: impl IntoIterator<Item = Cell>) -> Option<Self> {
        let count =
            size.into_iter().try_fold(1, usize::checked_mul).filter(|&n| n <= Self::MOST_CELLS)?;
        let stride = |[x, y, z]: [isize; 3]| x + size[0] as isize * (y + size[1] as isize * z);
        let strides = std::array::from_fn(|step| match ONWARD.get(step) {
            Some(&onward) => stride(onward),
            None => -stride(ONWARD[step - ONWARD.len()]),
        });
        let mut grid = Self {
            size,
            moves,
            nodes: vec![NONE; count],
            squares: Vec::new(),
            link_count: 0,
            strides,
        };
        for [x, y, z] in open {
            let cell = x + size[0] * (y + size[1] * z);
            grid.nodes[cell] = grid.squares.len() as u32;
            grid.squares.push(Square { cell: cell as u32, first_link: 0, exits: 0 });
        }
        grid.join_squares();
        Some(grid)
    }

    fn join_squares(&mut self) {
        let steps = if self.moves == Moves::Straight { STRAIGHT } else { ONWARD.len() };

        for node in 0..self.squares.len() {
            let [x, y, z] = self.cell(node as u32);
            self.squares[node].first_link = self.link_count;
            for (step, [dx, dy, dz]) in ONWARD.into_iter().enumerate().take(steps) {
                let [to_x, to_y] = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
                let beside = [[to_x, y, z], [x, to_y, z]];
                if let Some(next) = self.node([to_x, to_y, z.wrapping_add_signed(dz)])
                    && (step < STRAIGHT || beside.iter().all(|&cell| self.node(cell).is_some()))
                {
                    self.squares[node].exits |= 1 << step;
                    self.squares[next as usize].exits |= 1 << (step + ONWARD.len());
                    self.link_count += 1;
                }
            }
        }
    }

    #[inline]
    fn locate(&self, cell: u32) -> Cell {
        let [width, height] = [self.size[0] as u32, self.size[1] as u32];
        [cell % width, cell / width % height, cell / width / height].map(|part| part as usize)
    }

    /// The number of open cells.
    pub fn node_count(&self) -> usize {
        self.squares.len()
    }

    /// The number of pairs of cells that a step joins.
    pub fn link_count(&self) -> usize {
        self.link_count as usize
    }

    /// The node at `cell`, if that is within the grid and open.
    #[inline]
    pub fn node(&self, [x, y, z]: Cell) -> Option<u32> {
        let [width, height, depth] = self.size;
        let node = (x < width && y < height && z < depth)
            .then(|| self.nodes[x + width * (y + height * z)]);
        node.filter(|&node| node != NONE)
    }

    /// Where `node` is.
    #[inline]
    pub fn cell(&self, node: u32) -> Cell {
        self.locate(self.squares[node as usize].cell)
    }

    /// The power of ten that a unit of cost stands for.
    pub fn exponent(&self) -> i32 {
        if self.moves == Moves::Straight { 0 } else { -10 }
    }

    /// The costs of a straight step and of a corner, which without diagonals is two of them.
    fn prices(&self) -> [u64; 2] {
        if self.moves == Moves::Straight { [1, 2] } else { [10_000_000_000, 14_142_135_624] }
    }

    /// The hops out of `node`, each with the number of its stride in place of a link.
    #[inline]
    fn steps(&self, node: u32) -> impl Iterator<Item = Hop<u64>> {
        let (square, prices) = (self.squares[node as usize], self.prices());
        ones(square.exits.into()).map(move |step| Hop {
            to: self.nodes[(square.cell as usize).wrapping_add_signed(self.strides[step])],
            link: step as u32,
            cost: prices[usize::from(step % ONWARD.len() >= STRAIGHT)],
        })
    }

    /// The links and their costs, for the questions that need a stored graph.
    pub fn links(&self) -> (Links, Vec<u64>) {
        let mut links = Links { node_count: self.node_count(), ..Links::default() };
        let mut costs = Vec::with_capacity(self.link_count());
        for node in 0..self.node_count() as u32 {
            for hop in self.steps(node).filter(|hop| (hop.link as usize) < ONWARD.len()) {
                links.push(node, hop.to, true);
                costs.push(hop.cost);
            }
        }
        (links, costs)
    }

    /// A best route between `ends`, by A* under the cost that it would have with no cell blocked.
    pub fn route(
        &self,
        [source, target]: [u32; 2],
        search: &mut Search<u64>,
    ) -> Option<Route<u64>> {
        let (goal, [straight, corner]) = (self.cell(target), self.prices());
        let priority = |node, cost: u64| {
            let cell = self.cell(node);
            let [dx, dy, dz] = [0, 1, 2].map(|axis| cell[axis].abs_diff(goal[axis]) as u64);
            cost.plus(dx.min(dy) * corner + (dx.abs_diff(dy) + dz) * straight)
        };
        search.clear();
        search.start(source, 0, 0);
        while let (_, node) = search.pop()?
            && node != target
        {
            search.relax_by(node, self.steps(node), priority);
        }
        let mut route = search.route_to(target);
        for (link, ends) in route.links.iter_mut().zip(route.nodes.windows(2)) {
            let square = self.squares[ends[*link as usize / ONWARD.len()] as usize];
            let earlier_steps = (1 << (*link as usize % ONWARD.len())) - 1;
            *link = square.first_link + (square.exits & earlier_steps).count_ones();
        }
        Some(route)
    }

    /// The cost from the nearest of `sources` to each node.
    pub fn costs(&self, sources: &[u32]) -> Vec<u64> {
        let mut search = Search::new(self.node_count());
        sources.iter().for_each(|&source| search.start(source, 0, 0));
        while let Some((_, node)) = search.pop() {
            search.relax(node, self.steps(node));
        }
        search.into_costs()
    }
}
