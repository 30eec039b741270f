//! The links that polygons touch.

use byway_model::geometry::Area;
use byway_model::{LinkId, Location, Scenario, Sites, message};
use foldhash::HashMap;
use rayon::prelude::*;

use super::{Map, Snap};
use crate::{Error, Index, Network, Result};

impl Network {
    /// The links that touch a polygon, which is given by its corners in the network's coordinates.
    ///
    /// ```
    /// let streets = "from,to,geometry\na,b,\"LINESTRING (5 50, 5.1 50)\"\nb,c,\"LINESTRING (5.1 50, 5.2 50)\"\n";
    /// let streets = byway::Network::read_from(streets.as_bytes(), "streets.csv", &Default::default())?;
    /// let flooded = streets.links_touching(&[[5.14, 49.9], [5.16, 49.9], [5.15, 50.1]])?;
    /// assert!(streets.without_links(flooded)?.route("a", "c")?.is_none());
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn links_touching(&self, corners: &[[f64; 2]]) -> Result<Vec<Index>> {
        let locations = vec![Location::Area(vec![vec![corners.into()]])];
        self.links_in(&Sites { ids: ["1"].into_iter().collect(), locations, ..Sites::default() })
    }

    /// The links that touch any of these polygons, in file order. There must be some.
    #[doc(hidden)]
    pub fn links_in(&self, areas: &Sites) -> Result<Vec<Index>> {
        let mut links = self.touched(areas)?.concat();
        links.sort_unstable();
        links.dedup();
        Ok(links.into_iter().map(Index).collect())
    }

    /// A scenario for each value of `column`, which closes the links that its polygons touch.
    #[cfg_attr(not(feature = "formats"), allow(dead_code))]
    pub(crate) fn area_scenarios(
        &self,
        areas: &Sites,
        column: Option<&str>,
    ) -> Result<Vec<Scenario>> {
        let has = |name: &&str| areas.attribute(name).is_some();
        let column = match column {
            Some(name) if !has(&name) && name != areas.id_column => {
                return Err(Error::Invalid(message!(
                    "{} names no column; the areas have {}",
                    ScenarioColumn.of(name),
                    areas.headings()
                )));
            }
            _ => column.or(["scenario", "name"].into_iter().find(has)).filter(has),
        };
        let (mut scenarios, mut numbers) = (Vec::new(), HashMap::default());
        for (row, links) in self.touched(areas)?.into_iter().enumerate() {
            let name = column
                .and_then(|column| areas.text(column, row))
                .unwrap_or(areas.ids.get(row).into());
            let number = *numbers.entry(name.clone()).or_insert(scenarios.len());
            scenarios.extend((number == scenarios.len()).then(|| Scenario::new(&name, &self.data)));
            scenarios[number].closed_links.extend(links);
        }
        for Scenario { closed_links, .. } in &mut scenarios {
            closed_links.sort_unstable();
            closed_links.dedup();
        }
        Ok(scenarios)
    }

    /// The links that each polygon touches.
    fn touched(&self, areas: &Sites) -> Result<Vec<Vec<LinkId>>> {
        let map = Map::new(self, Snap::Links)?;
        let links_of = |(row, location): (usize, &Location)| {
            let area =
                if let Location::Area(polygons) = location { Area::new(polygons) } else { None };
            let area = area.ok_or_else(|| {
                Error::invalid(format!("the area \"{}\" is no polygon", areas.ids.get(row)))
            })?;
            Ok(Vec::from_iter(
                map.index.meeting(area.bounds).filter(|&link| area.touches(&map.line(link))),
            ))
        };
        let touched: Vec<_> = areas.locations.par_iter().enumerate().map(links_of).collect();
        let touched = touched.into_iter().collect::<Result<Vec<_>>>()?;
        // An area far from every link has the wrong coordinates, and would pass for a harmless one.
        let is_near = |location: &Location| {
            super::point_of(location).and_then(|centre| map.join(centre, 50_000.0)).is_some()
        };
        if touched.iter().all(Vec::is_empty) && !areas.locations.iter().any(is_near) {
            return Err(Error::invalid(
                "no area lies within 50 km of the network: check their coordinate system",
            ));
        }
        Ok(touched)
    }
}
