//! The one shape of every answer: a summary and columns.

use std::{
    path::PathBuf,
    sync::{Arc, LazyLock},
};

use byway_core::graph::Links;
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use super::{Amounts, Atlas, Decimal, Lists, Texts};

/// A value that is worked out when it is first used.
pub type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

/// An answer, ready to be written in any format.
pub struct Table {
    /// What was asked.
    pub question: Question,
    /// The options that it was asked with, each with its value, for a report to repeat.
    pub options: Vec<(String, String)>,
    /// The files besides the network's that it rests on, which no output may replace.
    pub inputs: Vec<PathBuf>,
    /// The headline figures.
    pub summary: Vec<(&'static str, Value)>,
    /// The rows, column by column.
    pub columns: Vec<Column>,
    /// The ids, names and geometry of the nodes and links that the values refer to.
    pub atlas: Arc<Atlas>,
    /// The ends and direction of every link of the network, for drawing it.
    pub links: Lazy<Links>,
}

/// The query that a [`Table`] answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each variant is the command of that name")]
pub enum Question {
    Info,
    Links,
    Route {
        from: u32,
        to: u32,
    },
    Distances {
        sources: Vec<u32>,
    },
    Farthest {
        sources: Vec<u32>,
    },
    /// `nodes` and `links` are the route with nothing closed, and are empty if there is none.
    Detours {
        from: u32,
        to: u32,
        nodes: Vec<u32>,
        links: Vec<u32>,
    },
    Scan,
    Impact,
    Redundancy,
    Matrix,
    Eccentricity,
    Diameter,
}

/// One figure of a summary.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A cost or a demand. `None` is unreachable.
    Amount(Option<Decimal>),
    /// A count of any size.
    Count(BigUint),
    /// A node, by index.
    Node(Option<u32>),
    /// Yes or no.
    Flag(bool),
    /// Words.
    Text(String),
}

/// A named column, whose values may not have been worked out yet.
pub struct Column {
    /// The heading.
    pub name: String,
    /// A value for each row.
    pub values: Lazy<Values>,
}

/// The values of one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Values {
    /// Costs or demands. An infinite one is unreachable, or a closed link.
    Amounts(Amounts),
    /// Counts.
    Counts(Vec<u64>),
    /// Yes or no.
    Flags(Vec<bool>),
    /// Words.
    Texts(Texts),
    /// Nodes, by index, or [`Values::NONE`].
    Nodes(Vec<u32>),
    /// Links, by index.
    Links(Vec<u32>),
    /// The nodes of a route in each row. An empty list means that there is no route.
    NodeLists(Lists<u32>),
    /// The links of a route in each row.
    LinkLists(Lists<u32>),
}

impl Table {
    /// The number of rows.
    pub fn len(&self) -> usize {
        self.columns.first().map_or(0, |column| column.values.len())
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The values of the column with this name.
    pub fn column(&self, name: &str) -> Option<&Values> {
        self.columns.iter().find(|column| column.name == name).map(|column| &*column.values)
    }

    /// The value of the option with this name.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// The summary figure with this name.
    pub fn figure(&self, name: &str) -> Option<&Value> {
        self.summary.iter().find(|(key, _)| *key == name).map(|(_, value)| value)
    }
}

impl Column {
    /// A column whose values are at hand.
    pub fn new(name: &str, values: Values) -> Self {
        Self::lazy(name, || values)
    }

    /// A column whose values are made only if they are used.
    pub fn lazy(name: &str, make: impl FnOnce() -> Values + Send + 'static) -> Self {
        Self { name: name.to_owned(), values: LazyLock::new(Box::new(make)) }
    }
}

impl Values {
    /// Stands in a column of nodes where there is no node.
    pub const NONE: u32 = u32::MAX;

    /// The number of rows.
    pub fn len(&self) -> usize {
        match self {
            Self::Amounts(amounts) => amounts.len(),
            Self::Counts(counts) => counts.len(),
            Self::Flags(flags) => flags.len(),
            Self::Texts(texts) => texts.len(),
            Self::Nodes(indices) | Self::Links(indices) => indices.len(),
            Self::NodeLists(lists) | Self::LinkLists(lists) => lists.len(),
        }
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}
