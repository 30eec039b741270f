//! The columns that are written: a table's own, then the names that its atlas adds.

use super::cell::{Cell, Names, Number};
use crate::model::{Amounts, Id, Lists, Question, Table, Texts, Values};

/// A table as it is written. Every lazy column has been worked out, so threads can share it.
pub(super) struct Sheet<'a> {
    pub(super) table: &'a Table,
    pub(super) fields: Vec<Field<'a>>,
    pub(super) len: usize,
}

pub(super) struct Field<'a> {
    pub(super) name: String,
    pub(super) source: Source<'a>,
}

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    Amounts(&'a Amounts),
    /// The costs of the links themselves, where an infinite one means closed.
    LinkCosts(&'a Amounts),
    Counts(&'a [u64]),
    Flags(&'a [bool]),
    Texts(&'a Texts),
    Named(Names<'a>, &'a [u32]),
    Routes(Names<'a>, &'a Lists<u32>),
    /// A figure of the summary, the same in every row.
    Figure(Cell<'a>),
}

impl<'a> Sheet<'a> {
    /// The rows of `table`.
    pub(super) fn rows(table: &'a Table) -> Self {
        let mut sheet = Self { table, fields: Vec::new(), len: table.len() };
        for column in &table.columns {
            sheet.add(&column.name, Source::of(&column.values, table));
        }
        for column in &table.columns {
            sheet.add_names(&column.name, &column.values);
        }
        sheet
    }

    /// The summary of `table`, as one row.
    pub(super) fn summary(table: &'a Table) -> Self {
        let mut sheet = Self { table, fields: Vec::new(), len: 1 };
        for (name, figure) in &table.summary {
            sheet.add(name, Source::Figure(Cell::of_figure(figure, &table.atlas)));
        }
        sheet
    }

    /// For a format that holds only rows: the summary stands in where the answer has no others.
    pub(super) fn flat(table: &'a Table) -> Self {
        if table.columns.is_empty() { Self::summary(table) } else { Self::rows(table) }
    }

    fn add_names(&mut self, column: &str, values: &'a Values) {
        let atlas = &*self.table.atlas;
        let node_names = Names::Texts(&atlas.node_names);
        match values {
            Values::Links(links) => {
                for (label, texts) in &atlas.link_labels {
                    self.add(label, Source::Named(Names::Texts(texts), links));
                }
            }
            _ if atlas.node_names.is_empty() => {}
            Values::Nodes(nodes) => {
                self.add(&format!("{column}_name"), Source::Named(node_names, nodes));
            }
            Values::NodeLists(routes) => self.add("node_names", Source::Routes(node_names, routes)),
            _ => {}
        }
    }

    /// Adds a field under a name of its own: a label may be called the same as a column.
    fn add(&mut self, name: &str, source: Source<'a>) {
        let mut name = name.to_owned();
        while self.fields.iter().any(|field| field.name.eq_ignore_ascii_case(&name)) {
            name.insert_str(0, "link_");
        }
        self.fields.push(Field { name, source });
    }
}

impl<'a> Source<'a> {
    fn of(values: &'a Values, table: &'a Table) -> Self {
        let (nodes, links) = (Names::Ids(&table.atlas.nodes), Names::Ids(&table.atlas.links));
        match values {
            Values::Amounts(costs) if table.question == Question::Links => Self::LinkCosts(costs),
            Values::Amounts(amounts) => Self::Amounts(amounts),
            Values::Counts(counts) => Self::Counts(counts),
            Values::Flags(flags) => Self::Flags(flags),
            Values::Texts(texts) => Self::Texts(texts),
            Values::Nodes(indices) => Self::Named(nodes, indices),
            Values::Links(indices) => Self::Named(links, indices),
            Values::NodeLists(routes) => Self::Routes(nodes, routes),
            Values::LinkLists(routes) => Self::Routes(links, routes),
        }
    }
}

impl<'a> Field<'a> {
    #[inline(always)]
    pub(super) fn cell(&self, row: usize) -> Cell<'a> {
        match self.source {
            Source::Amounts(all) => Number::of(all, row).map_or(Cell::Unreachable, Cell::Number),
            Source::LinkCosts(all) => Number::of(all, row).map_or(Cell::Closed, Cell::Number),
            Source::Counts(counts) => Cell::Number(Number::whole(counts[row])),
            Source::Flags(flags) => Cell::Flag(flags[row]),
            Source::Texts(texts) => Cell::Word(Id::Text(texts.get(row))),
            Source::Named(_, indices) if indices[row] == Values::NONE => Cell::Blank,
            Source::Named(names, indices) => Cell::Word(names.get(indices[row])),
            Source::Routes(names, routes) => Cell::Route(names, routes.get(row)),
            Source::Figure(cell) => cell,
        }
    }
}
