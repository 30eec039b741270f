//! Networks that go out as GeoJSON and come back.

use serde_json::{Value, json};

use super::{folder_with, run, run_in};

const POINTS: &str = r#"{"features": [
    {"type": "Feature", "id": "007", "geometry": {"type": "Point", "coordinates": [9.1, 47]}},
    {"type": "Feature", "id": 7.0, "properties": {"name": "Mill"},
        "geometry": {"type": "Point", "coordinates": [9.2, 47]}},
    {"type": "Feature", "id": "=A1", "geometry": {"type": "Point", "coordinates": [9.2, 47]}}
]}"#;

const ROADS: &str = "link,from,to,cost,directed,from_no_through,to_no_through
    b,007,7,0.1000000000000000000001,true,true,false
    a,7,007,inf,false,false,true
    c,=A1,unplaced,2,false,false,false";

const STREET: &str = "<osm><node id='1' lat='47' lon='9'/><node id='2' lat='47.1' lon='9.1'/>
    <node id='3' lat='47' lon='9.2'/><way id='5'><nd ref='1'/><nd ref='2'/><nd ref='3'/>
    <tag k='highway' v='primary'/><tag k='oneway' v='-1'/><tag k='name' v='A'/></way></osm>";

#[test]
fn links_as_geojson_read_back_unchanged() {
    let line = r#"{"type": "LineString", "coordinates": [[-9, 47], [-9.1, 47.1], [-9, 47.2]]}"#;
    let files = [("points", POINTS), ("roads", ROADS), ("street", STREET), ("line", line)];
    let folder = folder_with(&files);
    for network in ["roads --nodes points", "street", "line"] {
        let first = run_in(&folder, &format!("links {network} --format geojson"), "");
        assert_eq!(first.code, 0, "{}", first.err);
        assert_eq!(run_in(&folder, "links - --format geojson", &first.out).out, first.out);
    }
}

#[test]
fn points_place_and_name_the_nodes() {
    let folder = folder_with(&[("points", POINTS), ("roads", ROADS)]);
    let outcome = run_in(&folder, "route roads --nodes points --from geo:47,9.1 --to Mill", "");
    assert!(outcome.out.starts_with("cost: 0.1000000000000000000001"), "{}", outcome.err);
}

#[test]
fn a_row_about_several_links_has_the_line_of_each() {
    let features = |arguments: &str| {
        let outcome = run(&format!("{arguments} roads.csv --nodes nodes.csv --format geojson"), "");
        serde_json::from_str::<Value>(&outcome.out).unwrap()["features"].take()
    };
    let links = features("links");
    let lines = |ids: &[Value]| {
        let link = |id: &Value| &links[id.as_str().unwrap().parse::<usize>().unwrap() - 1];
        let lines = Vec::from_iter(ids.iter().map(|id| &link(id)["geometry"]["coordinates"]));
        json!({"type": "MultiLineString", "coordinates": lines})
    };
    let flood = &features("scan --scenarios scenarios.csv")[0];
    assert_eq!(flood["geometry"], lines(&[json!("3"), json!("8")]));
    let pair = &features("scan --together 2")[0];
    let both = ["link", "other_link"].map(|name| pair["properties"][name].clone());
    assert_eq!(pair["geometry"], lines(&both));
}

#[test]
fn a_map_without_coordinates_is_refused_before_the_question_is_asked() {
    let outcome = run("scan roads.csv --demand nowhere.csv --format geojson", "");
    assert!(outcome.code == 1 && outcome.err.contains("needs coordinates"), "{}", outcome.err);
}
