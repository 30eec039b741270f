//! The columns that are written: a table's own, then the names and attributes of its network.

use super::{Cell, Column, Digits, Names, Role, Table, Values};
use crate::{Amounts, Attribute, AttributeValues, Id, LinkId, Lists, Texts};

/// The columns in which a list of links saves what sets some nodes and links apart.
pub const MARKS: [&str; 12] = [
    "from_name",
    "to_name",
    "from_no_through",
    "to_no_through",
    "from_is_zone",
    "to_is_zone",
    "from_zone_id",
    "to_zone_id",
    "from_barrier",
    "to_barrier",
    "destination_only",
    "turns",
];

/// A table as it is written. Every lazy column has been worked out, so threads can share it.
pub struct Sheet<'a> {
    /// The answer.
    pub table: &'a Table,
    /// The table's own columns come first, in their order.
    pub columns: Vec<SheetColumn<'a>>,
    /// The number of rows.
    pub len: usize,
}

/// One column of a [`Sheet`].
pub struct SheetColumn<'a> {
    /// A heading that no other has.
    pub name: String,
    /// Where its cells come from.
    pub contents: Contents<'a>,
}

/// Where the cells of a column come from.
#[derive(Clone, Copy)]
pub enum Contents<'a> {
    /// Costs or demands, where an infinite one is unreachable.
    Amounts(&'a Amounts),
    /// The costs of the links themselves, where an infinite one means closed.
    LinkCosts(&'a Amounts),
    /// An attribute's numbers, and the link of each row.
    LinkNumbers(&'a Amounts, &'a [LinkId]),
    /// An attribute that is `true`, `false` or blank, and the link of each row.
    LinkFlags(&'a Texts, &'a [LinkId]),
    /// Counts.
    Counts(&'a [u64]),
    /// Yes or no.
    Flags(&'a [bool]),
    /// Words.
    Texts(&'a Texts),
    /// What the node or link of each row is called.
    Named(Names<'a>, &'a [u32]),
    /// Likewise, for a route in each row.
    Routes(Names<'a>, &'a Lists<u32>),
    /// A figure of the summary.
    Figure(Cell<'a>),
}

impl<'a> Sheet<'a> {
    /// The rows of `table`, with all the attributes of their links.
    pub fn rows(table: &'a Table) -> Self {
        Self::with_attributes(table, |_| true)
    }

    /// The rows of `table` for people, with only the attributes that say which link it is.
    pub fn labelled(table: &'a Table) -> Self {
        Self::with_attributes(table, Attribute::is_label)
    }

    fn with_attributes(table: &'a Table, is_wanted: fn(&str) -> bool) -> Self {
        let mut sheet = Self { table, columns: Vec::new(), len: table.len() };
        let (nodes, links) =
            (Names::Ids(&table.network.nodes.ids), Names::Ids(&table.network.links.ids));
        for column in &table.columns {
            let contents = match &*column.values {
                Values::Amounts(costs) if column.role == Role::LinkCost => {
                    Contents::LinkCosts(costs)
                }
                Values::Amounts(amounts) => Contents::Amounts(amounts),
                Values::Counts(counts) => Contents::Counts(counts),
                Values::Flags(flags) => Contents::Flags(flags),
                Values::Texts(texts) => Contents::Texts(texts),
                Values::Nodes(indices) => Contents::Named(nodes, indices),
                Values::Links(indices) => Contents::Named(links, indices),
                Values::NodeLists(routes) => Contents::Routes(nodes, routes),
                Values::LinkLists(routes) => Contents::Routes(links, routes),
            };
            sheet.add(&column.name, contents);
        }
        table.columns.iter().for_each(|column| sheet.add_names(column, is_wanted));
        sheet
    }

    /// The summary of `table`, as one row.
    pub fn summary(table: &'a Table) -> Self {
        let mut sheet = Self { table, columns: Vec::new(), len: 1 };
        for figure in &table.summary {
            sheet.add(&figure.name, Contents::Figure(Cell::of(&figure.value, &table.network)));
        }
        sheet
    }

    /// For a format that holds only rows: the summary stands in where the answer has no others.
    pub fn flat(table: &'a Table) -> Self {
        if table.columns.is_empty() { Self::summary(table) } else { Self::rows(table) }
    }

    fn add_names(&mut self, column: &'a Column, is_wanted: fn(&str) -> bool) {
        let network = &*self.table.network;
        let node_names = Names::Texts(&network.nodes.names);
        let (is_subject, values, column) =
            (column.role == Role::Subject, &*column.values, &column.name);
        match values {
            Values::Links(links) => {
                let is_listing = self.table.playing(Role::LinkCost).is_some();
                for Attribute { name, values } in &network.links.attributes {
                    let prefix = !is_subject || is_reserved(name, is_listing);
                    if is_wanted(name) {
                        let name = if prefix { &format!("{column}_{name}") } else { name };
                        self.add(name, Contents::of_attribute(values, links));
                    }
                }
            }
            _ if network.nodes.names.is_empty() => {}
            // Places may have names where the ends of links have none.
            Values::Nodes(_)
                if matches!(self.table.playing(Role::Subject), Some(Values::Links(_)))
                    && network.nodes.names.iter().take(network.node_count()).all(str::is_empty) => {
            }
            Values::Nodes(nodes) => {
                self.add(&format!("{column}_name"), Contents::Named(node_names, nodes))
            }
            Values::NodeLists(routes) => {
                self.add("node_names", Contents::Routes(node_names, routes))
            }
            _ => {}
        }
    }

    /// Adds a column under a name of its own: an attribute may be called the same as another.
    fn add(&mut self, name: &str, contents: Contents<'a>) {
        let mut name = name.to_owned();
        while self.columns.iter().any(|column| column.name.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "link_");
        }
        self.columns.push(SheetColumn { name, contents });
    }
}

/// Whether an attribute of this name would be taken for the geometry, or for part of a saved network.
fn is_reserved(name: &str, is_listing: bool) -> bool {
    let plain = |name: &str| name.replace(|code: char| !code.is_alphanumeric(), "").to_lowercase();
    let saved = MARKS.iter().chain(&["reverse_cost", "wkt"]).filter(|_| is_listing);
    saved.chain(&["geometry"]).any(|known| plain(known) == plain(name))
}

impl<'a> Contents<'a> {
    fn of_attribute(values: &'a AttributeValues, links: &'a [LinkId]) -> Self {
        match values {
            AttributeValues::Numbers(numbers) => Self::LinkNumbers(numbers, links),
            AttributeValues::Texts(texts)
                if texts.iter().all(|text| ["true", "false", ""].contains(&text))
                    && !values.is_blank() =>
            {
                Self::LinkFlags(texts, links)
            }
            AttributeValues::Texts(texts) => Self::Named(Names::Texts(texts), links),
        }
    }
}

impl<'a> SheetColumn<'a> {
    /// The value in one row.
    #[inline(always)]
    pub fn cell(&self, row: usize) -> Cell<'a> {
        let number =
            |amounts, row, infinite| Digits::of(amounts, row).map_or(infinite, Cell::Number);
        match self.contents {
            Contents::Amounts(all) => number(all, row, Cell::Unreachable),
            Contents::LinkCosts(all) => number(all, row, Cell::Closed),
            Contents::LinkNumbers(all, links) => number(all, links[row] as usize, Cell::Blank),
            Contents::LinkFlags(all, links) => match all.get(links[row] as usize) {
                "" => Cell::Blank,
                flag => Cell::Flag(flag == "true"),
            },
            Contents::Counts(counts) => Cell::Number(Digits::whole(counts[row])),
            Contents::Flags(flags) => Cell::Flag(flags[row]),
            Contents::Texts(texts) => Cell::Word(Id::Text(texts.get(row))),
            Contents::Named(_, indices) if indices[row] == Values::NONE => Cell::Blank,
            Contents::Named(names, indices) => Cell::Word(names.get(indices[row])),
            Contents::Routes(names, routes) => Cell::Route(names, routes.get(row)),
            Contents::Figure(cell) => cell,
        }
    }
}
