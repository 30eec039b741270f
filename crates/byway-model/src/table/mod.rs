//! The one shape of every answer: a summary, columns, and a description of what they mean.
//!
//! A query describes its own answer. Writers read the [`Role`] of a column and never its name, so
//! they need to know no query.

mod about;
mod cell;
mod column;
mod ranking;
mod reasons;
mod serialize;
mod shapes;
mod sheet;

use std::sync::Arc;

pub use about::{About, Directions, Style};

pub use cell::{Cell, Names, push_quoted, push_word, spaced};
pub use column::{Column, Figure, Role, Unit, Value, Values};
use fixedbitset::FixedBitSet;
pub use ranking::{Ranking, worst_first};
pub use reasons::{Explanation, Hit, Reasons, RouteTree};
pub use shapes::{Shapes, Subject};
pub use sheet::{Contents, MARKS, Sheet, SheetColumn};

pub use crate::numbers::{Digits, push_shown};
use crate::{Amounts, LinkId, NetworkData, Result, Shared};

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
        self.columns.push(Column::new(name, role, values));
        self
    }

    /// Says what a person should see as the heading of the last column.
    #[must_use]
    pub fn headed(mut self, heading: &str) -> Self {
        let last = self.columns.pop().map(|column| column.headed(heading));
        self.columns.extend(last);
        self
    }

    /// Records an option, if it was given.
    #[must_use]
    pub fn with_option(mut self, name: &str, value: Option<impl ToString>) -> Self {
        self.about.options.extend(value.map(|value| (name.into(), value.to_string())));
        self
    }

    /// Gives the finished table its asides, which `make` works out only if they are read.
    #[must_use]
    pub fn with_asides(mut self, make: impl FnOnce(&Self) -> Vec<Column> + Send + 'static) -> Self {
        self.about.asides = self.lazily(make);
        self
    }

    /// Likewise its reasons.
    #[must_use]
    pub fn explained_by(mut self, explain: impl FnOnce(&Self) -> Reasons + Send + 'static) -> Self {
        self.about.reasons = self.lazily(explain);
        self
    }

    /// Gives the finished table its sentences, which `tell` writes only if they are read.
    #[must_use]
    pub fn told_by(mut self, tell: impl FnOnce(&Self) -> Vec<String> + Send + 'static) -> Self {
        self.about.sentences = self.lazily(tell);
        self
    }

    fn lazily<T>(&self, make: impl FnOnce(&Self) -> T + Send + 'static) -> Shared<T> {
        let table = self.clone();
        Shared::lazy(move || make(&table))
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

    /// The values of the column or aside with this name, if they are costs or demands.
    pub fn amounts(&self, name: &str) -> Option<&Amounts> {
        if let Values::Amounts(amounts) = &*self.shown(name)?.values { Some(amounts) } else { None }
    }

    /// The column or aside with this name.
    pub fn shown(&self, name: &str) -> Option<&Column> {
        let is_it = |column: &&Column| column.name == name;
        self.columns.iter().find(is_it).or_else(|| self.about.asides.iter().find(is_it))
    }

    /// The links that are closed throughout, the nodes that are, and the links that are slowed.
    pub fn closed(&self) -> [Vec<u32>; 3] {
        let (closed, scenario) =
            (&self.network.closed, self.about.scenario.clone().unwrap_or_default());
        let with = |listed: Vec<u32>, mut set: FixedBitSet| {
            set.extend(listed.into_iter().map(|index| index as usize));
            set.ones().map(|index| index as u32).collect()
        };
        let slowed = scenario.slowed_links.iter().chain(&scenario.narrowed_links).map(|it| it.0);
        let slowed = with(slowed.collect(), FixedBitSet::new());
        [
            with(scenario.closed_links, closed.links.clone()),
            with(scenario.closed_nodes, closed.nodes.clone()),
            slowed,
        ]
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
