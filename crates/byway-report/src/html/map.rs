//! A network's geometry in whole units of a flat map, with `y` downward.

use std::f64::consts::{FRAC_PI_4, TAU};

use byway_model::geometry::{Point, Surface, is_known};
use byway_model::words::{Gazetteer, MOST_TOWNS};
use byway_model::{NetworkData, table::Shapes};
use serde_json::{Value as Json, json};

use super::packing::steps;

/// Units along the map's longer side: a few metres each for a continent, and exact in an `f32`.
const SIDE: f64 = (1 << 22) as f64;
/// Stands for the coordinates of a node without a position.
const UNKNOWN: i64 = -1;
/// Mercator's scale changes too much over a greater height, in radians, for one scale bar.
const LOCAL_HEIGHT: f64 = 0.15;
/// A node's name is written as a village's is.
const NODE_RANK: u8 = 3;
const EQUATOR_METRES: f64 = 40_075_017.0;

pub(super) fn describe(network: &NetworkData, names: &Gazetteer, shapes: Shapes) -> Json {
    let (positions, lines, ends) =
        (&network.nodes.positions, &network.links.shapes, &network.links.ends);
    let bends = || (0..lines.len() as u32).flat_map(|link| shapes.own(link));
    let projection = Projection::new(network.metadata.surface, positions.iter().chain(bends()));
    let nodes = |axis: usize| steps(positions.iter().map(|point| projection.place(point)[axis]));
    let bends = |axis: usize| steps(bends().map(|point| projection.place(point)[axis]));
    let span = |(&tail, &head)| i64::from(head) - i64::from(tail);
    json!({
        "x": nodes(0), "y": nodes(1), "lineX": bends(0), "lineY": bends(1),
        "lineSizes": Json::from_iter(lines.iter().map(<[Point]>::len)),
        "tails": steps(ends.tails.iter().map(|&tail| tail.into())),
        "spans": Json::from_iter(ends.tails.iter().zip(&ends.heads).map(span)),
        "landmarks": landmarks(network, names, &projection),
        "metresPerUnit": projection.metres_per_unit(),
    })
}

/// Where to write the names of towns, or else of nodes, the most prominent first.
fn landmarks(network: &NetworkData, names: &Gazetteer, projection: &Projection) -> Json {
    let label = |name: &str, point, rank: u8| json!([name, projection.place(point), rank]);
    let (towns, positions) = (&network.metadata.towns, &network.nodes.positions);
    if !towns.is_empty() || positions.len() > MOST_TOWNS {
        let towns = towns.iter().take(MOST_TOWNS);
        return towns.map(|town| label(&town.name, &town.position, town.rank)).collect();
    }
    let known = (0..).zip(&positions[..network.node_count()]).filter(|(_, point)| is_known(point));
    known.filter_map(|(node, point)| Some(label(&names.word(node)?, point, NODE_RANK))).collect()
}

struct Projection {
    surface: Surface,
    /// Whether western longitudes continue past 180°, to keep a network on that meridian whole.
    wraps: bool,
    corner: Point,
    size: Point,
}

impl Projection {
    fn new<'a>(surface: Surface, points: impl Iterator<Item = &'a Point> + Clone) -> Self {
        let fitted = |wraps| {
            let unfitted = Self { surface, wraps, corner: [0.0; 2], size: [0.0; 2] };
            let (mut low, mut high) = ([f64::INFINITY; 2], [f64::NEG_INFINITY; 2]);
            for [x, y] in points.clone().filter(|p| is_known(p)).map(|p| unfitted.flatten(p)) {
                (low, high) = ([low[0].min(x), low[1].min(y)], [high[0].max(x), high[1].max(y)]);
            }
            Self { corner: low, size: [high[0] - low[0], high[1] - low[1]], ..unfitted }
        };
        let plain = fitted(false);
        let wrapped = (surface == Surface::Earth).then(|| fitted(true));
        wrapped.filter(|wrapped| wrapped.size[0] < plain.size[0] * 0.75).unwrap_or(plain)
    }

    /// Degrees go through Mercator's projection, which keeps every small shape in proportion.
    fn flatten(&self, &[x, y]: &Point) -> Point {
        match self.surface {
            Surface::Earth => {
                let longitude = if self.wraps && x < 0.0 { x + 360.0 } else { x };
                let latitude = y.clamp(-85.0, 85.0).to_radians();
                [longitude.to_radians(), -(FRAC_PI_4 + latitude / 2.0).tan().ln()]
            }
            Surface::Plane => [x, -y],
            Surface::Grid => [x, y],
        }
    }

    fn extent(&self) -> f64 {
        self.size[0].max(self.size[1])
    }

    fn place(&self, point: &Point) -> [i64; 2] {
        if !is_known(point) {
            return [UNKNOWN; 2];
        }
        let flat = self.flatten(point);
        // A network at one point has no extent, and the NaN that follows is cast to 0.
        [0, 1].map(|axis| ((flat[axis] - self.corner[axis]) / self.extent() * SIDE).round() as i64)
    }

    fn metres_per_unit(&self) -> Option<f64> {
        let stretch = (self.corner[1] + self.size[1] / 2.0).cosh();
        let is_local = self.surface == Surface::Earth && self.size[1] < LOCAL_HEIGHT;
        is_local.then(|| self.extent() / SIDE * EQUATOR_METRES / TAU / stretch)
    }
}
