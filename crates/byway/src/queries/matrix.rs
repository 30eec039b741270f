//! The cost between every origin and every destination.

use std::ops::Range;

use byway_core::{VertexId, hierarchy::Budget, matrix::budget_for_matrix};
use byway_model::table::{Role, Table, Unit, Value, Values};
use byway_model::{Amounts, Decimal, NodeId};
use serde::{Deserialize, Serialize};

use crate::network::{Task, search};
use crate::{Key, Network, Pages, Result, Stop};

/// A hierarchy sweeps for this many origins at once, so a page holds that many for each thread.
const LEAST_ORIGINS_A_THREAD: usize = 32;
/// What a cell takes at the most: its cost while it is gathered, and as a float or a row.
const BYTES_A_CELL: usize = 24;

/// Costs from origins to destinations.
#[derive(Clone, Debug)]
pub struct Matrix {
    network: Network,
    origins: Vec<NodeId>,
    destinations: Vec<NodeId>,
    costs: Amounts,
}

impl Network {
    /// The cost from each of `origins` to each of `destinations`. A contraction hierarchy is built
    /// if there are enough to pay for it, and a matrix that would not fit in memory is refused.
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
        check_room(origins.len(), destinations.len(), BYTES_A_CELL)?;
        let mut costs = Amounts::default();
        for block in self.blocks(&origins, &destinations, usize::MAX)? {
            costs.append(block?.costs);
        }
        Ok(Matrix { network: self.clone(), origins, destinations, costs })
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
        let at_once = LEAST_ORIGINS_A_THREAD * rayon::current_num_threads();
        let origins_a_page = Pages::CELLS / destinations.len().max(1);
        let origins_a_page = origins_a_page.max(at_once.min(8 * origins_a_page).max(1));
        let pairs = origins.len() * destinations.len();
        let mut pages = self
            .blocks(&origins, &destinations, origins_a_page)?
            .map(move |block| Ok(block?.into_table(pairs)));
        Ok(Pages { first: pages.next().expect("there is a first part")?, rest: Box::new(pages) })
    }

    /// The matrix in blocks of up to `longest` origins.
    fn blocks(
        &self,
        origins: &[NodeId],
        destinations: &[NodeId],
        longest: usize,
    ) -> Result<impl Iterator<Item = Result<Matrix>> + use<>> {
        let mut task =
            MatrixTask { origins: origins.into(), destinations: destinations.into(), budget: None };
        let [sources, targets] = task.vertices(self, 0..origins.len().min(longest));
        task.budget = search!(self, |searcher| match searcher.standing_budget() {
            None => budget_for_matrix(
                searcher.graph,
                &sources,
                &targets,
                origins.len() as u64,
                &self.control
            )?,
            standing => standing,
        });
        let network = self.clone();
        Ok(self.in_parts(task.clone(), origins.len(), longest)?.map(move |part| {
            let ((rows, costs), destinations) = (part?, task.destinations.clone());
            Ok(Matrix {
                network: network.clone(),
                origins: task.origins[rows].into(),
                destinations,
                costs,
            })
        }))
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct MatrixTask {
    origins: Vec<NodeId>,
    destinations: Vec<NodeId>,
    budget: Option<Budget>,
}

impl MatrixTask {
    fn vertices(&self, network: &Network, rows: Range<usize>) -> [Vec<VertexId>; 2] {
        let terminal = |&node| network.layout().terminal(node);
        let sources = self.origins[rows].iter().map(|node| terminal(node).departure);
        [sources.collect(), self.destinations.iter().map(|node| terminal(node).arrival).collect()]
    }
}

/// Refuses an answer with a cell for each pair, if the system would not grant its memory.
pub(crate) fn check_room(origins: usize, destinations: usize, bytes_a_cell: usize) -> Result<()> {
    let bytes = origins.saturating_mul(destinations).saturating_mul(bytes_a_cell);
    let mut room = Vec::<u8>::new();
    let is_granted = room.try_reserve_exact(bytes).is_ok();
    // An allocation that is never used could be optimised away, and would then always succeed.
    std::hint::black_box(&mut room);
    is_granted.ok_or(Stop::OutOfMemory((bytes >> 30) + 1).into())
}

impl Task for MatrixTask {
    const NAME: &str = "matrix";
    type Part = Amounts;

    fn work(&self, network: &Network, rows: Range<usize>) -> Result<Amounts> {
        let (origins, destinations) = (&self.origins[rows.clone()], &self.destinations);
        let [sources, targets] = self.vertices(network, rows.clone());
        search!(network, |searcher| {
            let router = searcher.router(self.budget.filter(|_| !rows.is_empty()))?;
            if rows.start == 0 {
                network.control.begin(self.origins.len() * targets.len());
            }
            let mut costs = router.matrix(&sources, &targets, &network.control)?;
            if network.layout().costs.negative.is_clear() && network.data.closed.nodes.is_clear() {
                return Ok(searcher.amounts(costs));
            }
            for (row, &from) in costs.chunks_mut(targets.len().max(1)).zip(origins) {
                for (cost, &to) in row.iter_mut().zip(destinations) {
                    *cost = searcher.offset_cost(*cost, from, to);
                }
            }
            Ok(searcher.amounts(costs))
        })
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

    /// Its rows, as some or all of a matrix of this many `pairs`.
    fn into_table(self, pairs: usize) -> Table {
        let Self { network, origins, destinations, costs } = self;
        let repeated =
            origins.iter().flat_map(|&origin| std::iter::repeat_n(origin, destinations.len()));
        let mut table = network
            .table("Cost matrix", "pair")
            .with_figure("pairs", "pairs", Value::count(pairs))
            .with_column("origin", Role::From, Values::Nodes(repeated.collect()))
            .with_column("destination", Role::To, Values::Nodes(destinations.repeat(origins.len())))
            .with_column("cost", Role::Measure(Unit::Cost), costs);
        table.about.row_count = Some(pairs);
        table.told_by(|_| vec!["The cost from each origin to each destination.".into()])
    }
}

impl From<Matrix> for Table {
    fn from(matrix: Matrix) -> Self {
        let pairs = matrix.costs.len();
        matrix.into_table(pairs)
    }
}
