//! Compression, encodings, and the formats that are refused.

use std::io::Read;

use byway_io::read::{ReadOptions, read_network_from};

use super::{summary, with};
use crate::reading::assert_refused;

#[test]
fn compressed_files_may_be_joined_but_not_cut() {
    type Packer = fn(&'static [u8]) -> Box<dyn Read>;
    let packers: [(&str, Packer); 4] = [
        ("gzip", |text| Box::new(flate2::read::GzEncoder::new(text, Default::default()))),
        ("bzip2", |text| Box::new(bzip2::read::BzEncoder::new(text, Default::default()))),
        ("xz", |text| Box::new(liblzma::read::XzEncoder::new(text, 1))),
        ("zstd", |text| Box::new(zstd::stream::read::Encoder::new(text, 1).unwrap())),
    ];
    for (name, pack) in packers {
        let mut bytes = Vec::new();
        pack(b"a b 1\n").chain(pack(b"b c 2\n")).read_to_end(&mut bytes).unwrap();
        assert_eq!(summary(&bytes, &ReadOptions::default()), "a - b 1; b - c 2");
        assert_refused(&bytes[..bytes.len() - 3], &format!("the {name} data is cut short"));
    }
}

#[test]
fn an_encoding_comes_from_the_mark_or_the_option() {
    let text = "Orléans,Nîmes,4\n";
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    let little: Vec<u8> = units().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = units().flat_map(u16::to_be_bytes).collect();
    let western: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    let named = |name: &str| with(|o| o.encoding = Some(name.into()));
    for bytes in [&little, &big, &western] {
        assert_eq!(summary(bytes, &named("latin-1")), "Orléans - Nîmes 4");
    }
    assert_eq!(summary(&big, &ReadOptions::default()), "Orléans - Nîmes 4");
    assert_refused(&western, "line 1: the text is not UTF-8: name its encoding with --encoding");
    assert_refused(&little[2..], "--encoding utf-16le");
    assert!(read_network_from(&western[..], "net", &named("cp949")).is_err());
}

#[test]
fn other_formats_are_refused_by_name() {
    assert_refused(b"PK\x03\x04....roads.csv", "zip");
    assert_refused("*Vertices 2\n1 \"a\"\n2 \"b\"\n", "Pajek");
    assert_refused("digraph {\na -> b\n}\n", "Graphviz");
    assert_refused("<?xml version=\"1.0\"?><!-- <osm> --><gexf/>", "GEXF");
    assert_refused("<!DOCTYPE html><html></html>", "web page");
    let ring =
        read_network_from(&b"3 3\n2 3\n1 3\n1 2\n"[..], "ring.GRAPH", &ReadOptions::default());
    assert!(ring.unwrap_err().to_string().contains("METIS"));
}
