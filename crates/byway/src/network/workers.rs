//! Work in parts, which are done here or by other processes that run the same version.

use std::{ops::Range, sync::Arc};

use byway_model::NetworkData;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use super::Network;
use crate::{Error, Result};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What [`Job::work`](crate::Job::work) returned for consecutive ranges, in order.
pub type Parts = Box<dyn Iterator<Item = Result<Vec<u8>>>>;

/// Other processes or machines, and whatever schedules them.
pub trait Workers: Send + Sync {
    /// Has [`Job::from_bytes`](crate::Job::from_bytes) read `job` on each worker, and shares
    /// `0..count` among them in ranges of at most `longest`.
    fn share(&self, job: Vec<u8>, count: usize, longest: usize) -> Parts;
}

/// Work that divides into ranges, as a rule of origins.
pub(crate) trait Task: Serialize + DeserializeOwned + Send + Sync + 'static {
    /// What tells it from other tasks on a worker.
    const NAME: &str;
    type Part: Serialize + DeserializeOwned;

    fn work(&self, network: &Network, range: Range<usize>) -> Result<Self::Part>;
}

/// Each range in turn, with its part of the answer. There is at least one.
pub(crate) type Ranges<T> = Box<dyn Iterator<Item = Result<(Range<usize>, T)>>>;

impl Network {
    /// The same network, whose scans and matrices are done by `workers`. The answers are the same.
    #[must_use]
    pub fn with_workers(&self, workers: Arc<dyn Workers>) -> Self {
        Self { workers: Some(workers), ..self.clone() }
    }

    pub(crate) fn has_workers(&self) -> bool {
        self.workers.is_some()
    }

    /// Does `task` for `0..count`, in ranges of at most `longest` and only as they are asked for.
    pub(crate) fn in_parts<T: Task>(
        &self,
        task: T,
        count: usize,
        longest: usize,
    ) -> Result<Ranges<T::Part>> {
        let network = self.clone();
        let Some(workers) = self.workers.as_ref().filter(|_| count > 0) else {
            return Ok(Box::new((0..count.max(1)).step_by(longest).map(move |start| {
                let range = start..count.min(start.saturating_add(longest));
                Ok((range.clone(), task.work(&network, range)?))
            })));
        };
        // An empty range is enough to meet any error here, where the ids are known.
        task.work(self, 0..0)?;
        let job = encode(&(T::NAME, encode(&task), NetworkData::bare(&self.data)));
        self.control.begin(count);
        let mut done = 0;
        Ok(Box::new(workers.share(job, count, longest).map(move |bytes| {
            let (len, part): (usize, T::Part) = decode(&bytes?)?;
            network.control.check()?;
            network.control.advance(len);
            done += len;
            Ok((done - len..done, part))
        })))
    }
}

pub(crate) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_vec(&(VERSION, value)).expect("plain data always serialises")
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    let damaged = |cause| Error::invalid(format!("these bytes are not what byway wrote: {cause}"));
    match postcard::take_from_bytes(bytes).map_err(damaged)? {
        (VERSION, rest) => postcard::from_bytes(rest).map_err(damaged),
        (other, _) => Err(Error::invalid(format!(
            "byway {other} wrote these bytes, and byway {VERSION} reads only its own"
        ))),
    }
}
