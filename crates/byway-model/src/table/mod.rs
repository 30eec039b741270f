//! The one shape of every answer: a summary, columns, and a description of what they mean.
//!
//! A query describes its own answer. Writers read the [`Role`] of a column and never its name, so
//! they need to know no query.

mod cell;
mod column;
mod serialize;
mod shapes;
mod sheet;

use std::{ffi::OsString, sync::Arc};

pub use cell::{Cell, Names, push_quoted, push_word, spaced};
pub use column::{Column, Figure, Role, Unit, Value, Values};
use serde::{Deserialize, Serialize};
pub use shapes::{Shapes, Subject};
pub use sheet::{Contents, MARKS, Sheet, SheetColumn};

pub use crate::numbers::{Digits, push_shown};
use crate::{Amounts, LinkId, Message, NetworkData, NodeId, Result, Scenario, Shared};

/// An answer, ready to be written in any format. Cloning it copies no column.
#[derive(Clone, Debug)]
pub struct Table {
    /// What it is about.
    pub about: About,
    /// The headline figures.
    pub summary: Vec<Figure>,
    /// The rows, column by column.
    pub columns: Vec<Column>,
    /// The ids, names and geometry of the nodes and links that the values refer to.
    pub network: Arc<NetworkData>,
}

/// What a query says of its answer.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct About {
    /// What the answer is called, such as `Closure scan`.
    pub title: String,
    /// What each row is, such as `link` or `pair`.
    pub noun: String,
    /// The answer in words, with what matters most first.
    pub sentences: Shared<Vec<String>>,
    /// Short lists of the rows that matter most.
    pub highlights: Shared<Vec<Highlight>>,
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

/// Some rows that a person should see first.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Highlight {
    /// What they have in common, such as `Worst delays`.
    pub title: String,
    /// Their positions in the table, worst first.
    pub rows: Vec<usize>,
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
    /// The one from [`Role::From`] to [`Role::To`].
    Travelled,
    /// Both, by whichever links.
    Both,
}

/// The further rows of an answer, as tables with the same columns of which only the rows count.
pub type More<'a> = &'a mut dyn Iterator<Item = Result<Table>>;

impl Table {
    /// An answer about `network` without figures or rows. Each row will be one `noun`.
    pub fn new(title: &str, noun: &str, network: Arc<NetworkData>) -> Self {
        let about = About { title: title.into(), noun: noun.into(), ..About::default() };
        Self { about, summary: Vec::new(), columns: Vec::new(), network }
    }

    /// Adds a figure, which a report calls `label`.
    #[must_use]
    pub fn with_figure(mut self, name: &str, label: &str, value: Value) -> Self {
        self.summary.push(Figure { name: name.into(), label: label.into(), value });
        self
    }

    /// Adds a column.
    #[must_use]
    pub fn with_column(
        mut self,
        name: &str,
        role: Role,
        values: impl Into<Shared<Values>>,
    ) -> Self {
        self.columns.push(Column { name: name.into(), role, values: values.into() });
        self
    }

    /// Records an option, if it was given.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: Option<impl ToString>) -> Self {
        self.about.options.extend(value.map(|value| (name.into(), value.to_string())));
        self
    }

    /// Gives the finished table its highlights, which `pick` finds only if they are read.
    #[must_use]
    pub fn highlighted_by(
        mut self,
        pick: impl FnOnce(&Self) -> Vec<Highlight> + Send + 'static,
    ) -> Self {
        let plain = self.clone();
        self.about.highlights = Shared::lazy(move || pick(&plain));
        self
    }

    /// Gives the finished table its sentences, which `tell` writes only if they are read.
    #[must_use]
    pub fn told_by(mut self, tell: impl FnOnce(&Self) -> Vec<String> + Send + 'static) -> Self {
        let untold = self.clone();
        self.about.sentences = Shared::lazy(move || tell(&untold));
        self
    }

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

    /// The values of the column with this name, if they are costs or demands.
    pub fn amounts(&self, name: &str) -> Option<&Amounts> {
        if let Values::Amounts(amounts) = self.column(name)? { Some(amounts) } else { None }
    }

    /// The values of the first column with this role.
    pub fn playing(&self, role: Role) -> Option<&Values> {
        self.columns.iter().find(|column| column.role == role).map(|column| &*column.values)
    }

    /// The summary figure with this name.
    pub fn figure(&self, name: &str) -> Option<&Value> {
        self.summary.iter().find(|figure| figure.name == name).map(|figure| &figure.value)
    }

    /// Whether a row about `link` is about both its directions.
    pub fn runs_both_ways(&self, link: LinkId) -> bool {
        match self.about.directions {
            Directions::Own => self.network.links.ends.two_way.contains(link as usize),
            directions => directions == Directions::Both,
        }
    }

    /// The tables that follow this one, until there are over `limit` rows in all or none is left.
    pub fn pages_beyond(&self, limit: usize, more: More) -> Result<Vec<Self>> {
        let (mut pages, mut rows) = (Vec::new(), self.len());
        while rows <= limit
            && let Some(page) = more.next().transpose()?
        {
            rows += page.len();
            pages.push(page);
        }
        Ok(pages)
    }
}
