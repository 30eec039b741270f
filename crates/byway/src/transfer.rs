//! Networks, answers and work as bytes, for another process that runs the same version.

use std::{ops::Range, sync::Arc};

use byway_model::NetworkData;

use crate::network::{Task, decode, encode};
use crate::{
    Control, Error, Network, Result, Table,
    queries::{MatrixTask, PairsTask},
    scan::{CongestionTask, FlowTask, ScanTask, TogetherTask},
};

type Work = Box<dyn Fn(&Network, Range<usize>) -> Result<Vec<u8>> + Send + Sync>;

/// A worker's copy of some work that [`Workers`](crate::Workers) share.
pub struct Job {
    network: Network,
    work: Work,
}

impl Job {
    /// Reads what [`Workers::share`](crate::Workers::share) was given, and takes it on trust.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        fn work<T: Task>(task: &[u8]) -> Result<Work> {
            let task: T = decode(task)?;
            Ok(Box::new(move |network, range| {
                Ok(encode(&(range.len(), task.work(network, range)?)))
            }))
        }
        let (name, task, network): (&str, &[u8], NetworkData) = decode(bytes)?;
        let work = match name {
            CongestionTask::NAME => work::<CongestionTask>(task),
            FlowTask::NAME => work::<FlowTask>(task),
            MatrixTask::NAME => work::<MatrixTask>(task),
            PairsTask::NAME => work::<PairsTask>(task),
            ScanTask::NAME => work::<ScanTask>(task),
            TogetherTask::NAME => work::<TogetherTask>(task),
            _ => Err(Error::invalid(format!("there is no job called {name}"))),
        };
        Ok(Self { work: work?, network: network.into() })
    }

    /// The part of the answer that comes from this range.
    pub fn work(&self, range: Range<usize>, control: Arc<Control>) -> Result<Vec<u8>> {
        (self.work)(&self.network.with_control(control), range)
    }
}

impl Network {
    /// The network as bytes, for another process that runs the same version. It is no storage
    /// format: for that, save [`Network::links_table`].
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 1)])?.without_nodes(["c"])?;
    /// let copy = byway::Network::from_bytes(&lane.to_bytes())?;
    /// assert!(copy.route("a", "b")?.is_some() && copy.route("c", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(&*self.data)
    }

    /// Reads what [`Network::to_bytes`] wrote, and takes it on trust.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        Ok(decode::<NetworkData>(bytes)?.into())
    }

    /// One of this network's tables as bytes, to go with [`Network::to_bytes`].
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4)])?;
    /// let sent = lane.table_to_bytes(&lane.distances(["a"])?.into());
    /// assert_eq!(lane.table_from_bytes(&sent)?.len(), 2);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn table_to_bytes(&self, table: &Table) -> Vec<u8> {
        encode(&(&table.about, &table.summary, &table.columns))
    }

    /// Reads what [`Network::table_to_bytes`] wrote, and takes it on trust.
    pub fn table_from_bytes(&self, bytes: &[u8]) -> Result<Table> {
        let (about, summary, columns) = decode(bytes)?;
        Ok(Table { about, summary, columns, network: self.data.clone() })
    }
}
