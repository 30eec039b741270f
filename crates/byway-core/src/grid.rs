//! Grids of two or three dimensions, searched without a stored graph.

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use crate::branchless::ones;
use crate::graph::{Components, EdgeList, OutArc};
use crate::search::{Route, Search};
use crate::{EdgeId, Ends, Error, NONE, Result, VertexId, cost::Cost};

/// A cell's column, row and layer.
pub type Coordinates = [usize; 3];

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

/// A grid whose vertices are its open cells.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Grid {
    size: Coordinates,
    moves: Moves,
    /// By cell number, and `NONE` where it is blocked.
    vertices: Vec<VertexId>,
    squares: Vec<Square>,
    edge_count: u32,
    /// What each onward step, and then each reversed one, adds to a cell's number.
    strides: [isize; 2 * ONWARD.len()],
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct Square {
    cell: u32,
    /// The number of the first of its onward edges.
    first_edge: u32,
    /// A bit for each of the strides that has an edge.
    exits: u16,
    /// Those of them that are not closed.
    open_exits: u16,
}

impl Grid {
    /// The most cells that a grid can have.
    pub const MOST_CELLS: usize = EdgeList::LIMIT / ONWARD.len();

    /// A grid of `size`, of at most [`Grid::MOST_CELLS`]. Its `open` cells, which
    /// must be distinct and inside it, become its vertices in that order.
    pub fn new(
        size: Coordinates,
        moves: Moves,
        open: impl IntoIterator<Item = Coordinates>,
    ) -> Result<Self> {
        let count =
            size.into_iter().try_fold(1, usize::checked_mul).filter(|&n| n <= Self::MOST_CELLS);
        let count = count.ok_or(Error::TooManyCells(Self::MOST_CELLS))?;
        let stride = |[x, y, z]: [isize; 3]| x + size[0] as isize * (y + size[1] as isize * z);
        let strides = std::array::from_fn(|step| match ONWARD.get(step) {
            Some(&onward) => stride(onward),
            None => -stride(ONWARD[step - ONWARD.len()]),
        });
        let mut grid = Self {
            size,
            moves,
            vertices: vec![NONE; count],
            squares: Vec::new(),
            edge_count: 0,
            strides,
        };
        for [x, y, z] in open {
            let cell = x + size[0] * (y + size[1] * z);
            grid.vertices[cell] = grid.squares.len() as u32;
            grid.squares.push(Square { cell: cell as u32, first_edge: 0, exits: 0, open_exits: 0 });
        }
        grid.join_squares();
        grid.squares.iter_mut().for_each(|square| square.open_exits = square.exits);
        Ok(grid)
    }

    fn join_squares(&mut self) {
        let steps = if self.moves == Moves::Straight { STRAIGHT } else { ONWARD.len() };

        for vertex in 0..self.squares.len() {
            let [x, y, z] = self.cell(vertex as u32);
            self.squares[vertex].first_edge = self.edge_count;
            for (step, [dx, dy, dz]) in ONWARD.into_iter().enumerate().take(steps) {
                let [to_x, to_y] = [x.wrapping_add_signed(dx), y.wrapping_add_signed(dy)];
                let beside = [[to_x, y, z], [x, to_y, z]];
                if let Some(next) = self.vertex([to_x, to_y, z.wrapping_add_signed(dz)])
                    && (step < STRAIGHT || beside.iter().all(|&cell| self.vertex(cell).is_some()))
                {
                    self.squares[vertex].exits |= 1 << step;
                    self.squares[next as usize].exits |= 1 << (step + ONWARD.len());
                    self.edge_count += 1;
                }
            }
        }
    }

    /// Closes some edges, and every edge at some vertices. They keep their numbers.
    pub fn close(&mut self, edges: &FixedBitSet, vertices: &FixedBitSet) {
        for edge in edges.ones().map(|edge| edge as EdgeId) {
            let tail = self.squares.partition_point(|square| square.first_edge <= edge) - 1;
            let square = self.squares[tail];
            let step = ones(square.exits.into()).nth((edge - square.first_edge) as usize);
            self.close_step(tail, step.expect("the edge is one of the grid's"));
        }
        for vertex in vertices.ones() {
            ones(self.squares[vertex].exits.into()).for_each(|step| self.close_step(vertex, step));
        }
    }

    fn close_step(&mut self, tail: usize, step: usize) {
        let head = self.beyond(self.squares[tail], step);
        self.squares[tail].open_exits &= !(1 << step);
        self.squares[head as usize].open_exits &=
            !(1 << ((step + ONWARD.len()) % (2 * ONWARD.len())));
    }

    #[inline]
    fn beyond(&self, square: Square, step: usize) -> VertexId {
        self.vertices[(square.cell as usize).wrapping_add_signed(self.strides[step])]
    }

    #[inline]
    fn locate(&self, cell: u32) -> Coordinates {
        let [width, height] = [self.size[0] as u32, self.size[1] as u32];
        [cell % width, cell / width % height, cell / width / height].map(|part| part as usize)
    }

    /// The number of open cells.
    pub fn vertex_count(&self) -> usize {
        self.squares.len()
    }

    /// The number of pairs of cells that a step joins.
    pub fn edge_count(&self) -> usize {
        self.edge_count as usize
    }

    /// The vertex at `cell`, if that is within the grid and open.
    #[inline]
    pub fn vertex(&self, [x, y, z]: Coordinates) -> Option<u32> {
        let [width, height, depth] = self.size;
        let vertex = (x < width && y < height && z < depth)
            .then(|| self.vertices[x + width * (y + height * z)]);
        vertex.filter(|&vertex| vertex != NONE)
    }

    /// Where `vertex` is.
    #[inline]
    pub fn cell(&self, vertex: VertexId) -> Coordinates {
        self.locate(self.squares[vertex as usize].cell)
    }

    /// The power of ten that a unit of cost stands for.
    pub fn exponent(&self) -> i32 {
        if self.moves == Moves::Straight { 0 } else { -10 }
    }

    /// The costs of a straight step and of a corner, which without diagonals is two of them.
    fn prices(&self) -> [u64; 2] {
        if self.moves == Moves::Straight { [1, 2] } else { [10_000_000_000, 14_142_135_624] }
    }

    /// The open arcs out of `vertex`.
    #[inline]
    fn steps(&self, vertex: VertexId) -> impl Iterator<Item = OutArc<u64>> {
        let square = self.squares[vertex as usize];
        self.arcs(square, square.open_exits)
    }

    /// The arcs by these `exits`, each with the number of its stride in place of an edge.
    #[inline]
    fn arcs(&self, square: Square, exits: u16) -> impl Iterator<Item = OutArc<u64>> {
        let prices = self.prices();
        ones(exits.into()).map(move |step| OutArc {
            head: self.beyond(square, step),
            edge: step as u32,
            cost: prices[usize::from(step % ONWARD.len() >= STRAIGHT)],
        })
    }

    /// Where each vertex is.
    pub fn cells(&self) -> impl Iterator<Item = Coordinates> {
        self.squares.iter().map(|square| self.locate(square.cell))
    }

    /// Each edge in order, open or closed, with its tail.
    fn onward_steps(&self) -> impl Iterator<Item = (VertexId, OutArc<u64>)> {
        (0..).zip(&self.squares).flat_map(|(tail, &square)| {
            self.arcs(square, square.exits % (1 << ONWARD.len())).map(move |arc| (tail, arc))
        })
    }

    /// The parts that open edges join.
    pub fn components(&self) -> Components {
        Components::flood(self.vertex_count(), |vertex| self.steps(vertex).map(|arc| arc.head))
    }

    /// The edges, for the questions that need a stored graph.
    pub fn edges(&self) -> EdgeList {
        let mut edges = EdgeList { vertex_count: self.vertex_count(), ..EdgeList::default() };
        self.onward_steps().for_each(|(tail, arc)| edges.push(tail, arc.head, true));
        edges
    }

    /// The cost of each of [`Grid::edges`].
    pub fn edge_costs(&self) -> Vec<u64> {
        self.onward_steps().map(|(_, arc)| arc.cost).collect()
    }

    /// A best route between `ends`, by A* under the cost that it would have with no cell blocked.
    pub fn route(
        &self,
        Ends { source, target }: Ends,
        search: &mut Search<u64>,
    ) -> Option<Route<u64>> {
        let (goal, [straight, corner]) = (self.cell(target), self.prices());
        let priority = |vertex, cost: u64| {
            let cell = self.cell(vertex);
            let [dx, dy, dz] = [0, 1, 2].map(|axis| cell[axis].abs_diff(goal[axis]) as u64);
            cost.plus(dx.min(dy) * corner + (dx.abs_diff(dy) + dz) * straight)
        };
        search.clear();
        search.start(source, 0, 0);
        while let (_, vertex) = search.pop()?
            && vertex != target
        {
            search.relax_by(vertex, self.steps(vertex), priority);
        }
        let mut route = search.route_to(target);
        for (edge, ends) in route.edges.iter_mut().zip(route.vertices.windows(2)) {
            let square = self.squares[ends[*edge as usize / ONWARD.len()] as usize];
            let earlier_steps = (1 << (*edge as usize % ONWARD.len())) - 1;
            *edge = square.first_edge + (square.exits & earlier_steps).count_ones();
        }
        Some(route)
    }

    /// The cost from the nearest of `sources` to each vertex.
    pub fn costs(&self, sources: &[VertexId]) -> Vec<u64> {
        let mut search = Search::new(self.vertex_count());
        sources.iter().for_each(|&source| search.start(source, 0, 0));
        while let Some((_, vertex)) = search.pop() {
            search.relax(vertex, self.steps(vertex));
        }
        search.into_costs()
    }
}
