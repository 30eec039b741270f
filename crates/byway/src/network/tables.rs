//! Turning a network's answers into tables.

use std::sync::LazyLock;

use byway_io::model::{Column, Question, Table, Value};

use super::Network;
use crate::Result;

/// An answer that may be too large to hold at once.
pub struct Pages<'a> {
    /// The summary and the first rows.
    pub first: Table,
    /// Further rows, which are worked out as they are asked for.
    pub rest: Box<dyn Iterator<Item = Result<Table>> + 'a>,
}

impl Pages<'_> {
    /// About how many costs, or nodes of routes, a page holds.
    pub(crate) const CELLS: usize = 1 << 21;
}

impl From<Table> for Pages<'_> {
    fn from(first: Table) -> Self {
        Self { first, rest: Box::new(std::iter::empty()) }
    }
}

impl Network {
    pub(crate) fn table(
        &self,
        question: Question,
        summary: Vec<(&'static str, Value)>,
        columns: Vec<Column>,
    ) -> Table {
        let engine = self.engine.clone();
        Table {
            question,
            options: Vec::new(),
            inputs: Vec::new(),
            summary,
            columns,
            atlas: self.atlas.clone(),
            links: LazyLock::new(Box::new(move || engine.links().0)),
        }
    }
}
