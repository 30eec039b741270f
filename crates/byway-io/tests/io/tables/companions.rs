//! Demand, scenarios, node tables and lists of ids.

use std::{fs, path::Path};

use byway_io::read::{ReadOptions, ScenarioFile, read_id_list, read_trips};
use byway_model::{Decimal, NetworkData, Result, Scenario, geometry::Surface};

use super::with;
use crate::reading::{read, read_with};

const NETWORK: &str = "link,from,to\nnorth,1,2\nsouth,2,3\n";

fn saved<T>(
    text: &str,
    read: impl FnOnce(&Path, &NetworkData, &ReadOptions) -> Result<T>,
) -> std::result::Result<T, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("side.txt");
    fs::write(&path, text).unwrap();
    read(&path, &self::read(NETWORK), &ReadOptions::default()).map_err(|error| error.to_string())
}

fn read_scenarios(
    path: &Path,
    network: &NetworkData,
    options: &ReadOptions,
) -> Result<Vec<Scenario>> {
    match byway_io::read::read_scenarios(path, network, options)? {
        ScenarioFile::Listed(scenarios) => Ok(scenarios),
        areas => panic!("{areas:?}"),
    }
}

#[track_caller]
fn assert_fault<T: std::fmt::Debug>(result: std::result::Result<T, String>, cause: &str) {
    let message = result.unwrap_err();
    assert!(message.contains("side.txt") && message.contains(cause), "{message}");
}

#[test]
fn demand_is_a_table_or_tntp() {
    let files = [
        "1 3 2.5\n3 2 4\n",
        "Trips;Destination;Origin;Year\n2,5;3;1;2020\n0;2;1;2020\n4;2;3;2020\n",
        "o_zone_id,d_zone_id,mode,people\n1,3,car,2.5\n3,2,bus,4\n",
        "<TOTAL OD FLOW> 6.5\n<END OF METADATA>\n~ note\nOrigin \t1\n 2 : 0.0; 3:2.5;\nOrigin 2\n\nOrigin 3\n2 : 4 ;",
        "Origin 1\n3 : 2.5;\nOrigin 3\n2 : 4;\n",
    ];
    for text in files {
        let trips = saved(text, read_trips).unwrap();
        assert_eq!((trips.origins, trips.destinations), (vec![0, 2], vec![2, 1]), "{text}");
        assert_eq!(
            Vec::from_iter(trips.amounts.iter().flatten()),
            [Decimal::new(25, -1), 4.into()]
        );
    }
    assert_fault(saved("1 3 2\n1 9 2\n", read_trips), "line 2: the network has no node `9`");
    assert_fault(saved("1 3 -2\n", read_trips), "line 1: the demand -2 is negative");
    assert_fault(saved("1 3 inf\n", read_trips), "infinite");
    assert_fault(saved("from,to,cars,vans\n1,2,3,4\n", read_trips), "`cars` or `vans`");
    assert_fault(
        saved("<TOTAL OD FLOW> 9\n<END OF METADATA>\nOrigin 1\n2 : 4;\n", read_trips),
        "cut short",
    );
    assert_fault(saved("<END OF METADATA>\nOrigin 1\n2 : 4; 3 :", read_trips), "line 3");
}

#[test]
fn a_column_that_numbers_or_dates_trips_is_not_their_amount() {
    for name in ["trip_id", "hour", "", "Unnamed: 0", "departure_time", "mode"] {
        let trips = saved(&format!("{name},origin,destination\n17,1,3\n"), read_trips).unwrap();
        assert_eq!(trips.amounts.get(0), Some(Decimal::ONE), "{name}");
        assert_eq!(trips.note.unwrap(), "each row is one trip");
    }
}

#[test]
fn an_origin_carries_across_blocks() {
    let text = format!(
        "<END OF METADATA>\nOrigin 2\n{0}Origin 3\n{0}",
        "1 :      1.00000;\n".repeat(40_000)
    );
    assert!(saved(&text, read_trips).unwrap().origins == [[1; 40_000], [2; 40_000]].concat());
}

#[test]
fn scenarios_close_and_slow() {
    let text = "scenario,link,node,factor\nworks,north,,1.5\nflood,south,,2\nflood,,2,\nworks,north,,3\nflood,south,,\n";
    let [mut works, mut flood] = ["works", "flood"].map(|name| Scenario::new(name, &read(NETWORK)));
    works.slowed_links.push((0, Decimal::new(45, -1)));
    (flood.closed_links, flood.closed_nodes) = (vec![1], vec![1]);
    let found = saved(text, read_scenarios).unwrap();
    assert_eq!(found, [works, flood]);
    assert_fault(
        saved("scenario,link\nx,nort\n", read_scenarios),
        "line 2: the network has no link `nort`: did you mean `north`",
    );
    assert_fault(saved("scenario,link,factor\nx,north,0.5\n", read_scenarios), "below 1");
    assert_fault(saved("scenario,node,factor\nx,1,2\n", read_scenarios), "not slowed");
    assert_fault(saved("scenario,link,facter\nx,north,2\n", read_scenarios), "`facter`");
    let lanes =
        saved("scenario,link,capacity\nx,north,0.5\nx,north,0.5\n", read_scenarios).unwrap();
    assert_eq!(
        (lanes[0].closed_links.len(), lanes[0].narrowed_links[0]),
        (0, (0, Decimal::new(25, -2)))
    );
    assert_fault(saved("scenario,link,capacity\nx,north,0\n", read_scenarios), "above 0");
    assert_fault(
        saved("scenario,link\nflood,north\nＦlood,south\n", read_scenarios),
        "letter case",
    );
    let accents = saved("scenario,link\ncaf\u{e9},north\ncafe\u{301},south\n", read_scenarios);
    assert_eq!(accents.unwrap()[0].closed_links, [0, 1]);
    assert_eq!(saved("scenario,link,node\nx,,3.0\n", read_scenarios).unwrap()[0].closed_nodes, [2]);
    assert_fault(saved("x,north\n", read_scenarios), "header");
}

#[test]
fn a_list_has_an_id_on_each_line() {
    let list = |text| saved(text, |path, _, options| read_id_list(path, options));
    assert_eq!(
        list("\u{feff}Old Mill\r\n\r\n# note\r\n3,4\r\n\"a\"\r\n#7").unwrap(),
        ["Old Mill", "3,4", "a", "#7"]
    );
    assert_eq!(list("node\n007\n").unwrap(), ["007"]);
    assert_eq!(list("cost,node\n5,a\n6,b\n").unwrap(), ["a", "b"]);
    assert_fault(list("node\n"), "no id");
}

#[test]
fn node_files_place_and_name_nodes() {
    let network =
        |text| saved(text, |path, _, _| read_with(NETWORK, &with(|o| o.nodes = Some(path.into()))));
    let files = [
        "name,lat,lon,id\nFord,45.5,-9,1\nMill,NULL,NULL,2\nWeir,1,1,8\n",
        "Node\tX\tY\t;\n1\t-9\t45.5\t;\n",
        "1 -9 45.5\n",
        "id;x;y\n1;-9;45,5\n",
        "id,wkt\n1,POINT (-9 45.5)\n",
        "c note\np aux sp co 1\nv 1 -9000000 45500000\n",
    ];
    for text in files {
        let network = network(text).unwrap();
        assert_eq!(
            (network.nodes.positions[0], network.metadata.surface),
            ([-9.0, 45.5], Surface::Earth),
            "{text}"
        );
        assert!(network.nodes.positions[1][0].is_nan() && network.metadata.files.len() == 1);
    }
    assert_eq!(network(files[0]).unwrap().nodes.names.get(1), "Mill");
    assert_eq!(network("id,x,y\n1,500000,200000\n").unwrap().metadata.surface, Surface::Plane);
    assert_fault(network("id,x,y\n8,1,1\n"), "no node of the network");
    assert_fault(network("p aux sp co 2\nv 1 5 5\n"), "cut short");
}
