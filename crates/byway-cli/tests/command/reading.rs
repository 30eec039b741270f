//! What `links` writes reads back, and the Graphalytics answers come out.

use std::{env, fs, path::Path};

use super::{ask, folder_with, run, run_in};

#[test]
fn written_links_read_back_unchanged() {
    let awkward = "id,from,to,km,oneway,name\n\"#1\",=A1,007,inf,no,\"a,\"\"b\"\"\nc\"\n\"%2\",007,=A1,1e-9,yes,\x1b[2J\n+3,7,#x,-2,yes,'tis\n";
    let zoned = "<NUMBER OF ZONES> 1\n<NUMBER OF NODES> 3\n<FIRST THRU NODE> 2\n<NUMBER OF LINKS> 3\n1 2 9 9 1 ;\n2 1 9 9 1 ;\n3 1 9 9 0.5 ;\n";
    let passable = zoned.replace("ZONES> 1", "ZONES> 2").replace("NODE> 2", "NODE> 1");
    let folder = folder_with(&[
        ("awkward.csv", awkward),
        ("zoned.tntp", zoned),
        ("passable.tntp", &passable),
    ]);
    let copies: &[&str] = if cfg!(feature = "parquet") {
        &["copy.csv", "copy.gpkg", "copy.parquet"]
    } else {
        &["copy.csv"]
    };
    for original in ["awkward.csv", "zoned.tntp", "passable.tntp"] {
        let links = |arguments: &str| {
            let outcome = run_in(&folder, &format!("links {arguments}"), "");
            assert_eq!(outcome.code, 0, "{}", outcome.err);
            outcome.out
        };
        for copy in copies {
            links(&format!("{original} -o {copy}"));
            assert_eq!(
                links(&format!("{copy} --format json")),
                links(&format!("{original} --format json"))
            );
            let scan = |file| run_in(&folder, &format!("scan {file} --format json"), "").out;
            assert_eq!(scan(*copy), scan(original));
        }
    }
}

#[test]
fn written_links_keep_their_rules_zones_and_columns() {
    let saved = "link,from,to,cost,directed,reverse_cost,from_is_zone,to_is_zone,from_barrier,to_barrier,\
        from_zone_id,to_zone_id,destination_only,turns,lanes,link_turns,link_id,WKT\n\
        a,1,Old Mill,2,false,3,true,false,false,true,N,,true,\"at \"\"Old Mill\"\" to b at 3 to b banned; \
        at 1 to a costs 0.5\",2,left,7,\"LINESTRING (9 47, 9.1 47)\"\n\
        b,3,Old Mill,4,false,4,false,false,false,true,,,false,,,,7,\"LINESTRING (9.2 47, 9.1 47)\"\n";
    let folder = folder_with(&[("saved.csv", saved)]);
    for copy in ["copy.csv", "copy.geojson", "copy.gpkg", "copy.parquet"] {
        assert_eq!(run_in(&folder, &format!("links saved.csv -o {copy}"), "").code, 0);
        assert_eq!(run_in(&folder, &format!("links {copy} --format csv"), "").out, saved, "{copy}");
    }
    let info = run_in(&folder, "info saved.csv", "").out;
    assert!(info.contains("turn_rules: 2\nbarriers: 1\ndestination_only_links: 1\n"), "{info}");
}

#[test]
#[ignore = "needs BYWAY_DATA"]
fn graphalytics_answers_come_out() {
    let folder = Path::new(&env::var_os("BYWAY_DATA").unwrap()).join("graphalytics");
    let text = |name| fs::read_to_string(folder.join(name)).unwrap();
    let from_adjacency = |lists: String| -> String {
        let lists = lists.lines().filter_map(|line| line.split_once(' '));
        lists
            .flat_map(|(node, others)| {
                others.split_whitespace().map(move |other| format!("{node} {other}\n"))
            })
            .collect()
    };
    let (directed, undirected) =
        (text("example/example-directed.e"), text("example/example-undirected.e"));
    let cases = [
        (from_adjacency(text("bfs/dir-input")), "--directed --from 1", "bfs/dir-output"),
        (from_adjacency(text("bfs/undir-input")), "--undirected --from 1", "bfs/undir-output"),
        (text("sssp/dir-input.e"), "--directed --from 1", "sssp/dir-output"),
        (text("sssp/undir-input.e"), "--from 1", "sssp/undir-output"),
        (directed.clone(), "--directed --hops --from 1", "example/example-directed-BFS"),
        (directed, "--directed --from 1", "example/example-directed-SSSP"),
        (undirected.clone(), "--hops --from 2", "example/example-undirected-BFS"),
        (undirected, "--from 2", "example/example-undirected-SSSP"),
    ];
    for (links, options, answers) in cases {
        let answer = ask(&format!("distances - {options}"), &links);
        let (nodes, costs) = (answer.column("node"), answer.column("cost"));
        for line in text(answers).lines() {
            let (node, expected) = line.split_once(' ').unwrap();
            let expected = expected.parse::<f64>().ok().filter(|&cost| cost < 1e18);
            let row = nodes.split(' ').zip(costs.split(' ')).find(|row| row.0 == node);
            let rounded = |cost: f64| (cost * 1e9).round();
            assert_eq!(
                row.and_then(|row| row.1.parse().ok()).map(rounded),
                expected.map(rounded),
                "{answers}: {node}"
            );
        }
    }
}

#[test]
fn a_scan_says_what_it_took_for_the_trips() {
    for (trips, said) in [
        ("origin,destination,hour,people\nMill,Farm,8,3\n", "the trips are in column `people`\n"),
        ("trip_id,origin,destination\n7,Mill,Farm\n", "each row is one trip\n"),
    ] {
        assert!(run("scan roads.csv --demand -", trips).err.contains(said), "{trips}");
    }
}
