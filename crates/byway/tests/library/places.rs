//! Points and areas, against measuring to every link.

use byway::{Builder, Index, Network, Places, Snap, SnapOptions};
use fastrand::Rng;

type Point = [f64; 2];

/// A two-way ring with bent links across it, each of which costs its length, and a scrap.
fn town(rng: &mut Rng) -> (Network, Vec<Vec<Point>>) {
    let (mut builder, mut lines, count) = (Builder::new(), Vec::new(), rng.usize(3..12));
    let positions = Vec::from_iter((0..count + 2).map(|_| anywhere(rng)));
    let nodes =
        Vec::from_iter((0..count as i64 + 2).map(|id| builder.add_integer_node(id).unwrap()));
    nodes
        .iter()
        .zip(&positions)
        .for_each(|(&node, &position)| builder.set_position(node, position));
    let mut ends = Vec::from_iter((0..count).map(|node| [node, (node + 1) % count]));
    ends.extend(
        (0..count).map(|_| [rng.usize(..count), rng.usize(..count)]).chain([[count, count + 1]]),
    );
    for [from, to] in ends {
        let line = vec![positions[from], anywhere(rng), positions[to]];
        let length = gap(line[0], line[1]) + gap(line[1], line[2]);
        builder.connect(
            nodes[from],
            nodes[to],
            Some(format!("{length:.3}").parse().unwrap()),
            true,
        );
        builder.set_shape(line.iter().copied());
        lines.push(line);
    }
    (builder.finish().unwrap().into(), lines)
}

fn anywhere(rng: &mut Rng) -> Point {
    [rng.f64() * 600.0, rng.f64() * 600.0]
}

fn gap(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// A point every few centimetres along a line.
fn dots(line: &[Point]) -> impl Iterator<Item = Point> {
    let between =
        |[a, b]: [Point; 2], share: f64| [0, 1].map(|axis| a[axis] + share * (b[axis] - a[axis]));
    line.array_windows()
        .flat_map(move |&step| (0..=4000).map(move |dot| between(step, f64::from(dot) / 4000.0)))
}

#[test]
fn a_point_joins_the_nearest_spot_of_the_main_network() {
    for mut rng in (0..60).map(Rng::with_seed) {
        let ((network, lines), point) = (town(&mut rng), anywhere(&mut rng));
        let main = &lines[..lines.len() - 1];
        let least = |spots: &mut dyn Iterator<Item = Point>| {
            spots.map(|spot| gap(spot, point)).fold(f64::MAX, f64::min)
        };
        let to_links = least(&mut main.iter().flat_map(|line| dots(line)));
        for (snap, want) in
            [(Snap::Links, to_links), (Snap::Nodes, least(&mut main.iter().map(|line| line[0])))]
        {
            let mut places = Places::new(&network, SnapOptions { snap, ..SnapOptions::default() });
            let (place, joined) = (places.point("here", point).unwrap(), places.network());
            assert!(
                (gap(joined.data().nodes.positions[place.0 as usize], point) - want).abs() < 0.2
            );
            // The route's line is as long as the route costs, although it starts within a link.
            let table = joined.routes_table(place, Index(0), Default::default(), false).unwrap();
            let shapes = byway_model::table::Shapes::of(&table.network).unwrap();
            let line = shapes.row(&byway_model::table::Subject::of(&table), 0).concat();
            let length: f64 = line.array_windows().map(|&[a, b]| gap(a, b)).sum();
            assert!(
                (length - table.amounts("cost").unwrap().get(0).unwrap().to_f64()).abs() < 0.01
            );
        }
    }
}

#[test]
fn an_area_closes_just_the_links_that_it_touches() {
    for mut rng in (0..60).map(Rng::with_seed) {
        let ((network, lines), [x, y]) = (town(&mut rng), anywhere(&mut rng));
        let found = network.links_touching(&[[x, y], [x + 150.0, y], [x, y + 150.0]]).unwrap();
        for (link, line) in (0..).zip(&lines) {
            let depth = |[a, b]: Point| (a - x).min(b - y).min(150.0 - (a - x) - (b - y));
            let deepest = dots(line).map(depth).fold(f64::MIN, f64::max);
            assert!(deepest.abs() < 0.2 || found.contains(&Index(link)) == (deepest > 0.0));
        }
    }
}

#[test]
fn a_street_with_a_link_each_way_can_be_left_either_way() {
    let street = "from,to,cost,oneway,geometry\na,b,100,yes,\"LINESTRING (0 900, 400 900)\"\nb,a,60,yes,\"LINESTRING (400 900, 0 900)\"";
    let street = Network::read_from(street.as_bytes(), "street.csv", &Default::default()).unwrap();
    let mut places = Places::new(&street, SnapOptions::default());
    let ends = ["xy:100,905", "xy:300,890", "a", "b"].map(|text| places.one(text).unwrap());
    let matrix = places.network().matrix(&ends[..2], ends).unwrap();
    assert_eq!(Vec::from_iter(matrix.costs().iter().flatten()), [0, 50, 15, 75, 30, 0, 45, 25]);
}
