//! What an answer means, for those who show it to a person.

use std::ffi::OsString;

use fixedbitset::FixedBitSet;
use serde::{Deserialize, Serialize};

use super::{Column, Ranking, Reasons};
use crate::{LinkId, Message, NodeId, Scenario, Shared};

/// What a query says of its answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct About {
    /// What the answer is called, such as `Closure scan`.
    pub title: String,
    /// What each row is, such as `link` or `pair`.
    pub noun: String,
    /// The answer in words, with what matters most first.
    pub sentences: Shared<Vec<String>>,
    /// The orders in which rows matter. The first that has any rows holds the headline's subject.
    pub rankings: Vec<Ranking>,
    /// The rows that are about connectors to zones, which no ranking lists.
    pub connectors: Shared<FixedBitSet>,
    /// Further columns that help a person, and that no file needs.
    pub asides: Shared<Vec<Column>>,
    /// The reasons for the rows that matter most.
    pub reasons: Shared<Reasons>,
    /// What one unit of demand is called, such as `trip` or `pair`.
    pub traveller: String,
    /// What has closed or slowed, in an answer that compares before and after.
    pub scenario: Option<Scenario>,
    /// What the method leaves out.
    pub caveats: Vec<String>,
    /// Advice for whoever asked.
    pub notes: Vec<Message>,
    /// What to call the rows that lose all routes, in an answer about closures.
    pub cut_off: String,
    /// How a person is best shown it.
    pub style: Style,
    /// Which directions of its link a row is about.
    pub directions: Directions,
    /// The options that it was asked with, each with its value.
    pub options: Vec<(String, String)>,
    /// The files besides the network's that it rests on, which no output may replace.
    pub inputs: Vec<OsString>,
    /// The number of rows that the user asked for.
    pub rows_asked: Option<usize>,
    /// The number of rows in all pages together, if it is known before they are worked out.
    pub row_count: Option<usize>,
    /// The nodes to mark as starts.
    pub starts: Vec<NodeId>,
    /// The nodes to mark as ends.
    pub ends: Vec<NodeId>,
    /// The nodes and links of the route that the rows lie along, if they do.
    pub route: Option<(Vec<NodeId>, Vec<LinkId>)>,
}

/// How a person is best shown an answer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Style {
    /// The summary and the first rows, exactly.
    #[default]
    Figures,
    /// The sentences and the first rows, rounded.
    Findings,
    /// The sentences and the worst rows, rounded.
    Ranking,
}

/// Which directions of its link a row is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Directions {
    /// Those that the link has.
    #[default]
    Own,
    /// The one from `Role::From` to `Role::To`.
    Travelled,
    /// Both, by whichever links.
    Both,
}
