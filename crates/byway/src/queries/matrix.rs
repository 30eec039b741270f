//! The cost between every origin and every destination.

use byway_core::{cost::Cost, matrix::matrix, with_graph};
use byway_io::model::{Amounts, Column, Decimal, Question, Table, Value, Values};

use crate::{Key, Network, Pages, Result};

/// Pages hold at least this many origins, so that every thread has a share.
const LEAST_ORIGINS_A_PAGE: usize = 16;

/// Costs from origins to destinations.
#[derive(Debug)]
pub struct Matrix {
    pub(crate) network: Network,
    pub(crate) origins: Vec<u32>,
    pub(crate) destinations: Vec<u32>,
    pub(crate) costs: Amounts,
}

impl Network {
    /// The cost from each of `origins` to each of `destinations`.
    ///
    /// ```
    /// let slope = byway::Network::one_way([("a", "b", 4), ("b", "c", 1)])?;
    /// let matrix = slope.matrix(["a", "c"], ["b", "c"])?;
    /// assert_eq!((matrix.get(0, 1), matrix.get(1, 0)), (Some(5.into()), None));
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn matrix(
        &self,
        origins: impl IntoIterator<Item = impl Key>,
        destinations: impl IntoIterator<Item = impl Key>,
    ) -> Result<Matrix> {
        let (origins, destinations) =
            (self.node_indices(origins)?, self.node_indices(destinations)?);
        self.control.begin(origins.len() * destinations.len());
        self.block(origins, destinations)
    }

    /// The same as tables of a few origins each, for a matrix that need not fit in memory.
    ///
    /// ```
    /// let slope = byway::Network::one_way([("a", "b", 4), ("b", "c", 1)])?;
    /// assert_eq!(slope.matrix_pages(["a", "b"], ["b", "c"])?.first.len(), 4);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn matrix_pages(
        &self,
        origins: impl IntoIterator<Item = impl Key>,
        destinations: impl IntoIterator<Item = impl Key>,
    ) -> Result<Pages<'_>> {
        let (origins, destinations) =
            (self.node_indices(origins)?, self.node_indices(destinations)?);
        let pairs = origins.len() * destinations.len();
        let origins_a_page = origins_a_page(destinations.len());
        self.control.begin(pairs);
        let starts = (origins_a_page..origins.len()).step_by(origins_a_page);
        let page = move |start: usize| {
            let origins = origins[start..].iter().copied().take(origins_a_page).collect();
            self.block(origins, destinations.clone()).map(Table::from)
        };
        let first = Table { summary: Matrix::summary(pairs), ..page(0)? };
        Ok(Pages { first, rest: Box::new(starts.map(page)) })
    }

    pub(crate) fn block(&self, origins: Vec<u32>, destinations: Vec<u32>) -> Result<Matrix> {
        let costs = with_graph!(self.graph()?, graph => {
            let mut costs = matrix(graph, &origins, &destinations, &self.control)?;
            for (row, &origin) in costs.chunks_mut(destinations.len().max(1)).zip(&origins) {
                for (cost, &destination) in row.iter_mut().zip(&destinations) {
                    *cost = if self.is_open(origin) { graph.biased(*cost, origin, destination) } else { Cost::INFINITE };
                }
            }
            self.engine.amounts(graph, costs)
        });
        Ok(Matrix { network: self.clone(), origins, destinations, costs })
    }
}

impl Matrix {
    /// The cost from origin number `row` to destination number `column`, if there is a route.
    pub fn get(&self, row: usize, column: usize) -> Option<Decimal> {
        assert!(column < self.destinations.len(), "there is no column {column}");
        self.costs.get(row * self.destinations.len() + column)
    }

    /// Every cost, row after row.
    pub fn costs(&self) -> &Amounts {
        &self.costs
    }

    pub(crate) fn summary(pairs: usize) -> Vec<(&'static str, Value)> {
        vec![("pairs", Value::Count(pairs.into()))]
    }
}

impl From<Matrix> for Table {
    fn from(Matrix { network, origins, destinations, costs }: Matrix) -> Self {
        let repeated =
            origins.iter().flat_map(|&origin| std::iter::repeat_n(origin, destinations.len()));
        let summary = Matrix::summary(costs.len());
        let columns = vec![
            Column::new("origin", Values::Nodes(repeated.collect())),
            Column::new("destination", Values::Nodes(destinations.repeat(origins.len()))),
            Column::new("cost", Values::Amounts(costs)),
        ];
        network.table(Question::Matrix, summary, columns)
    }
}

pub(crate) fn origins_a_page(destinations: usize) -> usize {
    (Pages::CELLS / destinations.max(1)).max(LEAST_ORIGINS_A_PAGE)
}
