//! Grids of two or three dimensions.

use byway_core::grid::{Coordinates, Moves};
use byway_core::{Ends, cost::Width, grid, search::Search};
use byway_model::{Amounts, Decimal};

use crate::Result;

/// A rectangle (`D` = 2) or a box (`D` = 3) of open and blocked cells, searched without a stored
/// graph. A straight step costs 1, and a diagonal one √2 to ten places.
#[derive(Debug)]
pub struct Grid<const D: usize> {
    cells: grid::Grid,
    search: Search<u64>,
}

impl<const D: usize> Grid<D> {
    /// A grid of this many columns, rows and, in three dimensions, layers.
    pub fn new(
        size: [usize; D],
        moves: Moves,
        is_open: impl Fn([usize; D]) -> bool,
    ) -> Result<Self> {
        const { assert!(D == 2 || D == 3, "a grid has two or three dimensions") };
        let [width, height, depth] = padded(size, 1);
        let rows = (0..depth).flat_map(|z| (0..height).map(move |y| (y, z)));
        let all = rows.flat_map(|(y, z)| (0..width).map(move |x| [x, y, z]));
        let cells = grid::Grid::new(
            [width, height, depth],
            moves,
            all.filter(|&cell| is_open(trimmed(cell))),
        )?;
        Ok(Self { cells, search: Search::default() })
    }

    /// The cost and the cells of a best route, by A*, or `None` if there is none.
    ///
    /// ```
    /// let mut room = byway::Grid::new([3, 3], byway::Moves::Straight, |cell| cell != [1, 0])?;
    /// let (cost, cells) = room.route([0, 0], [2, 0]).unwrap();
    /// assert_eq!((cost, cells[2]), (4.into(), [1, 1]));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn route(
        &mut self,
        from: [usize; D],
        to: [usize; D],
    ) -> Option<(Decimal, Vec<[usize; D]>)> {
        let route = self
            .cells
            .route(Ends { source: self.node(from)?, target: self.node(to)? }, &mut self.search)?;
        let cells = route.vertices.iter().map(|&node| trimmed(self.cells.cell(node)));
        Some((self.decimal(route.cost)?, cells.collect()))
    }

    /// Each open cell, row after row, with its cost from the nearest open one of `sources`.
    ///
    /// ```
    /// let crate_ = byway::Grid::new([2, 2, 2], byway::Moves::Straight, |_| true)?;
    /// let days = crate_.distances([[0, 0, 0], [1, 0, 0]]).map(|(_, cost)| cost).max();
    /// assert_eq!(days, Some(Some(2.into())));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn distances(
        &self,
        sources: impl IntoIterator<Item = [usize; D]>,
    ) -> impl Iterator<Item = ([usize; D], Option<Decimal>)> {
        let sources: Vec<u32> = sources.into_iter().filter_map(|cell| self.node(cell)).collect();
        let costs = (0..).zip(self.cells.costs(&sources));
        costs.map(|(node, cost)| (trimmed(self.cells.cell(node)), self.decimal(cost)))
    }

    fn node(&self, cell: [usize; D]) -> Option<u32> {
        self.cells.vertex(padded(cell, 0))
    }

    fn decimal(&self, cost: u64) -> Option<Decimal> {
        Amounts::decimal(cost.to_wide(), self.cells.exponent())
    }
}

fn padded<const D: usize>(cell: [usize; D], filler: usize) -> Coordinates {
    std::array::from_fn(|axis| cell.get(axis).copied().unwrap_or(filler))
}

fn trimmed<const D: usize>(cell: Coordinates) -> [usize; D] {
    std::array::from_fn(|axis| cell[axis])
}
