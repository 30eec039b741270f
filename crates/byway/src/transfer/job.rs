//! Scans and matrices that other machines share by origin.

use std::{borrow::Cow, ops::Range, sync::Arc};

use byway_io::model::{Amounts, Atlas, Ids, Table};
use serde::{Deserialize, Serialize};

use super::{decode, encode, network::Plan};
use crate::queries::origins_a_page;
use crate::{Closures, Control, Demand, Key, Matrix, Network, Pages, Result, Scan, ScanPart};

/// What [`Job::work`] returned for consecutive ranges of origins, in order.
pub type Parts = Box<dyn Iterator<Item = Result<Vec<u8>>>>;

/// Other processes or machines, and whatever schedules them.
pub trait Workers {
    /// Has [`Job::from_bytes`] read `job` on each worker, and shares `0..origins` among them in
    /// ranges of at most `longest`.
    fn share(&self, job: Vec<u8>, origins: usize, longest: usize) -> Parts;
}

/// A worker's copy of a scan or a matrix.
#[derive(Debug)]
pub struct Job {
    network: Network,
    task: Task<'static>,
}

#[derive(Debug, Serialize, Deserialize)]
enum Task<'a> {
    Scan(Cow<'a, Demand>, Cow<'a, Closures>),
    Matrix(Cow<'a, [u32]>, Cow<'a, [u32]>),
}

impl Job {
    /// Reads what [`Workers::share`] was given, and takes it on trust.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (plan, [nodes, links], task): (Plan, [usize; 2], _) = decode(bytes)?;
        let atlas =
            Atlas { nodes: Ids::run(0, nodes), links: Ids::run(0, links), ..Atlas::default() };
        Ok(Self { network: Network::new(atlas, plan.build()), task })
    }

    /// The part of the answer that comes from these origins.
    pub fn work(&self, origins: Range<usize>, control: Arc<Control>) -> Result<Vec<u8>> {
        let (network, count) = (self.network.with_control(control), origins.len());
        Ok(match &self.task {
            Task::Scan(demand, closures) => {
                encode(&(count, network.scan_part(demand, closures, origins)?))
            }
            Task::Matrix(all, destinations) => {
                let block = network.block(all[origins].into(), destinations.to_vec())?;
                encode(&(count, block.costs()))
            }
        })
    }
}

impl Network {
    /// As [`Network::scan`], with the work done by `workers`. The answer is the same.
    pub fn scan_on(
        &self,
        workers: &dyn Workers,
        demand: &Demand,
        closures: &Closures,
    ) -> Result<Scan> {
        // No origins are enough to meet any error here, where the ids are known.
        let mut whole = self.scan_part(demand, closures, 0..0)?;
        let task = Task::Scan(Cow::Borrowed(demand), Cow::Borrowed(closures));
        for part in self.share::<ScanPart>(workers, &task, demand.origin_count(), usize::MAX)? {
            whole = whole.merge(&part?.1);
        }
        Ok(self.finish_scan(demand, closures, whole))
    }

    /// As [`Network::matrix`], with the work done by `workers`.
    pub fn matrix_on(
        &self,
        workers: &dyn Workers,
        origins: impl IntoIterator<Item = impl Key>,
        destinations: impl IntoIterator<Item = impl Key>,
    ) -> Result<Matrix> {
        let (origins, destinations) =
            (self.node_indices(origins)?, self.node_indices(destinations)?);
        let mut costs = Amounts::default();
        for block in self.share_matrix(workers, &origins, &destinations)? {
            costs.append(block?.1);
        }
        Ok(Matrix { network: self.clone(), origins, destinations, costs })
    }

    /// As [`Network::matrix_pages`], with the work done by `workers`.
    pub fn matrix_pages_on(
        &self,
        workers: &dyn Workers,
        origins: impl IntoIterator<Item = impl Key>,
        destinations: impl IntoIterator<Item = impl Key>,
    ) -> Result<Pages<'_>> {
        let (origins, destinations) =
            (self.node_indices(origins)?, self.node_indices(destinations)?);
        let pairs = origins.len() * destinations.len();
        let mut blocks = self.share_matrix(workers, &origins, &destinations)?;
        let first = blocks.next().unwrap_or_else(|| Ok(Default::default()))?;
        let page = move |(rows, costs): (Range<usize>, Amounts)| {
            let (origins, destinations) = (origins[rows].into(), destinations.clone());
            Table::from(Matrix { network: self.clone(), origins, destinations, costs })
        };
        let first = Table { summary: Matrix::summary(pairs), ..page(first) };
        Ok(Pages { first, rest: Box::new(blocks.map(move |block| block.map(&page))) })
    }

    fn share_matrix<'a>(
        &'a self,
        workers: &dyn Workers,
        origins: &[u32],
        destinations: &[u32],
    ) -> Result<Shared<'a, Amounts>> {
        let task = Task::Matrix(origins.into(), destinations.into());
        self.share(workers, &task, origins.len(), origins_a_page(destinations.len()))
    }

    fn share<T: for<'de> Deserialize<'de>>(
        &self,
        workers: &dyn Workers,
        task: &Task,
        origins: usize,
        longest: usize,
    ) -> Result<Shared<'_, T>> {
        self.graph()?;
        let job = encode(&(Plan::of(&self.engine), [self.node_count(), self.link_count()], task));
        self.control.begin(origins);
        let mut done = 0;
        Ok(Box::new(workers.share(job, origins, longest).map(move |bytes| {
            let (count, part): (usize, T) = decode(&bytes?)?;
            self.control.check()?;
            self.control.advance(count);
            done += count;
            Ok((done - count..done, part))
        })))
    }
}

/// Each range of origins in turn, with its part of the answer.
type Shared<'a, T> = Box<dyn Iterator<Item = Result<(Range<usize>, T)>> + 'a>;
