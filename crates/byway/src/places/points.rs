//! Single points, as users type them.

use byway_model::geometry::{Point, Ruler};

use super::{Places, SnapOptions, site, snap::Map};
use crate::{Error, Index, Network, Result};

impl Network {
    /// The point that `text` is, if it has the form `geo:LATITUDE,LONGITUDE` or `xy:X,Y`.
    pub(crate) fn point(&self, text: &str) -> Result<Option<Point>> {
        let Some((scheme @ ("geo" | "xy"), pair)) =
            text.trim().split_once(':').filter(|_| self.data.nodes.ids.find(text).is_none())
        else {
            return Ok(None);
        };
        let number = |text: &str| text.trim().parse().ok().filter(|value: &f64| value.is_finite());
        let Some([first, second]) =
            pair.split_once(',').and_then(|(a, b)| Some([number(a)?, number(b)?]))
        else {
            return Err(Error::invalid(format!(
                "\"{text}\" is neither geo:LATITUDE,LONGITUDE nor xy:X,Y"
            )));
        };
        if scheme == "geo" && first.abs() > 90.0 {
            return Err(Error::invalid(format!(
                "{text} is not on the earth; write the latitude first, in degrees"
            )));
        }
        Map::check(self)?;
        Ok(Some(if scheme == "xy" {
            [first, second]
        } else {
            self.data.metadata.point_at([second, first])?
        }))
    }

    /// The node nearest to a point, and the metres to it.
    pub(crate) fn nearest_node(&self, id: &str, point: Point) -> Result<(Index, f64)> {
        let node = Places::new(self, SnapOptions::default()).nodes_of(&site(id, point))?[0];
        Ok((
            node,
            Ruler::at(point, &self.data.metadata)
                .metres_to(self.data.nodes.positions[node.0 as usize]),
        ))
    }
}
