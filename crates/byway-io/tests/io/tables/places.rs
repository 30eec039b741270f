//! Sites, and pairs of places.

use std::{fs, path::Path};

use byway_io::read::{ReadOptions, SiteKind, read_pairs, read_sites, read_trips_between};
use byway_model::geometry::Crs;
use byway_model::{AttributeValues, Ids, Location, NetworkData, PairEnd, Result, Sites};

use crate::reading::read;

/// Two nodes in UTM zone 31, of which the first is at 49.6525429° N, 3° E.
fn town() -> NetworkData {
    let mut town = read(
        "from,to,from_name,to_name,WKT\n7,8,Mill,Ford,\"LINESTRING (500000 5500000, 500300 5500000)\"",
    );
    town.set_crs(Crs::of_code(32631).unwrap());
    town
}

fn saved<T>(text: &str, read: impl FnOnce(&Path, &ReadOptions) -> Result<T>) -> Result<T> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    read(file.path(), &ReadOptions::default())
}

fn sites(text: &str) -> Result<Sites> {
    saved(text, |path, options| read_sites(path, SiteKind::Places, &town(), options))
}

fn rounded(location: &Location) -> [f64; 2] {
    let Location::Point(point) = location else { panic!("{location:?}") };
    point.map(f64::round)
}

#[test]
fn points_come_back_in_the_networks_coordinates() {
    for text in [
        "id,lat,lon,beds\nh,49.6525429,3,40\n",
        "Hospitals\n\nID;X;Y;beds\nh;500000,1;5500000;40\n",
        "beds,hospital_id,WKT\n40,h,POINT (500000 5500000)\n",
        "id,beds,geom\nh,40,SRID=4326;POINT (3 49.6525429)\n",
        r#"{"type":"Feature","id":"h","properties":{"beds":40},
            "geometry":{"type":"Point","coordinates":[3,49.6525429]}}"#,
        r#"{"crs":{"properties":{"name":"EPSG:3857"}},"features":[{"type":"Feature",
            "properties":{"id":"h","beds":40.0},
            "geometry":{"type":"Point","coordinates":[333958.47,6386317.9]}}]}"#,
    ] {
        let sites = sites(text).unwrap();
        let [x, y] = rounded(&sites.locations[0]);
        assert!(x == 500_000.0 && (y - 5_500_000.0).abs() < 30.0, "{text}: {x} {y}");
        assert_eq!((sites.ids.get(0), sites.attributes.len()), ("h", 1), "{text}");
        let AttributeValues::Numbers(beds) = &sites.attributes[0].values else { panic!("{text}") };
        assert_eq!(beds.get(0), Some(40.into()));
    }
}

#[test]
fn sites_may_be_listed_or_be_nodes_or_areas() {
    let list = sites("node\nMill\ngeo:49,3\n").unwrap();
    assert!(list.is_list() && list.ids.iter().eq(["Mill", "geo:49,3"]));
    let nodes = sites("zone,node,size\nnorth,Ford,3\nsouth,7.0,4\n").unwrap();
    assert!(nodes.ids.iter().eq(["north", "south"]));
    assert_eq!(nodes.locations, [Location::Node(1), Location::Node(0)]);
    let area = sites("WKT\n\"POLYGON ((0 0, 9 0, 0 9, 0 0))\"\n").unwrap();
    let ring = vec![[0.0, 0.0], [9.0, 0.0], [0.0, 9.0], [0.0, 0.0]];
    assert_eq!((area.ids.get(0), &area.locations[0]), ("1", &Location::Area(vec![vec![ring]])));
    for (text, cause) in [
        ("id,lat,lon\na,49,3\nb,,\n", "line 3: the place has no coordinates"),
        ("id,lat,lon\na,149,3\n", "outside the coordinate system"),
        ("node,size\n9,1\n", "no node `9`"),
    ] {
        let message = sites(text).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn pairs_are_nodes_names_or_points() {
    let town = town();
    let pairs = |text| {
        saved(text, |path, options| read_pairs(path, &town, options)?.next().unwrap()).unwrap()
    };
    let mixed = pairs("trip,destination,origin\n1,Ford,7\n2,\"xy:1,2\",\"geo:49.6525429,3\"\n");
    let (nodes, points) = ([0, 1].map(PairEnd::Node), [0, 1].map(PairEnd::Point));
    assert_eq!(mixed.rows, [nodes, points]);
    let places = Vec::from_iter(mixed.points.locations.iter().map(rounded));
    assert_eq!(places, [[500_000.0, 5_500_000.0], [1.0, 2.0]]);
    for text in
        ["to_lat,to_lon,from_lat,from_lon\n50,4,49.5,3\n", "lon2,lat2,lon1,lat1\n4,50,3,49.5\n"]
    {
        assert!(pairs(text).points.ids.iter().eq(["geo:49.5,3", "geo:50,4"]));
    }
}

#[test]
fn many_pairs_come_in_batches_and_in_order() {
    let rows = (0..300_000).map(|row| format!("{},8,\"a\nb\"\n", 7 + row % 2));
    let text = format!("origin,destination,remark\n{}9,8,\n", String::from_iter(rows));
    let batches =
        saved(&text, |path, options| Ok(Vec::from_iter(read_pairs(path, &town(), options)?)));
    let mut batches = batches.unwrap();
    assert!(batches.pop().unwrap().unwrap_err().to_string().contains("line 600002"));
    assert!(batches.len() > 1);
    let rows = batches.into_iter().flat_map(|batch| batch.unwrap().rows);
    assert!((0..).zip(rows).all(|(row, ends)| ends[0] == PairEnd::Node(row % 2)));
}

#[test]
fn trips_may_run_between_zones_that_are_no_nodes() {
    let zones = Ids::texts(["south", "north"].into_iter().collect());
    let trips = |text| saved(text, |path, options| read_trips_between(path, &zones, options));
    assert_eq!(trips("origin,destination,trips\nnorth,south,3\n").unwrap().origins, [1]);
    assert!(
        trips("origin,destination\nnorth,7\n").unwrap_err().to_string().contains("no zone `7`")
    );
}
