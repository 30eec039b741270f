//! Reading networks, demand and scenarios from files.

use std::{io::Read, path::Path};

use byway_io::read::{
    ReadOptions, ScenarioFile, read_network, read_network_from, read_pairs, read_scenarios,
    read_trips, read_trips_between,
};
use byway_model::{Ids, PairEnd, Pairs};
use rayon::iter::Either;

use crate::{
    Decimal, Demand, Index, Network, Pages, Places, Result, Scenario, SnapOptions, Table, Zones,
};

impl Network {
    /// Reads a file in any format that byway knows, or standard input if `path` is `-`.
    ///
    /// ```no_run
    /// # use byway::{Network, ReadOptions};
    /// let options = ReadOptions { weight: Some("minutes".into()), ..ReadOptions::default() };
    /// let roads = Network::read("roads.csv.gz", &options)?;
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Self> {
        Ok(read_network(path.as_ref(), options)?.into())
    }

    /// Reads a file's `bytes`. Its `name` appears in messages, and the suffix may tell the format.
    ///
    /// ```
    /// let lane = byway::Network::read_from(&b"a,b,4\nb,c,1\n"[..], "lane.csv", &Default::default())?;
    /// assert_eq!(lane.link_count(), 2);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn read_from(bytes: impl Read + Send, name: &str, options: &ReadOptions) -> Result<Self> {
        Ok(read_network_from(bytes, name, options)?.into())
    }

    /// Reads demand from TNTP trips, or from a table of origin, destination and amount.
    ///
    /// ```no_run
    /// let options = byway::ReadOptions::default();
    /// let city = byway::Network::read("city_net.tntp", &options)?;
    /// let demand = city.read_demand("city_trips.tntp", &options)?;
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn read_demand(&self, path: impl AsRef<Path>, options: &ReadOptions) -> Result<Demand> {
        self.choose_demand_from(Some((path.as_ref(), options)), None, None, None)
    }

    /// As [`Network::read_demand`], where the origins and destinations are the ids of `zones`.
    pub fn read_zone_demand(
        &self,
        path: impl AsRef<Path>,
        zones: &Zones,
        options: &ReadOptions,
    ) -> Result<Demand> {
        self.choose_demand_from(Some((path.as_ref(), options)), Some(zones), None, None)
    }

    /// As [`Network::choose_demand`], with any table in a file.
    #[doc(hidden)]
    pub fn choose_demand_from(
        &self,
        table: Option<(&Path, &ReadOptions)>,
        zones: Option<&Zones>,
        nearest: Option<Vec<Index>>,
        decay: Option<Decimal>,
    ) -> Result<Demand> {
        let read = table.map(|(path, options)| {
            move |zones: Option<&Ids>| match zones {
                Some(zones) => read_trips_between(path, zones, options),
                None => read_trips(path, &self.data, options),
            }
        });
        let mut demand = self.choose_demand(read, zones, nearest, decay)?;
        demand.file = table.map(|(path, _)| path.into());
        Ok(demand)
    }

    /// As [`Network::route_many`], for a table of origins and destinations that are nodes or points.
    /// It is read as the answer is written, so neither need fit in memory.
    ///
    /// ```no_run
    /// let roads = byway::Network::read("malta.osm.pbf", &Default::default())?;
    /// let (reading, snapping) = Default::default();
    /// roads.route_pairs("deliveries.csv".as_ref(), true, &reading, snapping)?.save("routes.geojson")?;
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn route_pairs<'a>(
        &'a self,
        path: &'a Path,
        routes: bool,
        options: &ReadOptions,
        snapping: SnapOptions,
    ) -> Result<Pages<'a>> {
        let (mut batches, mut total, mut is_first) =
            (read_pairs(path, &self.data, options)?.peekable(), 0, true);
        let answer = move || {
            let Pairs { rows, points } = batches.next().transpose()?.unwrap_or_default();
            // What is still unread is taken to be as long as what has been read.
            total += rows.len();
            let expected = if batches.peek().is_some() { 2 * total } else { total };
            let mut places = Places::new(self, snapping);
            let joined = places.sites(&points)?;
            let node = |end| match end {
                PairEnd::Node(node) => node,
                PairEnd::Point(point) => joined[point as usize].0,
            };

            let pairs = Vec::from_iter(rows.into_iter().map(|ends| ends.map(node)));
            (std::mem::take(&mut is_first) || !pairs.is_empty())
                .then(|| places.network().blocks_of_pairs(pairs, expected, routes))
                .transpose()
        };
        let blocks =
            std::iter::repeat_with(answer).map_while(Result::transpose).flat_map(|blocks| {
                match blocks {
                    Ok(blocks) => Either::Left(blocks),
                    Err(error) => Either::Right(std::iter::once(Err(error))),
                }
            });
        let mut rest = Box::new(blocks.map(|block| block.map(Table::from)));
        let mut first = rest.next().expect("there is a first part")?;
        first.about.inputs.push(path.into());
        Ok(Pages { first, rest })
    }

    /// Reads a table with the columns `scenario`, then `link` or `node`, and perhaps `factor`; or
    /// a layer of polygons, each of which closes the links that it touches.
    pub fn read_scenarios(
        &self,
        path: impl AsRef<Path>,
        options: &ReadOptions,
    ) -> Result<Vec<Scenario>> {
        let mut scenarios =
            self.scenarios_of(read_scenarios(path.as_ref(), &self.data, options)?, options)?;
        scenarios.iter_mut().for_each(|scenario| scenario.file = Some(path.as_ref().into()));
        Ok(scenarios)
    }

    /// The scenarios that a file or a frame holds.
    #[doc(hidden)]
    pub fn scenarios_of(&self, file: ScenarioFile, options: &ReadOptions) -> Result<Vec<Scenario>> {
        match file {
            ScenarioFile::Listed(scenarios) => Ok(scenarios),
            ScenarioFile::Areas(areas) => {
                self.area_scenarios(&areas, options.scenario_column.as_deref())
            }
        }
    }
}
