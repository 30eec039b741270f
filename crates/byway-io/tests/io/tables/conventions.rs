//! The conventions of planners' tools, and the rules of the road in tables.

use std::fs;

use byway_io::read::{Profile, ReadOptions, read_network, read_trips};
use byway_model::{NetworkData, Result};
use tempfile::TempDir;

use super::{assert_all_refused, assert_read, summary, with};
use crate::reading::{label, links, numbers, read, read_with, weighted};

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    folder
}

fn with_turns(links: &str, turns: &str, options: ReadOptions) -> Result<NetworkData> {
    let folder = folder(&[("turns.csv", turns)]);
    read_with(links, &ReadOptions { turns: Some(folder.path().join("turns.csv")), ..options })
}

/// Each rule as the ids of its links, with `-` before one that is travelled backward, and its cost.
fn turns(network: &NetworkData) -> Vec<String> {
    let describe = |turn: &byway_model::Turn| {
        let step = |step: &byway_model::Step| {
            format!("{}{} ", if step.backward { "-" } else { "" }, network.links.ids.get(step.link))
        };
        String::from_iter(turn.steps.iter().map(step))
            + &turn.cost.map_or("no".into(), |cost| cost.to_string())
    };
    network.rules.turns.iter().map(describe).collect()
}

#[test]
fn other_columns_are_kept_as_numbers_where_all_are() {
    let network = read("from;to;km;Lanes;code;name;grade\na;b;1;2;007;1;1,5\nb;c;2;NA;8;2;-2\n");
    assert_eq!([numbers(&network, "lanes"), numbers(&network, "grade")], ["2 none", "1.5 -2"]);
    assert_eq!([label(&network, "code"), label(&network, "name")], [["007", "8"], ["1", "2"]]);
    assert_eq!(network.links.attributes.len(), 4);
    assert!(read("1 2 3\n").links.attributes.is_empty());
    assert!(!read("from,to,way\na,b,north\n").metadata.openstreetmap);
}

#[test]
fn each_direction_has_its_own_cost() {
    let table =
        "source,target,cost,reverse_cost,km\n1,2,1,-1,7\n2,3,2,2.5,7\n3,4,-1,4,7\n4,5,-1,-1,7\n";
    assert_read(&[
        (table, "1 > 2 1; 2 - 3 2; 4 > 3 4; 4 > 5 inf"),
        (
            "a_node,b_node,direction,time_ab,time_ba\n1,2,1,3,\n2,3,-1,,4\n3,4,0,5,6\n",
            "1 > 2 3; 3 > 2 4; 3 - 4 5",
        ),
        ("from,to,direction\na,b,north\n", "a - b 1"),
        ("u,v,key,from,to,oneway\n1,2,0,2,1,True\n2,3,0,2,3,False\n", "2 > 1 1; 2 - 3 1"),
        ("u,v,key,oneway\n1,2,0,False\n2,1,0,False\n", "1 > 2 1; 2 > 1 1"),
    ]);
    assert_eq!(read(table).links.reverse_costs.as_ref().unwrap().get(1), "2.5".parse().ok());
    assert_eq!(summary(table, &weighted("km")), "1 > 2 7; 2 - 3 7; 4 > 3 7; 4 > 5 inf");
    let twins = "from,to,oneway\na,b,no\nb,a,no\n";
    assert_all_refused(&[
        (twins, "--directed"),
        ("from,to,cost,reverse_cost\na,b,1,\n", "way back"),
    ]);
    assert_eq!(summary(twins, &with(|o| o.direction = Some("oneway".into()))), "a - b 1; b - a 1");
}

#[test]
fn directed_keeps_the_way_back_where_the_file_declares_one() {
    let directed = with(|o| o.directed = Some(true));
    for text in [
        "%%MatrixMarket matrix coordinate integer symmetric\n2 2 1\n1 2 1\n",
        "graph [ edge [ source 1 target 2 ] ]",
        "p edge 2 1\ne 1 2\n",
        "source,target,cost,reverse_cost\n1,2,1,1\n",
    ] {
        assert_eq!(links(&read_with(text, &directed).unwrap()), ["1: 1 > 2 1", "2: 2 > 1 1"]);
    }
    let saved = "link,from,to,cost,directed,turns\nx,a,b,1,false,at a to y banned\ny,a,c,1,true,\n";
    assert_eq!(turns(&read(saved)), ["-x y no"]);
    assert_eq!(turns(&read_with(saved, &directed).unwrap()), ["x:back y no"]);
    assert!(read_with(saved, &with(|o| o.no_turns = true)).unwrap().rules.turns.is_empty());
}

#[test]
fn time_is_length_over_speed() {
    let timed = |text, speed: &str| read_with(text, &with(|o| o.speed = Some(speed.into())));
    for (text, speed, seconds) in [
        ("from,to,km,limit\na,b,1,36\n", "limit", "100"),
        ("from,to,length_ft,speed_mph,minutes\na,b,5280,30,9\n", "speed_mph", "120"),
        ("from,to,miles,maxspeed\na,b,1,30 mph\n", "maxspeed", "120"),
        ("from,to,miles,limit\na,b,1,30\n", "limit mph", "120"),
        ("a b 1000\n", "36", "100"),
        ("p sp 2 1\na 1 2 1609.344\n", "60mph", "60"),
    ] {
        let network = timed(text, speed).unwrap();
        assert_eq!(network.links.costs.get(0), seconds.parse().ok(), "{text}");
        assert_eq!(network.metadata.unit.as_deref(), Some("second"));
    }
    for (text, cause) in [
        ("from,to,km,v\na,b,1,0\n", "link 1 has no speed"),
        ("from,to,minutes,v\na,b,1,5\n", "--speed needs lengths"),
    ] {
        assert!(timed(text, "v").unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_node_without_coordinates_is_named_when_lengths_need_them() {
    let folder = folder(&[("nodes.csv", "id,x,y\na,1000,0\nb,1003,4\n")]);
    let options =
        ReadOptions { nodes: Some(folder.path().join("nodes.csv")), ..weighted("length") };
    assert_eq!(summary("from,to\na,b\n", &options), "a - b 5");
    let error = read_with("from,to\na,b\nb,c\n", &options).unwrap_err();
    assert!(error.to_string().contains("node `c` has no usable coordinates"), "{error}");
}

#[test]
fn a_turn_table_bans_and_prices_turns() {
    let roads = "id,from,to\nx,a,b\ny,c,b\nz,b,d\n";
    let table = "from_link,to_link,via,cost\nx,y,,\nz,x,b,2.5\nx,x,b,inf\ny,z,,0\n";
    let network = with_turns(roads, table, ReadOptions::default()).unwrap();
    assert_eq!(turns(&network), ["x -x no", "x -y no", "-z -x 2.5"]);
    for (row, cause) in
        [("x,y,a,", "do not meet"), ("x,w,,", "no link `w`"), ("x,y,,-1", "negative")]
    {
        let error =
            with_turns(roads, &format!("{table}{row}"), ReadOptions::default()).unwrap_err();
        assert!(
            error.to_string().contains("line 6") && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn a_gmns_folder_is_read_whole() {
    let folder = folder(&[
        (
            "link.csv",
            "link_id,from_node_id,to_node_id,length,free_speed,allowed_uses\n\
             1,9,1,1,30,\n2,1,2,1,60,\"auto,bike\"\n3,1,3,1,60,auto\n4,1,8,1,,walk\n5,2,8,1,60,\n",
        ),
        ("node.csv", "node_id,zone_id\n1,\n2,\n3,\n8,2\n9,1\n"),
        ("config.csv", "dataset_name,long_length,speed\nTown,mile,mph\n"),
        ("movement.csv", "mvmt_id,node_id,ib_link_id,ob_link_id,penalty\n1,1,1,2,9\n2,1,1,2,5\n"),
        ("demand.csv", "o_zone_id,d_zone_id,volume\n1,2,100\n"),
    ]);
    let (path, plain) = (folder.path().join("link.csv"), ReadOptions::default());
    let network = read_network(&path, &plain).unwrap();
    assert_eq!(
        links(&network)[..4],
        ["1: 9 > 1 120", "2: 1 > 2 60", "3: 1 > 3 60", "4: 1 > 8 inf"]
    );
    assert_eq!(turns(&network), ["1 2 5", "1 3 no", "1 4 no"]);
    assert_eq!(Vec::from_iter(network.roles.no_through.ones()), [3, 4]);
    let trips = read_trips(&folder.path().join("demand.csv"), &network, &plain).unwrap();
    assert_eq!((trips.origins, trips.destinations), (vec![4], vec![3]));

    let walk = ReadOptions { profile: Some(Profile::Foot), ..weighted("length") };
    let network = read_network(&path, &walk).unwrap();
    assert_eq!(links(&network)[1..4], ["2: 1 > 2 inf", "3: 1 > 3 inf", "4: 1 > 8 1"]);
    assert_eq!(turns(&network), ["1 3 no", "1 4 no"]);
}

#[test]
fn tntp_keeps_its_columns_and_obeys_its_factors() {
    let text = "<NUMBER OF NODES> 2\n<NUMBER OF LINKS> 1\n<TOLL FACTOR> 0.1\n<DISTANCE FACTOR> 0.25\n\
        ~\tTail\tHead\tCapacity (veh/h)\tLength (ft)\tFFT\tB\tPower\tSpeed\tToll\tType\t;\n1 2 900 4 5 0.15 4 0 200 1 ;\n";
    let network = read(text);
    let kept = ["capacity", "length", "b", "power", "toll", "link_type", "fixed_cost"];
    assert_eq!(
        kept.map(|name| numbers(&network, name)),
        ["900", "4", "0.15", "4", "200", "1", "21"]
    );
    assert_eq!(links(&network), ["1: 1 > 2 26"]);
    assert_eq!(summary(text, &weighted("free_flow_time")), "1 > 2 5");
}

#[test]
fn what_would_be_lost_is_told() {
    for (text, words) in [
        ("from,to\nQuay,Mill\nＭILL,Weir\n", "`Mill` and `ＭILL`"),
        ("s,a,1e-20\na,t,1e15\n", "rounded"),
        ("link_id,from,to\n7,a,b\n7,b,c\n", "`link_id`"),
    ] {
        assert!(read(text).metadata.notes[0].for_command().contains(words), "{text}");
    }
}

#[test]
fn directions_in_letters_or_words_are_obeyed_and_others_get_a_note() {
    assert_read(&[
        ("from,to,oneway\na,b,F\nb,c,T\nc,d,B\n", "a > b 1; c > b 1; c - d 1"),
        ("from,to,oneway,fclass\na,b,F,road\nb,c,T,road\n", "a > b 1; c > b 1"),
        ("from,to,DIR_TRAVEL\na,b,T\nb,c,B\n", "b > a 1; b - c 1"),
        ("from,to,direction\na,b,Forward\nb,c,backward\nc,d,both\n", "a > b 1; c > b 1; c - d 1"),
    ]);
    assert_all_refused(&[("from,to,oneway\na,b,F\nb,c,T\n", "neither true nor false")]);
    let notes = read("from,to,km,direction\na,b,1,1\nb,c,1,2\n").metadata.notes;
    assert!(notes[0].for_command().starts_with("`direction` holds other values"));
}

#[test]
fn what_describes_a_street_is_no_end() {
    assert_all_refused(&[
        ("street,kph\nHigh,30\nLow,50\n", "--source-column"),
        ("street,surface,km\nHigh,paved,3\nLow,gravel,5\n", "--source-column"),
        ("name,speed,oneway,geometry\n", "could name the columns"),
    ]);
}
