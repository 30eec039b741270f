//! What the tests of all readers share.

use byway_io::{
    Result,
    model::{Input, Inventory},
    read::{ReadOptions, read_network_from},
};

pub(crate) fn links_in(input: Input) -> Inventory {
    let Input::Links(network) = input else { panic!("a grid") };
    *network
}

pub(crate) fn read_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Inventory> {
    read_network_from(bytes.as_ref(), "net", options).map(links_in)
}

pub(crate) fn read(bytes: impl AsRef<[u8]>) -> Inventory {
    read_with(bytes, &ReadOptions::default()).unwrap()
}

pub(crate) fn weighted(weight: &str) -> ReadOptions {
    ReadOptions { weight: Some(weight.into()), ..ReadOptions::default() }
}

#[track_caller]
pub(crate) fn assert_refused(bytes: impl AsRef<[u8]>, cause: &str) {
    let message = read_with(bytes, &ReadOptions::default()).unwrap_err().to_string();
    assert!(message.starts_with("net") && message.contains(cause), "{message}");
}

/// No start of `whole` from `first` bytes upward may pass for a network.
#[track_caller]
pub(crate) fn assert_every_cut_is_refused(whole: &str, first: usize) {
    let whole = whole.trim_end().as_bytes();
    read(whole);
    (first..whole.len()).for_each(|len| assert_refused(&whole[..len], "cut short"));
}

/// Each link as `id: from > to cost`, with `-` for a two-way one.
pub(crate) fn links(Inventory { links, costs, atlas, .. }: &Inventory) -> Vec<String> {
    let describe = |link: usize| {
        let [from, to] = [links.tails[link], links.heads[link]].map(|node| atlas.nodes.get(node));
        let arrow = if links.two_way[link] { '-' } else { '>' };
        let cost = costs.get(link).map_or("inf".into(), |cost| cost.to_string());
        format!("{}: {from} {arrow} {to} {cost}", atlas.links.get(link as u32))
    };
    (0..links.len()).map(describe).collect()
}

pub(crate) fn label<'a>(network: &'a Inventory, name: &str) -> Vec<&'a str> {
    let (_, values) = network.atlas.link_labels.iter().find(|label| label.0 == name).unwrap();
    (0..values.len()).map(|link| values.get(link)).collect()
}
