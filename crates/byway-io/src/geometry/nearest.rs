//! The node nearest to a place on the earth.

use super::length::{Place, is_on_earth};
use crate::{
    Error, Result,
    model::{Atlas, Surface},
};

/// No degree of latitude is shorter than this many metres.
const SHORTEST_DEGREE: f64 = 110_574.0;

/// The node nearest to a place, and the metres to it. Of nodes equally near, the first wins.
pub fn nearest_node(atlas: &Atlas, latitude: f64, longitude: f64) -> Result<(u32, f64)> {
    if !is_on_earth([longitude, latitude]) {
        return Err(Error::new(format_args!(
            "geo:{latitude},{longitude} is not on the earth; write the latitude first, in degrees"
        )));
    }
    if atlas.surface != Surface::Earth && !atlas.positions.is_empty() {
        return Err(Error::new(
            "geo: needs longitudes and latitudes, and this network's coordinates are not known \
             to be such; give them with --nodes",
        ));
    }
    let wanted = Place::new([longitude, latitude]);
    let (mut nearest, mut least) = (None, f64::INFINITY);
    for (node, &point) in (0..).zip(&atlas.positions) {
        if !is_on_earth(point) || (point[1] - latitude).abs() * SHORTEST_DEGREE > least {
            continue;
        }
        let place = Place::new(point);
        if wanted.chord_to(&place) < least
            && let metres = wanted.metres_to(&place)
            && metres < least
        {
            (nearest, least) = (Some(node), metres);
        }
    }
    let unplaced = || Error::new("geo: needs the nodes' coordinates; give them with --nodes");
    Ok((nearest.ok_or_else(unplaced)?, least))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Point;

    fn earth(positions: &[Point]) -> Atlas {
        Atlas { positions: positions.to_vec(), surface: Surface::Earth, ..Atlas::default() }
    }

    #[test]
    fn nearness_is_in_metres_and_not_degrees() {
        let atlas = earth(&[[f64::NAN; 2], [10.0, 70.01], [10.02, 70.0], [10.02, 70.0]]);
        let (node, metres) = nearest_node(&atlas, 70.0, 10.0).unwrap();
        assert_eq!((node, metres.round()), (2, 764.0));
    }

    #[test]
    fn nearness_crosses_the_date_line() {
        let atlas = earth(&[[179.0, 0.0], [-179.9, 0.0]]);
        assert_eq!(nearest_node(&atlas, 0.0, 179.9).unwrap().0, 1);
    }

    #[test]
    fn what_cannot_snap_says_why() {
        let cause = |atlas, latitude| nearest_node(&atlas, latitude, 0.0).unwrap_err().to_string();
        assert!(cause(earth(&[[0.0, 0.0]]), 127.0).contains("latitude first"));
        assert!(cause(Atlas::default(), 0.0).contains("--nodes"));
        let projected = Atlas { surface: Surface::Plane, ..earth(&[[0.0, 0.0]]) };
        assert!(cause(projected, 0.0).contains("longitudes and latitudes"));
    }
}
