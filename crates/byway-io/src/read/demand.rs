//! Demand: how many trips there are between pairs of nodes.

use std::path::Path;

use byway_model::{Error, Ids, NetworkData, NodeId, Result, Trips};

use super::table::{Purpose, TableReader};
use super::{
    InputFormat, ReadOptions, names, number::Numeral, open::open_beside, text::Part, tntp,
};

const AMOUNTS: &[&str] = &[
    "demand",
    "trips",
    "amount",
    "volume",
    "flow",
    "total",
    "count",
    "passengers",
    "vehicles",
    "value",
    "weight",
];
const TRIPS: Purpose =
    Purpose { headings: AMOUNTS, titles: &["trips", "demand", "od"], shapes: &[] };

/// What the ids in a trip table name.
#[derive(Clone, Copy)]
pub(super) enum Zones<'a> {
    Of(&'a NetworkData),
    Listed(&'a Ids),
}

impl<'a> Zones<'a> {
    /// The ids, the node of each unless that is its index, and what to call one.
    /// A network's zones may have ids of
    /// their own, which a table uses if it `speaks_of_zones`.
    fn ids(self, speaks_of_zones: bool) -> (&'a Ids, Option<&'a [NodeId]>, &'static str) {
        match self {
            Self::Listed(ids) => (ids, None, "zone"),
            Self::Of(network) => match &network.roles.zone_ids {
                Some(ids) if speaks_of_zones => (ids, Some(&network.roles.zones), "zone"),
                _ => (&network.nodes.ids, None, "node"),
            },
        }
    }
}

/// Reads TNTP trips, a square matrix, or a table of origin, destination and amount.
/// Rows of no trips are dropped.
pub fn read_trips(path: &Path, network: &NetworkData, options: &ReadOptions) -> Result<Trips> {
    read(path, Zones::Of(network), &options.beside(path, network))
}

/// As [`read_trips`], where the origins and destinations are indices among `zones`.
pub fn read_trips_between(path: &Path, zones: &Ids, options: &ReadOptions) -> Result<Trips> {
    read(path, Zones::Listed(zones), options)
}

fn read(path: &Path, zones: Zones, options: &ReadOptions) -> Result<Trips> {
    open_beside(path, options, |input, options| {
        let origin = input.source.head().trim_ascii_start().strip_prefix(b"Origin");
        let origin = origin.and_then(|rest| rest.trim_ascii_start().first());
        if input.format != Some(InputFormat::Tntp) && !origin.is_some_and(u8::is_ascii_digit) {
            return read_table(TableReader::open(input, &TRIPS, options)?, zones, options);
        }
        let (ids, nodes, _) = zones.ids(true);
        Ok(at_nodes(tntp::read_trips(input.source, ids, options)?, nodes))
    })
}

pub(super) fn read_table(
    mut table: TableReader,
    zones: Zones,
    options: &ReadOptions,
) -> Result<Trips> {
    let (ids, nodes, kind) = zones.ids(true);
    if let Some(side) = table.as_trip_matrix(ids) {
        let note = Some("the trips are a matrix, with a row for each origin".into());
        return Ok(Trips {
            note,
            ..at_nodes(table.matrix_trips(side, ids, kind, options)?, nodes)
        });
    } else if table.could_be_matrix() {
        return Err(Error::new(
            "this could be a matrix or a list of trips: give a matrix its ids along the top and \
             down the side, or a list the header origin,destination,trips",
        ));
    }
    let columns = &table.columns;
    let (all, name) = (0..columns.names.len(), |column: usize| &columns.names[column]);
    let mut amounts: Vec<_> =
        all.clone().filter(|&i| AMOUNTS.contains(&names::squash(name(i)).as_str())).collect();
    let ends = table.ends(&amounts, options).ok().flatten().ok_or_else(|| {
        Error::new(
            "demand needs columns called origin and destination, and one for the number of trips",
        )
    })?;
    let is_inferred = amounts.is_empty() && table.has_header && all.len() > 2;
    if amounts.is_empty() {
        let could_count = |i: usize| columns.numeric[i] && names::could_count_trips(name(i));
        amounts
            .extend(all.filter(|&i| !ends.contains(&i) && (!table.has_header || could_count(i))));
    }
    let note = match amounts[..] {
        [] => "each row is one trip".into(),
        [column] if !table.has_header => format!("the trips are in column {}", column + 1),
        [column] => format!("the trips are in column `{}`", name(column)),
        _ => {
            return Err(Error::new(format!(
                "the demand could be column {}: keep one, and call it demand",
                columns.list(amounts)
            )));
        }
    };
    let origin = names::squash(name(ends[0]));
    let (ids, nodes, kind) = zones.ids(origin.contains("zone") || origin.contains("taz"));
    let notation = table.notation(&amounts, options)?;
    let trips = table.fold(|trips: &mut Trips, row| {
        let amount =
            amounts.first().map_or(Ok(Numeral::ONE), |&i| row[i].number(notation, "demand"))?;
        add_trip(trips, [row[ends[0]].known(ids, kind)?, row[ends[1]].known(ids, kind)?], amount)
    })?;
    Ok(Trips { note: Some(note), is_inferred, ..at_nodes(trips, nodes) })
}

/// `trips` between the `nodes` of their zones, if they are not between nodes already.
fn at_nodes(mut trips: Trips, nodes: Option<&[NodeId]>) -> Trips {
    if let Some(nodes) = nodes {
        let ends = trips.origins.iter_mut().chain(&mut trips.destinations);
        ends.for_each(|zone| *zone = nodes[*zone as usize]);
    }
    trips
}

#[inline]
pub(super) fn add_trip(
    trips: &mut Trips,
    [origin, destination]: [u32; 2],
    amount: Numeral,
) -> Result<()> {
    match amount {
        Numeral::Infinite => return Err(Error::new("the demand is infinite")),
        Numeral::Long(amount) if amount.is_negative() => {
            return Err(Error::new(format!("the demand {amount} is negative")));
        }
        Numeral::Long(amount) if amount == 0 => {}
        Numeral::Short(0, _) => {}
        _ => {
            trips.origins.push(origin);
            trips.destinations.push(destination);
            amount.push_to(&mut trips.amounts);
        }
    }
    Ok(())
}

impl Part for Trips {
    fn append(&mut self, next: Self) -> Result<()> {
        self.origins.extend(next.origins);
        self.destinations.extend(next.destinations);
        self.amounts.append(next.amounts);
        Ok(())
    }
}
