//! The table of links.

use byway_core::graph::EdgeList;
use serde::{Deserialize, Serialize};

use crate::geometry::Point;
use crate::{Amounts, Decimal, Ids, Lists, Shared, Texts};

/// A row for each link. A column that the file lacks is empty, and takes no memory.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Links {
    /// What the user's files call each.
    pub ids: Ids,
    /// The nodes that each joins, and whether it is two-way.
    pub ends: Shared<EdgeList>,
    /// The cost from tail to head. An infinite one is closed.
    pub costs: Shared<Amounts>,
    /// The cost from head to tail, if that differs for any two-way link.
    pub reverse_costs: Option<Amounts>,
    /// The line from tail to head. An empty one is straight.
    pub shapes: Lists<Point>,
    /// The user's other columns.
    pub attributes: Vec<Attribute>,
}

/// One of the user's own columns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Attribute {
    /// Its heading.
    pub name: String,
    /// A value for each link.
    pub values: AttributeValues,
}

/// The values of an [`Attribute`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum AttributeValues {
    /// Words or codes. A blank one is missing.
    Texts(Texts),
    /// Numbers. An infinite one is missing.
    Numbers(Amounts),
}

impl Links {
    /// The number of links.
    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// Whether there are no links.
    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    /// The values of the attribute with this name, or else with it in another letter case.
    pub fn attribute(&self, name: &str) -> Option<&AttributeValues> {
        let exact = self.attributes.iter().find(|column| column.name == name);
        let alike = || self.attributes.iter().find(|column| column.name.eq_ignore_ascii_case(name));
        exact.or_else(alike).map(|column| &column.values)
    }

    /// Makes every link cost 1.
    pub fn count_hops(&mut self) {
        (self.costs, self.reverse_costs) = (Amounts::new(vec![1_u32; self.len()], 0).into(), None);
    }
}

impl Attribute {
    /// Whether a column of this name tells people which link it is. A terminal and a report show
    /// only these, and they are always words.
    pub fn is_label(name: &str) -> bool {
        ["way", "name", "ref", "highway", "label", "osmid", "key", "feature"]
            .iter()
            .any(|label| label.eq_ignore_ascii_case(name))
    }
}

impl AttributeValues {
    /// The value in one row as words, unless it is missing.
    pub fn text(&self, row: usize) -> Option<String> {
        match self {
            Self::Texts(texts) => {
                Some(texts.get(row)).filter(|text| !text.is_empty()).map(Into::into)
            }
            Self::Numbers(numbers) => numbers.get(row).map(|number| number.to_string()),
        }
    }

    /// Adds missing values until there are `len`, and says whether there were no more than that.
    pub(crate) fn pad(&mut self, len: usize) -> bool {
        match self {
            Self::Texts(texts) => (texts.len()..len).for_each(|_| texts.push("")),
            Self::Numbers(numbers) => (numbers.len()..len).for_each(|_| numbers.push(None)),
        }
        self.len() == len
    }

    /// Adds all of `more`. Numbers that meet words become words.
    pub fn append(&mut self, more: Self) {
        match (&mut *self, more) {
            (Self::Numbers(numbers), Self::Numbers(more)) => numbers.append(more),
            (_, mut more) => self.as_texts().append(more.as_texts()),
        }
    }

    /// The values, which become words if they are numbers.
    pub fn as_texts(&mut self) -> &mut Texts {
        let spelled = |number: Option<Decimal>| number.map_or_default(|it| it.to_string());
        if let Self::Numbers(numbers) = self {
            *self = Self::Texts(numbers.iter().map(spelled).collect());
        }
        let Self::Texts(texts) = self else { unreachable!("numbers have been spelled") };
        texts
    }

    /// Whether every value is missing.
    pub fn is_blank(&self) -> bool {
        match self {
            Self::Texts(texts) => texts.iter().all(str::is_empty),
            Self::Numbers(numbers) => numbers.count_finite() == 0,
        }
    }

    /// The values in these rows.
    #[must_use]
    pub fn select(&self, rows: impl Iterator<Item = usize> + Clone) -> Self {
        match self {
            Self::Texts(texts) => Self::Texts(rows.map(|row| texts.get(row)).collect()),
            Self::Numbers(numbers) => Self::Numbers(numbers.select(rows)),
        }
    }

    /// The number of values.
    #[expect(clippy::len_without_is_empty, reason = "a column has a value for each link")]
    pub fn len(&self) -> usize {
        match self {
            Self::Texts(texts) => texts.len(),
            Self::Numbers(numbers) => numbers.len(),
        }
    }
}
