//! Tables of origins and destinations, which are read a batch at a time.

use std::path::Path;

use byway_model::geometry::{Crs, Point, Transform};
use byway_model::{Error, Location, NetworkData, PairEnd, Pairs, Result};

use super::field::Field;
use super::nodes::NodeFinder;
use super::number::Notation;
use super::open::{name_of, open_beside};
use super::table::{Purpose, TableReader};
use super::{ReadOptions, excerpt, names, sites::transform, text::Part};

const PAIRS: Purpose = Purpose {
    headings: &["origin", "destination"],
    titles: &["pairs", "od", "trips"],
    shapes: &[],
};
/// Enough to keep every thread busy with routes, and a few megabytes at most.
const BATCH_ROWS: usize = 1 << 17;

/// Reads origins and destinations in batches. Each is a node's id or name, `geo:LAT,LON`, `xy:X,Y`,
/// or two columns such as `origin_lat` and `origin_lon`. Nothing follows an error.
pub fn read_pairs<'a>(
    path: &'a Path,
    network: &'a NetworkData,
    options: &ReadOptions,
) -> Result<impl Iterator<Item = Result<Pairs>> + use<'a>> {
    let batches = open_beside(path, &options.beside(path, network), |input, options| {
        read_table(TableReader::open(input, &PAIRS, options)?, network, options)
    })?;
    Ok(batches.map(|batch| batch.map_err(|error| error.in_file(name_of(path)))))
}

pub(super) fn read_table<'a>(
    mut table: TableReader<'a>,
    network: &'a NetworkData,
    options: &ReadOptions,
) -> Result<impl Iterator<Item = Result<Pairs>> + use<'a>> {
    let rules = PairRules::new(&table, network, options)?;
    let mut next_batch = move || {
        let mut batch = Pairs::default();
        while batch.rows.len() < BATCH_ROWS
            && let Some(part) = table.next_part(|pairs: &mut Pairs, row| rules.add(row, pairs))?
        {
            batch.append(part)?;
        }
        Ok((!batch.rows.is_empty()).then_some(batch))
    };
    let mut has_failed = false;
    Ok(std::iter::from_fn(move || {
        let batch: Result<_> = (!has_failed).then(&mut next_batch)?;
        has_failed = batch.is_err();
        batch.transpose()
    }))
}

struct PairRules<'a> {
    layout: Layout,
    nodes: NodeFinder<'a>,
    network: &'a NetworkData,
    /// From degrees, where that is possible.
    transform: Option<Transform>,
}

enum Layout {
    Places([usize; 2]),
    /// The x and the y of each end, and whether they are a longitude and a latitude.
    Coordinates([[usize; 2]; 2], bool, Notation),
}

impl<'a> PairRules<'a> {
    fn new(table: &TableReader, network: &'a NetworkData, options: &ReadOptions) -> Result<Self> {
        let ends = |words: &[&str]| names::ends_described_by(&table.columns.names, words);
        let both = |x: Option<[usize; 2]>, y: Option<[usize; 2]>| {
            x.zip(y).map(|(x, y)| [[x[0], y[0]], [x[1], y[1]]])
        };
        let degrees = both(ends(names::LONGITUDES), ends(names::LATITUDES));
        let layout = match degrees.or(both(ends(&["x"]), ends(&["y"]))) {
            Some(columns) => {
                let notation = table.notation(columns.as_flattened(), options)?;
                Layout::Coordinates(columns, degrees.is_some(), notation)
            }
            None => match table.ends(&[], options).ok().flatten() {
                Some(ends) if table.has_header || table.columns.names.len() < 4 => {
                    Layout::Places(ends)
                }
                _ => {
                    return Err(Error::new(
                        "pairs need columns called origin and destination, or origin_lat, \
                         origin_lon, destination_lat and destination_lon",
                    ));
                }
            },
        };
        let transform = transform(Some(Crs::degrees()), network).ok();
        Ok(Self { layout, nodes: NodeFinder::new(network), network, transform })
    }

    fn add(&self, row: &[Field], pairs: &mut Pairs) -> Result<()> {
        let ends = [self.end(row, 0, pairs)?, self.end(row, 1, pairs)?];
        pairs.rows.push(ends);
        Ok(())
    }

    fn end(&self, row: &[Field], end: usize, pairs: &mut Pairs) -> Result<PairEnd> {
        let (id, point, in_degrees) = match self.layout {
            Layout::Coordinates(columns, in_degrees, notation) => {
                let [x, y] = columns[end].map(|column| row[column].coordinate(notation));
                let [x, y] = [x?, y?];
                let id = if in_degrees { format!("geo:{y},{x}") } else { format!("xy:{x},{y}") };
                (id, [x, y], in_degrees)
            }
            Layout::Places(columns) => {
                let cell = row[columns[end]];
                let is_point = cell.bytes.starts_with(b"geo:") || cell.bytes.starts_with(b"xy:");
                if !is_point || cell.find(&self.network.nodes.ids)?.is_some() {
                    return self.nodes.find(&cell).map(PairEnd::Node);
                }
                let (id, in_degrees) = (cell.text()?.into_owned(), cell.bytes[0] == b'g');
                let [first, second] = numbers(&id)?;
                (id, if in_degrees { [second, first] } else { [first, second] }, in_degrees)
            }
        };
        let point = match &self.transform {
            Some(transform) if in_degrees => transform.apply(point)?,
            _ => transform(in_degrees.then(Crs::degrees), self.network)?.apply(point)?,
        };
        pairs.points.ids.push(&id);
        pairs.points.locations.push(Location::Point(point));
        Ok(PairEnd::Point(pairs.points.ids.len() as u32 - 1))
    }
}

/// The two numbers in `geo:1,2` or `xy:1,2`.
fn numbers(place: &str) -> Result<Point> {
    let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
    let halves = place.split_once(':').and_then(|(_, both)| both.split_once(','));
    halves.and_then(|(first, second)| Some([number(first)?, number(second)?])).ok_or_else(|| {
        let place = excerpt(place);
        Error::new(format!("`{place}` is neither geo:LAT,LON nor xy:X,Y; in CSV, put it in quotes"))
    })
}

impl Part for Pairs {
    fn append(&mut self, next: Self) -> Result<()> {
        let moved = |end| match end {
            PairEnd::Point(index) => PairEnd::Point(index + self.points.ids.len() as u32),
            node => node,
        };
        self.rows.extend(next.rows.iter().map(|ends| ends.map(moved)));
        self.points.ids.append(&next.points.ids);
        self.points.locations.extend(next.points.locations);
        Ok(())
    }
}
