//! What the first rows of a table of links show about its columns.

use byway_model::geometry::{Point, Surface, is_on_earth, length};
use byway_model::{Error, Metadata, Result, Setting, error};
use foldhash::HashMap;

use super::{GEOMETRY, TableReader};
use crate::read::direction::Direction;
use crate::read::edges::{EdgeRules, Stated};
use crate::read::field::Field;
use crate::read::names::{self, Likelihood};
use crate::read::{ReadOptions, crs, lines};
use crate::well_known::Kind;

impl TableReader<'_> {
    /// What the table says of its links. Without `ends`, its lines join where they meet.
    pub(in crate::read) fn stated(&self, options: &ReadOptions) -> Result<Stated> {
        let (columns, all) = (&self.columns, 0..self.columns.names.len());
        let values = |column| {
            self.sample.iter().map(move |row| row.get(column)).filter(|cell| !cell.is_empty())
        };
        let has_dictionaries = all.clone().any(|i| values(i).any(|cell| cell.starts_with("{'")));
        if has_dictionaries && !options.hops && !self.has_header {
            return Err(Error::new(
                "byway does not read NetworkX's attribute dictionaries: save the graph with write_weighted_edgelist or write_graphml",
            ));
        }
        let geometry = self.geometry(&[Kind::LineString]);
        let ends = match geometry {
            Some(geometry) => self.ends_of_lines(geometry, options)?,
            None => Some(self.ends_of_links(options)?),
        };
        let is_third = !self.has_header && all.len() == 3 && geometry.is_none();
        let is_cost = is_third && ends.is_some_and(|ends| !ends.contains(&2));
        let says =
            |word| self.comments.iter().any(|comment| comment.to_lowercase().starts_with(word));
        let is_direction = |&column: &usize| {
            // Gephi's tables say `Directed` or `Undirected` under `Type`.
            let is_type = names::squash(&columns.names[column]) == "type";
            let fits = |cell: &str| {
                Direction::parse(&cell.into(), Direction::Both).is_ok()
                    && (!is_type || cell.to_lowercase().ends_with("directed"))
            };
            values(column).next().is_some() && values(column).all(fits)
        };
        // A capital T or F could be true or false, unless a B or Geofabrik's `fclass` is beside it.
        let is_lettered = |&column: &usize| {
            values(column).all(|cell| ["B", "F", "T"].contains(&cell))
                && values(column).any(|cell| cell == "B" || columns.named(&["fclass"]).is_some())
        };
        let lettered = Vec::from_iter(all.clone().filter(is_lettered));
        let mut stated = Stated {
            ends,
            cost: (is_cost && !values(2).all(|cell| cell == "{}")).then_some(2),
            geometry,
            directed: (says("directed") || says("asym ")).then_some(true),
            crs: options
                .crs
                .as_ref()
                .or(self.crs.as_ref())
                .map(|crs| crs::parse(crs))
                .transpose()?,
            typed: self.is_typed(),
            features: geometry.is_some(),
            directions: all
                .filter(|column| is_direction(column) || lettered.contains(column))
                .collect(),
            lettered,
            ..Stated::default()
        };
        stated.false_lengths = self.false_lengths(&stated)?;
        Ok(stated)
    }

    pub(in crate::read) fn rules(
        &self,
        stated: Stated,
        options: &ReadOptions,
    ) -> Result<EdgeRules> {
        let mut rules = EdgeRules::new(&self.columns, stated, options)?;
        rules.notation = self.notation(&rules.cost_columns(), options)?;
        Ok(rules)
    }

    fn ends_of_links(&self, options: &ReadOptions) -> Result<[usize; 2]> {
        let columns = &self.columns;
        if columns.names.iter().any(|name| name == GEOMETRY) {
            // A layer of points or polygons has links only if it names their ends.
            return columns.ends(options)?.ok_or_else(lines::no_lines);
        }
        let chosen = [&options.weight, &options.speed, &options.direction].into_iter().flatten();
        let chosen = chosen.filter_map(|name| columns.find(name, Setting::Weight).ok());
        let other_uses: Vec<_> = chosen.chain(columns.named(&["directed", "oneway"])).collect();
        self.ends(&other_uses, options)?.ok_or_else(|| {
            error!(
                "the ends of the links could be {}: pass {} and {}, or {} if that is a link",
                columns.list(0..columns.names.len()),
                SourceColumn,
                TargetColumn,
                NoHeader
            )
        })
    }

    /// The columns that name the ends of the lines, if any do.
    fn ends_of_lines(&self, geometry: usize, options: &ReadOptions) -> Result<Option<[usize; 2]>> {
        let columns = &self.columns;
        let is_named = options.source_column.is_some() || options.target_column.is_some();
        let (likelihood, pairs) = match names::end_pairs(&columns.names) {
            _ if is_named || columns.is_saved() || columns.osmnx_ends().is_some() => {
                return columns.ends(options);
            }
            _ if !self.has_header => return Ok((geometry > 1).then_some([0, 1])),
            Some(found) => found,
            None => return Ok(None),
        };
        // Street layers often say `from` and `to` of cross streets, house numbers or mileposts.
        let is_filled = self.sample.iter().any(|row| !row.get(pairs[0][0]).is_empty());
        if likelihood == Likelihood::Certain && is_filled && columns.named(&["from"]).is_none() {
            return columns.ends(options);
        }
        let mut fitting = Vec::new();
        for pair in pairs {
            fitting.extend(self.fits_the_lines(geometry, pair)?.then_some(pair));
        }
        if fitting.len() > 1 { columns.ends(options) } else { Ok(fitting.pop()) }
    }

    /// Whether most lines have both values, and lines whose ends meet nearly always share one.
    fn fits_the_lines(&self, geometry: usize, pair: [usize; 2]) -> Result<bool> {
        let mut first_at = HashMap::default();
        let (mut rows, mut blanks, mut meetings, mut clashes) = (0, 0, 0, 0);
        self.preview(50_000, &mut |row| {
            let ids = pair.map(|column| row[column].lossy().into_owned());
            rows += 1;
            blanks += usize::from(ids.iter().any(String::is_empty));
            let line = line_in(&row[geometry]);
            let ends = [line.first(), line.last()].into_iter().flatten();
            for point in ends.filter(|_| !ids.iter().any(String::is_empty)) {
                let first = first_at.entry(point.map(f64::to_bits)).or_insert((rows, ids.clone()));
                meetings += usize::from(first.0 != rows);
                clashes += usize::from(!ids.iter().any(|id| first.1.contains(id)));
            }
            Ok(())
        })?;
        Ok(blanks * 2 <= rows && clashes * 4 <= meetings)
    }

    /// The columns that hold the lines' lengths in degrees or on a distorted map, as a GIS adds them.
    fn false_lengths(&self, stated: &Stated) -> Result<Vec<usize>> {
        let Some(geometry) = stated.geometry else { return Ok(Vec::new()) };
        let is_length = |&column: &usize| names::is_length(&self.columns.names[column]);
        let columns = (0..self.columns.names.len()).filter(is_length);
        let mut sums: Vec<_> = columns.map(|column| (column, 0.0)).collect();
        let (mut flat, mut longest, mut point) = (0.0, 0.0_f64, None);
        let notation = crate::read::number::Notation::Point;
        self.preview(100, &mut |row| {
            let line = line_in(&row[geometry]);
            let own = length(&line, Surface::Plane);
            (flat, longest, point) =
                (flat + own, longest.max(own), point.or(line.first().copied()));
            for (column, sum) in &mut sums {
                *sum += row[*column].coordinate(notation).unwrap_or(own * f64::EPSILON);
            }
            Ok(())
        })?;
        let mut metadata = Metadata::default();
        stated.crs.iter().for_each(|crs| metadata.set_crs(crs.clone(), point));
        let in_degrees = match stated.crs {
            Some(_) => metadata.surface == Surface::Earth,
            None => point.is_some_and(is_on_earth) && longest < 1.0,
        };
        sums.retain(|(_, sum)| {
            (in_degrees || metadata.is_distorted()) && (sum / flat - 1.0).abs() < 0.1
        });
        Ok(sums.into_iter().map(|(column, _)| column).collect())
    }
}

/// The points of the lines in `cell`. A fault is reported when its row is read.
fn line_in(cell: &Field) -> Vec<Point> {
    let lines = cell.geometry().unwrap_or_default().lines;
    lines.iter().flatten().map(|&[x, y, _]| [x, y]).collect()
}
