//! Tables of links.

use std::path::Path;

use byway_model::{Builder, Error, Result, error};

use super::{Purpose, Row, TableReader, counted::CountLine, header};
use crate::read::direction::Direction;
use crate::read::edges::{CostRule, Draft, EdgeRules, Parsed, Stated};
use crate::read::field::Field;
use crate::read::number::is_numeric;
use crate::read::open::Input;
use crate::read::text::Rows;
use crate::read::{InputFormat, ReadOptions, gmns, lines, names};
use crate::well_known::{Geometry, Kind, one_line};

/// Reads a table with a row for each link, or a layer of lines. It may fill in `options`.
pub(in crate::read) fn read_links(input: Input, options: &mut ReadOptions) -> Result<Parsed> {
    let named = [&options.source_column, &options.target_column, &options.weight];
    let named: Vec<_> = named.into_iter().flatten().map(String::as_str).collect();
    let titles = &["links", "link", "edges", "network"];
    let purpose = Purpose { headings: &named, titles, shapes: &[Kind::LineString] };
    let (format, path) = (input.format, input.path);
    let table = TableReader::open(input, &purpose, options)?;
    if table.sample.is_empty() {
        let is_layer = table.columns.names.is_empty();
        table.fold(|_: &mut Vec<()>, _| Ok(()))?;
        return Err(if is_layer {
            lines::no_lines()
        } else {
            Error::new("there is a header, but no link below it")
        });
    }
    let parsed = table.network(path, options)?;
    if format == Some(InputFormat::GeoJson) {
        lines::check_axis_order(&parsed)?;
    }
    Ok(parsed)
}

impl TableReader<'_> {
    /// The network, which GMNS's files beside `path` may add to by filling in `options`.
    pub(in crate::read) fn network(
        mut self,
        path: Option<&Path>,
        options: &mut ReadOptions,
    ) -> Result<Parsed> {
        let part = self.part.take();
        let mut parsed = match options.format {
            Some(InputFormat::Matrix) => self.matrix_links(options)?.into(),
            Some(InputFormat::Table | InputFormat::Counted) => self.list(path, options)?,
            _ if options.source_column.is_some() => self.list(path, options)?,
            _ if self.is_matrix() => self.matrix_links(options)?.into(),
            _ if self.could_be_matrix() => {
                return Err(error!(
                    "this could be a matrix or a list of links: pass {} or {}",
                    InputFormat.of("matrix"),
                    InputFormat.of("table")
                ));
            }
            _ => self.list(path, options)?,
        };
        part.into_iter().for_each(|(kind, name)| parsed.network.metadata.choose(kind, name));
        Ok(parsed)
    }

    fn list(mut self, path: Option<&Path>, options: &mut ReadOptions) -> Result<Parsed> {
        let count_line = CountLine::take(&mut self, options)?;
        let is_gmns = self.columns.is_gmns();
        let beside = is_gmns.then(|| gmns::complete(options, &self.columns, path));
        let beside = beside.transpose()?.unwrap_or_default();
        let (stated, credits) = (self.stated(options)?, self.credits_openstreetmap);
        let rules = self.rules(stated.clone(), options)?;
        let mut parsed = match (stated.ends, stated.geometry) {
            (Some(ends), _) => self.edges(ends, &stated, &rules, count_line, options)?,
            (None, Some(geometry)) => lines::read(self, geometry, &rules, options)?,
            (None, None) => unreachable!("a table without lines has ends"),
        };
        if is_gmns {
            gmns::count_lanes(&mut parsed.network);
        }
        let metadata = &mut parsed.network.metadata;
        metadata.openstreetmap |= credits;
        beside.describe(metadata);
        Ok(parsed)
    }

    fn edges(
        self,
        ends: [usize; 2],
        stated: &Stated,
        rules: &EdgeRules,
        count_line: CountLine,
        options: &ReadOptions,
    ) -> Result<Parsed> {
        if options.format.is_none() {
            check_ends_agree(&self, ends)?;
        }
        let doubtful_row = doubtful_first_row(&self, ends).filter(|_| options.header.is_none());
        let promised = self.comments.iter().find_map(|comment| snap_link_count(comment));
        let mut draft = self.draft(ends, stated.geometry, rules)?;
        count_line.settle(&mut draft.builder)?;
        let count = draft.builder.link_count();
        if let Some(promised) = promised.filter(|&promised| promised > count) {
            return Err(Error::new(format!(
                "the comment at the top counts {promised} edges, but there are {count}: the file is cut short, or the count needs mending"
            )));
        }
        let parsed = rules.finish(draft)?;
        if let Some(row) = doubtful_row {
            let links = &parsed.network.links.ends;
            let first = [links.tails[0], links.heads[0]];
            if !links.tails[1..].iter().chain(&links.heads[1..]).any(|node| first.contains(node)) {
                return Err(header::unsure(&row));
            }
        }
        Ok(parsed)
    }

    /// The link in each row.
    pub(in crate::read) fn draft(
        self,
        ends: [usize; 2],
        geometry: Option<usize>,
        rules: &EdgeRules,
    ) -> Result<Draft> {
        let is_whole = |row: &Row| row.cells.iter().all(|cell| cell.parse::<u32>().is_ok());
        let is_plain = ends == [0, 1] && !rules.detailed && self.sample.iter().all(is_whole);
        let (width, two_way) =
            (self.columns.names.len(), rules.direction.two_way().filter(|_| is_plain));
        let shortcut =
            |Draft { builder, .. }: &mut Draft, rows: &mut Rows| match (width, rules.cost, two_way)
            {
                (2, CostRule::Hops, Some(two_way)) => {
                    rows.take_integers(|[from, to]| builder.join_small([from, to, 1], two_way));
                }
                (3, CostRule::Hops, Some(two_way)) => {
                    rows.take_integers(|[from, to, _]| builder.join_small([from, to, 1], two_way));
                }
                (3, CostRule::Column(2), Some(two_way)) => {
                    rows.take_integers(|link| builder.join_small(link, two_way));
                }
                _ => {}
            };
        // GMNS's sign for a line that is drawn from head to tail.
        let flag = self.columns.named(&["dirflag"]).filter(|_| !self.columns.is_saved());
        self.fold_with(shortcut, |draft: &mut Draft, row| {
            let ends =
                [row[ends[0]].end(&mut draft.builder)?, row[ends[1]].end(&mut draft.builder)?];
            let is_backward = rules.add(row, ends, None, draft)? == Direction::Backward;
            let Some(column) = geometry else { return Ok(()) };
            let is_reversed = is_backward != flag.is_some_and(|flag| row[flag].is_any_of(&["-1"]));
            set_shape(&row[column], is_reversed, rules.cost, &mut draft.builder)
        })
    }
}

fn set_shape(cell: &Field, is_reversed: bool, cost: CostRule, builder: &mut Builder) -> Result<()> {
    let mut geometry = cell.geometry()?;
    // A gap between the parts only matters to their length.
    if cost != CostRule::Geometry && geometry.lines.len() > 1 {
        geometry = Geometry { lines: vec![geometry.into_runs().concat()], ..Geometry::default() };
    }
    let mut line = one_line(geometry)?;
    if is_reversed {
        line.reverse();
    }
    if !line.is_empty() {
        builder.set_shape(line);
    }
    Ok(())
}

/// Refuses ends like `7` in one column and `7.0` in the other, which would never meet.
fn check_ends_agree(table: &TableReader, ends: [usize; 2]) -> Result<()> {
    let all_end_in = |column: usize, suffix: &str| {
        table.sample.iter().all(|row| {
            row.get(column).strip_suffix(suffix).is_some_and(|id| id.parse::<i64>().is_ok())
        })
    };
    let differ = |[a, b]: [usize; 2]| all_end_in(a, ".0") && all_end_in(b, "");
    if !table.sample.is_empty() && (differ(ends) || differ([ends[1], ends[0]])) {
        return Err(table.at_first_row(error!(
            "ids end in `.0` in one column and not in the other, so 7 and 7.0 would be two nodes: \
             save both alike, or pass {} if that is meant",
            InputFormat.of("table")
        )));
    }
    Ok(())
}

/// A first row of words that was taken for a link, and could be a header if they never recur.
fn doubtful_first_row(table: &TableReader, ends: [usize; 2]) -> Option<Row> {
    let (first, second) = match &table.sample[..] {
        [first, second, ..] => (first, second),
        [only] if only.cells.iter().any(|cell| names::is_attribute(cell)) => (only, only),
        _ => return None,
    };
    let is_code = |id: &str| id.chars().count() <= 2 || id.contains(|c: char| c.is_ascii_digit());
    let all_codes = [first, second].iter().all(|row| ends.iter().all(|&end| is_code(row.get(end))));
    // A data frame's columns are called 0, 1 and so on until it is told otherwise.
    let counts_columns =
        ends.iter().all(|&end| first.get(end) == end.to_string() && !is_numeric(second.get(end)));
    let doubtful = counts_columns || (first.numbers() == 0 && !all_codes);
    (doubtful && !table.has_header).then(|| first.clone())
}

/// The second number of SNAP's `Nodes: 7115 Edges: 103689`.
fn snap_link_count(comment: &str) -> Option<usize> {
    comment.strip_prefix("Nodes:")?.split_once("Edges:")?.1.trim().parse().ok()
}
