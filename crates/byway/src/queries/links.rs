//! The links themselves.

use byway_core::graph::Links;
use byway_io::model::{Column, Decimal, Id, Question, Table, Value, Values};
use fixedbitset::FixedBitSet;

use crate::Network;

/// One link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link<'a> {
    /// Its id.
    pub id: Id<'a>,
    /// Where it starts.
    pub from: Id<'a>,
    /// Where it ends.
    pub to: Id<'a>,
    /// Its cost, or `None` if it is closed.
    pub cost: Option<Decimal>,
    /// Whether it also runs from `to` to `from`.
    pub two_way: bool,
}

impl Network {
    /// Every link, in file order.
    ///
    /// ```
    /// let lane = byway::Network::two_way([("a", "b", 4), ("b", "c", 6)])?.without_links([2])?;
    /// let costs: Vec<_> = lane.links().map(|link| link.cost).collect();
    /// assert_eq!(costs, [Some(4.into()), None]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn links(&self) -> impl ExactSizeIterator<Item = Link<'_>> {
        let (links, costs) = self.engine.links();
        (0..links.len()).map(move |link| Link {
            id: self.atlas.links.get(link as u32),
            from: self.node_id(links.tails[link]),
            to: self.node_id(links.heads[link]),
            cost: costs.get(link),
            two_way: links.two_way.contains(link),
        })
    }

    /// Every link as a table which, once saved, reads back as the same network.
    ///
    /// ```
    /// assert_eq!(byway::Network::two_way([("a", "b", 4)])?.links_table().len(), 1);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn links_table(&self) -> Table {
        let (links, costs) = self.engine.links();
        let mut columns = link_columns(&links, (0..links.len() as u32).collect());
        let directed = (0..links.len()).map(|link| !links.two_way.contains(link)).collect();
        columns.push(Column::new("cost", Values::Amounts(costs)));
        columns.push(Column::new("directed", Values::Flags(directed)));
        let mut mark = |names: [&str; 2], nodes: &FixedBitSet| {
            for (name, ends) in names.into_iter().zip([&links.tails, &links.heads]) {
                let flags = ends.iter().map(|&node| nodes.contains(node as usize));
                columns.push(Column::new(name, Values::Flags(flags.collect())));
            }
        };
        let no_through = &self.engine.roles.no_through;
        if !no_through.is_clear() {
            mark(["from_no_through", "to_no_through"], no_through);
        }
        // Without columns of their own, the zones are read as being the no-through nodes.
        let zones: FixedBitSet =
            self.engine.roles.zones.iter().map(|&zone| zone as usize).collect();
        if !zones.is_clear() && !zones.ones().eq(no_through.ones()) {
            mark(["from_is_zone", "to_is_zone"], &zones);
        }
        self.table(Question::Links, vec![("links", Value::Count(links.len().into()))], columns)
    }
}

/// The columns `link`, `from` and `to` for these `rows` of `links`.
pub(crate) fn link_columns(links: &Links, rows: Vec<u32>) -> Vec<Column> {
    let ends = |ends: &[u32]| Values::Nodes(rows.iter().map(|&link| ends[link as usize]).collect());
    let (from, to) = (ends(&links.tails), ends(&links.heads));
    vec![Column::new("link", Values::Links(rows)), Column::new("from", from), Column::new("to", to)]
}
