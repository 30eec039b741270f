//! GeoJSON, and well-known text in CSV.

use byway_io::{
    model::{Question, Table, Value, Values},
    write::{
        OutputFormat::{Csv, GeoJson},
        write,
    },
};
use serde_json::json;

use super::{listing, no_more, table, written};
use crate::reading::{links, read};

const BENT: &str = "from,to,cost,WKT\n\
    a,b,1,\"LINESTRING (0 0, 1 5, 2 0)\"\n\
    c,b,inf,\"LINESTRING (4 0, 3 -5, 2 0)\"\n";

fn geometries(table: &Table) -> serde_json::Value {
    let file: serde_json::Value = serde_json::from_str(&written(table, GeoJson)).unwrap();
    assert_eq!(file["type"], "FeatureCollection");
    file["features"].as_array().unwrap().iter().map(|feature| feature["geometry"].clone()).collect()
}

fn line(points: &[[f64; 2]]) -> serde_json::Value {
    json!({"type": "LineString", "coordinates": points})
}

#[test]
fn listed_links_read_back_with_their_shapes() {
    for format in [Csv, GeoJson] {
        let (before, after) = (read(BENT), read(written(&listing(BENT), format)));
        assert_eq!(links(&after), links(&before));
        assert_eq!(after.atlas.shapes, before.atlas.shapes);
    }
}

#[test]
fn a_route_follows_each_shape_in_the_direction_of_travel() {
    let lists = |rows: [&[u32]; 3]| rows.map(|row| row.to_vec()).into_iter().collect();
    let columns = vec![
        ("nodes", Values::NodeLists(lists([&[0, 1, 2], &[1], &[]]))),
        ("links", Values::LinkLists(lists([&[0, 1], &[], &[]]))),
    ];
    assert_eq!(
        geometries(&table(&read(BENT), Question::Route { from: 0, to: 2 }, columns)),
        json!([
            line(&[[0.0, 0.0], [1.0, 5.0], [2.0, 0.0], [3.0, -5.0], [4.0, 0.0]]),
            line(&[[2.0, 0.0], [2.0, 0.0]]),
            null,
        ])
    );
}

#[test]
fn nodes_are_points_and_pairs_are_straight() {
    let mut network = read(BENT);
    network.atlas.positions[1] = [f64::NAN; 2];
    let nodes = |name, nodes: &[u32]| (name, Values::Nodes(nodes.to_vec()));
    let straight = line(&[[0.0, 0.0], [4.0, 0.0]]);

    let points = table(&network, Question::Eccentricity, vec![nodes("node", &[2, 1])]);
    assert_eq!(geometries(&points), json!([{"type": "Point", "coordinates": [4.0, 0.0]}, null]));
    let pairs = vec![nodes("origin", &[0, 0]), nodes("destination", &[2, 1])];
    assert_eq!(geometries(&table(&network, Question::Matrix, pairs)), json!([straight, null]));
    let mut diameter = table(&network, Question::Diameter, Vec::new());
    diameter.summary = vec![("from", Value::Node(Some(0))), ("to", Value::Node(Some(2)))];
    assert_eq!(geometries(&diameter), json!([straight]));
}

#[test]
fn without_coordinates_nothing_is_written_and_the_error_says_what_to_do() {
    let mut out = Vec::new();
    let error = write(&listing("a b\n"), no_more(), GeoJson, &mut out).unwrap_err();
    assert!(error.to_string().contains("--nodes") && out.is_empty());
}
