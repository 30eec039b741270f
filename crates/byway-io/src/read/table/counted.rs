//! The line `N M` that judges write above M links between N nodes.

use byway_model::{Builder, Error, Result, error};

use super::TableReader;
use super::sample::mode;
use crate::read::declared::Declared;
use crate::read::{InputFormat, ReadOptions};

/// What the first row of a table may be.
pub(super) enum CountLine {
    Absent,
    /// It is one, and has been dropped from the table.
    Certain(Declared),
    /// It is as wide as the other rows, so it could be a link.
    Possible(Declared),
}

impl CountLine {
    pub(super) fn take(table: &mut TableReader, options: &ReadOptions) -> Result<Self> {
        let stated = options.format == Some(InputFormat::Counted);
        let first = table.sample.first().filter(|_| stated || !table.has_header);
        let counts = first.and_then(|row| {
            Some(Declared { nodes: row.get(0).parse().ok()?, links: row.get(1).parse().ok()? })
        });
        let (Some(first), Some(declared)) = (first, counts) else {
            return if stated {
                Err(table.at_first_row(Error::new(
                    "the first line must count the nodes and links, as in `5 7`",
                )))
            } else {
                Ok(Self::Absent)
            };
        };
        if options.format == Some(InputFormat::Table) {
            return Ok(Self::Absent);
        }
        let rows = &table.sample[1..];
        let is_ragged = rows.iter().any(|row| row.width() != rows[0].width());
        if is_ragged
            && rows.iter().all(|row| row.numbers() == row.width())
            && is_adjacency_list(rows.iter().map(|row| row.width()))
        {
            return Err(Error::new(
                "the rows differ in length, as in a METIS graph or an adjacency list, which byway does not read: \
                 give each link a row",
            ));
        } else if !stated && (first.width() == table.columns.names.len() || declared.links == 0) {
            return Ok(Self::Possible(declared));
        }
        declared.check_nodes(options).map_err(|error| table.at_first_row(error))?;
        table.skip_rows(1);
        Ok(Self::Certain(declared))
    }

    /// Holds the links that have been read against the counts.
    pub(super) fn settle(&self, builder: &mut Builder) -> Result<()> {
        let within = |declared: &Declared| {
            builder.id_range().filter(|ids| u64::from(ids.end) <= declared.nodes.saturating_add(1))
        };
        match self {
            Self::Possible(declared)
                if declared.links > 0
                    && declared.links == builder.link_count() as u64 - 1
                    && within(declared).is_some() =>
            {
                Err(error!(
                    "the first line, `{} {}`, could count the nodes and links or be a link: \
                     pass {} or {}",
                    declared.nodes,
                    declared.links,
                    InputFormat.of("counted"),
                    InputFormat.of("table")
                ))
            }
            Self::Absent | Self::Possible(_) => Ok(()),
            Self::Certain(declared) => {
                declared.check_links(builder.link_count()).map_err(|error| {
                    error!(
                        "the first line is taken to count nodes and links, so {}",
                        error.message()
                    )
                })?;
                let ids = within(declared).ok_or_else(|| {
                    Error::new(format!(
                        "the first line counts {0} nodes, but not every id is an integer up to {0}",
                        declared.nodes
                    ))
                })?;
                let first = u32::from(!ids.contains(&0));
                builder.declare(first..first + declared.nodes as u32);
                Ok(())
            }
        }
    }
}

/// Whether rows of these widths vary too much to be a table with a slip or two.
fn is_adjacency_list(widths: impl ExactSizeIterator<Item = usize>) -> bool {
    let rows = widths.len();
    let odd = rows - mode(widths).1;
    odd > 1 && 4 * odd > rows
}
