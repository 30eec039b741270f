//! The one builder that every reader feeds.

mod columns;
mod finish;
mod keys;
mod order;

use std::ops::Range;

use self::keys::Keys;
use crate::{
    Result,
    model::{Amounts, Decimal, Lists, Point, Texts},
};

/// Collects links and nodes in any order, and then numbers the nodes in node order.
///
/// ```
/// # use byway_io::read::Builder;
/// let mut builder = Builder::new();
/// builder.add_link("mill", "ford", Some(4.into()), true)?;
/// builder.set_label("name", "Mill Lane");
/// let network = builder.finish()?;
/// assert_eq!(network.atlas.nodes.find("ford"), Some(0));
/// # Ok::<(), byway_io::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Builder {
    node_keys: Keys,
    declared: Range<u32>,
    added: Vec<u32>,
    positions: (Vec<u32>, Vec<Point>),
    names: (Vec<u32>, Texts),
    no_through: Vec<u32>,
    zones: Vec<u32>,

    tails: Vec<u32>,
    heads: Vec<u32>,
    costs: Amounts,
    /// The links at which two-way links start and stop in turn. Most files have one such run.
    turns: Vec<usize>,
    link_keys: Keys,
    link_ids: Vec<u32>,
    labels: Vec<(String, Texts)>,
    shapes: Lists<Point>,
}

/// A node of one [`Builder`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Node(u32);

impl Builder {
    /// An empty network.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a node, unless it is there. Outer spaces and Unicode composition do not count.
    pub fn add_node(&mut self, id: &str) -> Result<Node> {
        let node = self.end(id)?;
        self.added.push(node.0);
        Ok(node)
    }

    /// Adds the node whose id is written as this integer, unless it is there.
    pub fn add_integer_node(&mut self, id: i64) -> Result<Node> {
        let node = self.integer_end(id)?;
        self.added.push(node.0);
        Ok(node)
    }

    /// Adds a link, and its ends if they are new. A link without a cost is closed.
    pub fn add_link(
        &mut self,
        from: &str,
        to: &str,
        cost: Option<Decimal>,
        two_way: bool,
    ) -> Result<()> {
        let (from, to) = (self.end(from)?, self.end(to)?);
        self.connect(from, to, cost, two_way);
        Ok(())
    }

    /// As [`Builder::add_link`], for ids that are integers.
    pub fn add_integer_link(
        &mut self,
        from: i64,
        to: i64,
        cost: Option<Decimal>,
        two_way: bool,
    ) -> Result<()> {
        let (from, to) = (self.integer_end(from)?, self.integer_end(to)?);
        self.connect(from, to, cost, two_way);
        Ok(())
    }

    /// As [`Builder::add_link`], for nodes that are already there.
    pub fn connect(&mut self, from: Node, to: Node, cost: Option<Decimal>, two_way: bool) {
        self.join(from, to, two_way).push(cost);
    }

    /// Gives the latest link an id. Unless every link gets one of its own, links are numbered.
    pub fn set_link_id(&mut self, id: &str) {
        if self.link_ids.len() + 1 == self.tails.len() {
            self.link_ids.extend(self.link_keys.of_text(id));
        }
    }

    /// As [`Builder::set_link_id`], for an id that is an integer.
    pub fn set_integer_link_id(&mut self, id: i64) {
        if self.link_ids.len() + 1 == self.tails.len() {
            self.link_ids.extend(self.link_keys.of_integer(id));
        }
    }

    /// Gives the latest link a value in a column such as `name`, unless it has one.
    pub fn set_label(&mut self, column: &str, value: &str) {
        self.label(self.tails.len().saturating_sub(1), column, value);
    }

    /// Gives the latest link a line from its tail to its head, unless it has one.
    pub fn set_shape(&mut self, points: impl IntoIterator<Item = Point>) {
        self.shape(self.tails.len().saturating_sub(1), points);
    }

    /// Places a node.
    pub fn set_position(&mut self, node: Node, position: Point) {
        self.positions.0.push(node.0);
        self.positions.1.push(position);
    }

    /// Names a node.
    pub fn set_name(&mut self, node: Node, name: &str) {
        self.names.0.push(node.0);
        self.names.1.push(name);
    }

    /// Lets routes start or end at a node, but never pass it.
    pub fn set_no_through(&mut self, node: Node) {
        self.no_through.push(node.0);
    }

    /// Makes a node one of those at which trips start and end.
    pub fn set_zone(&mut self, node: Node) {
        self.zones.push(node.0);
    }

    /// A node that the caller goes on to join, and so need not be recorded apart.
    pub(super) fn end(&mut self, id: &str) -> Result<Node> {
        self.node_keys.of_text(id).map(Node)
    }

    #[inline(always)]
    pub(super) fn integer_end(&mut self, id: i64) -> Result<Node> {
        self.node_keys.of_integer(id).map(Node)
    }

    /// Adds a link, and returns the column to which the caller must add its cost.
    #[inline]
    pub(super) fn join(&mut self, from: Node, to: Node, two_way: bool) -> &mut Amounts {
        self.turn(two_way);
        self.tails.push(from.0);
        self.heads.push(to.0);
        &mut self.costs
    }

    /// Adds a link whose ids are below 2^31, and so are their own keys.
    #[inline(always)]
    pub(super) fn join_small(&mut self, [from, to, cost]: [u32; 3], two_way: bool) {
        self.join(Node(from), Node(to), two_way).push_digits(cost.into(), 0);
    }

    pub(super) fn link_count(&self) -> usize {
        self.tails.len()
    }

    /// The smallest range that holds the ends of all links, if they are integers from 0 to 2^31.
    pub(super) fn id_range(&self) -> Option<Range<u32>> {
        self.node_keys.range(self.tails.iter().chain(&self.heads).copied())
    }

    /// Adds the nodes whose ids are in `ids`, which ends by 2^31.
    pub(super) fn declare(&mut self, ids: Range<u32>) {
        self.declared = ids;
    }

    #[inline]
    fn turn(&mut self, two_way: bool) {
        if two_way != (self.turns.len() % 2 == 1) {
            self.turns.push(self.tails.len());
        }
    }

    fn label(&mut self, link: usize, column: &str, value: &str) {
        let index = self.labels.iter().position(|label| label.0 == column).unwrap_or_else(|| {
            self.labels.push((column.into(), Texts::default()));
            self.labels.len() - 1
        });
        let values = &mut self.labels[index].1;
        (values.len()..=link).for_each(|row| values.push(if row == link { value } else { "" }));
    }

    fn shape(&mut self, link: usize, points: impl IntoIterator<Item = Point>) {
        (self.shapes.len()..link).for_each(|_| self.shapes.push([]));
        if self.shapes.len() == link {
            self.shapes.push(points);
        }
    }
}
