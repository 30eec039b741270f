//! An answer as bytes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use byway_io::model::{Column, Question, Table, Value, Values};

use super::{decode, encode};
use crate::{Network, Result};

type Described = (Question, Vec<(String, String)>, Vec<OsString>);

impl Network {
    /// One of this network's tables as bytes, to go with [`Network::to_bytes`].
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4)])?;
    /// let sent = lane.table_to_bytes(&lane.distances(["a"])?.into());
    /// assert_eq!(lane.table_from_bytes(&sent)?.len(), 2);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn table_to_bytes(&self, table: &Table) -> Vec<u8> {
        let inputs: Vec<_> = table.inputs.iter().map(|path| path.as_os_str()).collect();
        let columns = table.columns.iter().map(|column| (&column.name, &*column.values));
        let described = (&table.question, &table.options, inputs);
        encode(&(described, &table.summary, columns.collect::<Vec<_>>()))
    }

    /// Reads what [`Network::table_to_bytes`] wrote, and takes it on trust.
    pub fn table_from_bytes(&self, bytes: &[u8]) -> Result<Table> {
        type Named<'a, T> = Vec<(&'a str, T)>;
        let ((question, options, inputs), summary, columns): (
            Described,
            Named<Value>,
            Named<Values>,
        ) = decode(bytes)?;
        let summary = summary.into_iter().map(|(name, value)| (lasting(name), value)).collect();
        let columns = columns.into_iter().map(|(name, values)| Column::new(name, values)).collect();
        let inputs = inputs.into_iter().map(Into::into).collect();
        Ok(Table { options, inputs, ..self.table(question, summary, columns) })
    }
}

/// The name of a summary's figure, of which there are few, so that each can be kept for good.
fn lasting(name: &str) -> &'static str {
    static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut names = NAMES.lock().unwrap_or_else(PoisonError::into_inner);
    let name = names.get(name).copied().unwrap_or_else(|| name.to_owned().leak());
    names.insert(name);
    name
}
