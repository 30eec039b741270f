//! The figures and columns of an answer.

use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::words::capitalised;
use crate::{Amounts, Decimal, LinkId, Lists, NodeId, Shared, Texts};

/// One figure of a summary.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Figure {
    /// Its key in a file.
    pub name: String,
    /// What a report calls it. One without a label is left out.
    pub label: String,
    /// Its value.
    pub value: Value,
}

/// The value of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A cost or a demand. `None` is unreachable.
    Amount(Option<Decimal>, Unit),
    /// A count of any size.
    Count(BigUint),
    /// A node.
    Node(Option<NodeId>),
    /// Yes or no.
    Flag(bool),
    /// Words.
    Text(String),
}

/// What an amount measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Unit {
    /// What the network's links cost.
    Cost,
    /// Trips.
    Trips,
    /// Trips × cost.
    TripCost,
    /// One amount over another of its kind.
    Ratio,
}

/// A named column, whose values may not have been worked out yet.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Column {
    /// Its heading in a file.
    pub name: String,
    /// Its heading for a person.
    pub heading: String,
    /// What it means for its row.
    pub role: Role,
    /// A value for each row.
    pub values: Shared<Values>,
}

/// What a column means for its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// The link, node or scenario that the row is about.
    Subject,
    /// The link that closes with it.
    Partner,
    /// The links that it is made of.
    Members,
    /// Its place from 1 among routes.
    Rank,
    /// The node at which its link or trip starts.
    From,
    /// The node at which that ends.
    To,

    /// The nodes of its route.
    RouteNodes,
    /// The links of its route.
    RouteLinks,
    /// What it is judged by: more is worse, and infinite is worst.
    Severity(Unit),
    /// The trips that it cuts off, which count before any severity.
    CutOff,
    /// Another amount that is worth a map.
    Measure(Unit),
    /// How much an amount has risen or fallen.
    Change(Unit),
    /// How far the amount in the column before may be out.
    Error(Unit),
    /// Any other amount.
    Amount(Unit),
    /// The link's own cost, in a table that lists the network. An infinite one means closed.
    LinkCost,
    /// Anything else.
    Detail,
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
    /// Nodes, or [`Values::NONE`].
    Nodes(Vec<NodeId>),
    /// Links.
    Links(Vec<LinkId>),
    /// The nodes of a route in each row. An empty list means that there is no route.
    NodeLists(Lists<NodeId>),
    /// The links of a route in each row.
    LinkLists(Lists<LinkId>),
}

impl Column {
    /// A column whose heading for a person is made from its name.
    pub fn new(name: &str, role: Role, values: impl Into<Shared<Values>>) -> Self {
        let heading = capitalised(&name.replace('_', " "));
        Self { name: name.into(), heading, role, values: values.into() }
    }

    /// The same under another heading for a person.
    #[must_use]
    pub fn headed(self, heading: &str) -> Self {
        Self { heading: capitalised(heading), ..self }
    }
}

impl Role {
    /// What a column with this role measures, if it holds amounts.
    pub fn unit(self) -> Option<Unit> {
        match self {
            Self::Severity(unit)
            | Self::Measure(unit)
            | Self::Change(unit)
            | Self::Error(unit)
            | Self::Amount(unit) => Some(unit),
            Self::CutOff => Some(Unit::Trips),
            Self::LinkCost => Some(Unit::Cost),
            _ => None,
        }
    }
}

impl Value {
    /// A count.
    pub fn count(count: impl Into<BigUint>) -> Self {
        Self::Count(count.into())
    }

    /// A cost, or `None` for unreachable.
    pub fn cost(cost: Option<Decimal>) -> Self {
        Self::Amount(cost, Unit::Cost)
    }
}

impl From<Amounts> for Shared<Values> {
    fn from(amounts: Amounts) -> Self {
        Values::Amounts(amounts).into()
    }
}

impl Values {
    /// Stands in a column of nodes where there is no node.
    pub const NONE: NodeId = byway_core::NONE;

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
