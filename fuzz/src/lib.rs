//! What the fuzz targets share: the options to try, and what must hold of any result.

use std::{fs, path::Path, sync::LazyLock};

use byway_io::{
    model::{Atlas, Input, Inventory},
    read::{InputFormat, Profile, ReadOptions, read_network_from},
};
use tempfile::NamedTempFile;

/// A few declared nodes must not pass for a lack of memory.
const MOST_NODES: u64 = 100_000;

/// The network that trips, scenarios and node files refer to.
pub const TOWN: &[u8] = b"id,from,to,cost\nx,1,2,1\ny,2,3,1\nz,3,a,1\n";

/// The ids of [`TOWN`].
pub static ATLAS: LazyLock<Atlas> =
    LazyLock::new(|| match read_network_from(TOWN, "town", &ReadOptions::default()) {
        Ok(Input::Links(network)) => network.atlas,
        _ => unreachable!("the town is a list of links"),
    });

/// Reads `bytes` as `format`, or as whatever they look like.
pub fn network(bytes: &[u8], format: Option<InputFormat>) {
    check(bytes, &ReadOptions { format, ..options(bytes) });
}

/// Reads a network, which may be refused but not be inconsistent.
pub fn check(bytes: &[u8], options: &ReadOptions) {
    match read_network_from(bytes, "input", options) {
        Ok(Input::Links(network)) => check_links(&network),
        Ok(Input::Grid(grid)) => assert_eq!(grid.open.len(), grid.width * grid.height),
        Err(_) => {}
    }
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
        _ => {}
    }
    options
}

fn check_links(Inventory { links, costs, zones, atlas, .. }: &Inventory) {
    let mut nodes = links.tails.iter().chain(&links.heads).chain(zones);
    assert!(nodes.all(|&node| (node as usize) < links.node_count));
    assert_eq!(atlas.nodes.len(), links.node_count);
    for len in [atlas.positions.len(), atlas.node_names.len()] {
        assert!(len == 0 || len == links.node_count);
    }
    assert_eq!([links.heads.len(), costs.len(), atlas.links.len()], [links.len(); 3]);
    assert!(atlas.shapes.is_empty() || atlas.shapes.len() == links.len());
    assert!(atlas.link_labels.iter().all(|(_, values)| values.len() == links.len()));
    for ids in [&atlas.nodes, &atlas.links] {
        for index in (0..ids.len() as u32).take(100) {
            assert_eq!(ids.find(&ids.get(index).to_string()), Some(index));
        }
    }
}
