//! What the fuzz targets share: the options to try, and what must hold of any result.

use std::{fs, path::Path, sync::LazyLock};

use byway_io::read::{InputFormat, Profile, ReadOptions, read_network_from};
use byway_model::{Attribute, NetworkData};
use tempfile::NamedTempFile;

/// A few declared nodes must not pass for a lack of memory.
const MOST_NODES: u64 = 100_000;

/// The network that trips, scenarios and node files refer to.
pub const TOWN: &[u8] =
    b"id,from,to,cost,WKT\nx,1,2,1,\"LINESTRING (9 47, 9.1 47)\"\ny,2,3,1,\nz,3,a,1,\n";

/// [`TOWN`], once read.
pub static NETWORK: LazyLock<NetworkData> = LazyLock::new(|| {
    read_network_from(TOWN, "town", &ReadOptions::default()).expect("a sound table")
});

/// Reads `bytes` as `format`, or as whatever they look like.
pub fn network(bytes: &[u8], format: Option<InputFormat>) {
    check(bytes, &ReadOptions { format, ..options(bytes) });
}

/// Reads a network, which may be refused but not be inconsistent.
pub fn check(bytes: &[u8], options: &ReadOptions) {
    read_network_from(bytes, "input", options).iter().for_each(check_links);
}

/// Calls `read` on a file that holds `bytes`.
pub fn with_file<T>(bytes: &[u8], read: impl FnOnce(&Path, ReadOptions) -> T) -> T {
    let file = NamedTempFile::new().expect("a temporary file");
    fs::write(&file, bytes).expect("room for a temporary file");
    read(file.path(), options(bytes))
}

/// The length picks the options, so that every byte of an input is the file's own.
fn options(bytes: &[u8]) -> ReadOptions {
    let mut options = ReadOptions { max_nodes: Some(MOST_NODES), ..ReadOptions::default() };
    match bytes.len() % 16 {
        0 => options.weight = Some("length".into()),
        1 => options.hops = true,
        2 => options.directed = Some(true),
        3 => options.header = Some(false),
        4 => options.decimal = Some(','),
        5 => options.profile = Some(Profile::Bike),
        6 => options.source_column = Some("2".into()),
        7 => options.join_crossings = true,
        8 => options.speed = Some("30".into()),
        _ => {}
    }
    options
}

/// What must hold of any network.
pub fn check_links(NetworkData { nodes, links, roles, rules, .. }: &NetworkData) {
    let mut ends = links.ends.tails.iter().chain(&links.ends.heads).chain(&roles.zones);
    assert!(ends.all(|&node| (node as usize) < nodes.ids.len()));
    assert_eq!(nodes.ids.len(), links.ends.vertex_count);
    for len in [nodes.positions.len(), nodes.names.len()] {
        assert!(len == 0 || len == nodes.ids.len());
    }
    assert_eq!([links.ends.len(), links.costs.len()], [links.len(); 2]);
    assert!(links.shapes.is_empty() || links.shapes.len() == links.len());
    for Attribute { values, .. } in &links.attributes {
        assert_eq!(values.len(), links.len());
    }
    let mut steps = rules.turns.iter().flat_map(|turn| &turn.steps);
    assert!(steps.all(|step| !step.backward || links.ends.two_way.contains(step.link as usize)));
    for ids in [&nodes.ids, &links.ids] {
        for index in (0..ids.len() as u32).take(100) {
            assert_eq!(ids.find(&ids.get(index).to_string()), Some(index));
        }
    }
}
