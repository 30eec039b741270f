//! The formats, and how to tell them apart.

use InputFormat::*;
use byway_model::{Error, Result, error};
use memchr::memmem;

const WORKBOOK_PARTS: [&str; 4] = ["[Content_Types]", "_rels/", "docProps/", "xl/work"];

/// A kind of network file.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum InputFormat {
    /// An edge table, in which no line is a count line.
    Table,
    /// An edge table below a line `N M`.
    Counted,
    /// A `.gr` file: DIMACS, with or without its `p` line, or PACE.
    Dimacs,
    /// A TNTP network.
    Tntp,
    /// A Matrix Market coordinate matrix.
    #[strum(serialize = "mtx")]
    MatrixMarket,
    /// A Moving AI grid.
    #[strum(serialize = "map")]
    MovingAi,
    /// An edge table in Parquet.
    Parquet,
    /// GraphML.
    GraphMl,
    /// GML, the Graph Modelling Language.
    Gml,
    /// GeoJSON lines.
    GeoJson,
    /// A layer of a GeoPackage.
    #[strum(serialize = "gpkg")]
    GeoPackage,
    /// A shapefile, or a zip archive that holds one.
    #[strum(serialize = "shp")]
    Shapefile,
    /// An edge table in an Excel workbook.
    #[strum(serialize = "xlsx")]
    Workbook,
    /// A table that is a square matrix of costs.
    Matrix,
    /// OpenStreetMap XML.
    Osm,
    /// OpenStreetMap PBF.
    Pbf,
}

impl InputFormat {
    pub(super) fn is_binary(self) -> bool {
        matches!(self, Parquet | Pbf | GeoPackage | Shapefile | Workbook)
    }

    /// Whether it holds named columns, whatever they are called.
    pub(super) fn is_layer_or_table(self) -> bool {
        matches!(self, Parquet | GeoJson | GeoPackage | Shapefile)
    }

    /// The binary format that starts with `head`, if any does.
    pub(super) fn of_bytes(head: &[u8]) -> Result<Option<Self>> {
        let unread = match head {
            [b'P', b'A', b'R', b'1', 0x15, ..] => return Ok(Some(Parquet)),
            [0, 0, _, _, 0x0a, 9, rest @ ..] if rest.starts_with(b"OSMHeader") => {
                return Ok(Some(Pbf));
            }
            [b'P', b'K', 3, 4, ..] if contains(head, "opendocument.") => {
                "an OpenDocument file; save it as .xlsx or CSV"
            }
            [b'P', b'K', 3, 4, ..] if WORKBOOK_PARTS.iter().any(|part| contains(head, part)) => {
                return Ok(Some(Workbook));
            }
            [0xd0, 0xcf, 0x11, 0xe0, ..] => return Ok(Some(Workbook)),
            [b'P', b'K', 3 | 5, 4 | 6, ..] | [0, 0, 0x27, 0x0a, ..] => return Ok(Some(Shapefile)),
            [b'7', b'z', 0xbc, 0xaf, ..] | [b'R', b'a', b'r', b'!', 0x1a, ..] => {
                "a 7z or RAR archive; unpack it first"
            }
            [0x04, 0x22, 0x4d, 0x18, ..] => "LZ4 data; unpack it first",
            [0x1f, 0x8b, ..] => "compressed twice; unpack it once",
            [0x89, b'H', b'D', b'F', ..] => "HDF5 or OMX; export it as CSV",
            [0x93, b'N', b'U', b'M', ..] => "a NumPy array; export it as CSV",
            [0x80, 2..=5, ..] => "a Python pickle; export it as CSV or GraphML",
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => "UTF-32 text; save it as UTF-8",
            _ if head.starts_with(b"SQLite format 3") => return Ok(Some(GeoPackage)),
            _ if head.starts_with(b"ARROW1\0") => "an Arrow or Feather file; export it as Parquet",
            _ if head.starts_with(b"%PDF-") => "a PDF document",
            _ if head.get(257..262) == Some(b"ustar") && head.contains(&0) => {
                "a tar archive; unpack it first"
            }
            _ => return Ok(None),
        };
        Err(refusal(unread))
    }

    /// The format of the text that starts with `head`, or `None` for a table of some kind.
    pub(super) fn of_text(head: &[u8], name: &str) -> Result<Option<Self>> {
        let text = String::from_utf8_lossy(head).to_ascii_lowercase();
        let text = text.trim_start();
        let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
        let first = lines().find(|line| !line.starts_with(['#', '%', '~'])).unwrap_or("");
        let words: Vec<&str> = first.split_whitespace().collect();
        let suffix = suffix(name);
        let unread = match (&words[..], suffix.as_str()) {
            _ if text.starts_with("%%matrixmarket") || text.starts_with("%matrixmarket") => {
                return Ok(Some(MatrixMarket));
            }
            _ if first.starts_with('<')
                && (text.contains("<number of ") || text.contains("<end of metadata>")) =>
            {
                return Ok(Some(Tntp));
            }
            _ if is_markup(first) => match root_element(text) {
                "graphml" => return Ok(Some(GraphMl)),
                "osm" => return Ok(Some(Osm)),
                "gexf" => "GEXF; export it as GraphML",
                "kml" | "gpx" | "featurecollection" => {
                    "KML, GPX or Geography Markup; export it as GeoJSON"
                }
                "html" => "a web page, as a failed download leaves",
                _ => "XML, but neither GraphML nor OpenStreetMap",
            },
            _ if is_json(text) => return Ok(Some(GeoJson)),
            (["type", "octile"], _) => return Ok(Some(MovingAi)),
            _ if is_gml(lines()) => return Ok(Some(Gml)),
            _ if is_dimacs(lines(), suffix == "gr") => return Ok(Some(Dimacs)),
            (["*vertices" | "*network", ..], _) => {
                "a Pajek network; export it as GraphML or an edge table"
            }
            (["digraph" | "graph" | "strict", ..], _)
                if first.contains('{') || ["dot", "gv"].contains(&suffix.as_str()) =>
            {
                "a Graphviz DOT file; export it as GraphML or an edge table"
            }
            (["version", _], "scen") => "a list of Moving AI queries; the network is the .map file",
            (["version", address], _) if address.contains("git-lfs") => {
                "a Git LFS pointer; fetch the file with `git lfs pull`"
            }
            (_, "graph" | "metis") => {
                return Err(error!(
                    "byway does not read this file, which is a METIS graph, by its name; \
     if it is an edge table, pass {}",
                    InputFormat.of("table")
                ));
            }
            (_, "adjlist") => "an adjacency list, by its name; export it as an edge table",
            (_, "mtx") => return Ok(Some(MatrixMarket)),
            (_, "gml") => return Ok(Some(Gml)),
            (_, "graphml") => return Ok(Some(GraphMl)),
            (_, "geojson") => return Ok(Some(GeoJson)),
            (_, "parquet") => return Ok(Some(Parquet)),
            (_, "dbf") => "the table of a shapefile; give the .shp file",
            (_, "pbf") => return Ok(Some(Pbf)),
            _ => return Ok(None),
        };
        Err(refusal(unread))
    }
}

fn refusal(what: &str) -> Error {
    Error::new(format!("byway does not read this file, which is {what}"))
}

fn contains(bytes: &[u8], text: &str) -> bool {
    memmem::find(bytes, text.as_bytes()).is_some()
}

/// The suffix in lower case, apart from that of any compression.
fn suffix(name: &str) -> String {
    let name = name.to_lowercase();
    let suffixes =
        name.split('.').skip(1).filter(|part| !["gz", "bz2", "xz", "zst"].contains(part));
    suffixes.last().unwrap_or("").into()
}

/// Whether `line` opens an XML document, rather than a table of ids such as `<a>`.
fn is_markup(line: &str) -> bool {
    let roots = ["<?xml", "<!", "<graphml", "<osm", "<gexf", "<kml", "<gpx", "<html"];
    roots.iter().any(|root| line.starts_with(root))
}

/// The name of the first element, without its namespace.
fn root_element(mut xml: &str) -> &str {
    while let Some((_, tag)) = xml.split_once('<') {
        if !tag.starts_with(['?', '!']) {
            let name = tag.split(|c: char| c.is_whitespace() || c == '>' || c == '/').next();
            return name.and_then(|name| name.rsplit(':').next()).unwrap_or("");
        }
        xml = if tag.starts_with("!--") {
            tag.split_once("-->").map_or("", |parts| parts.1)
        } else {
            tag
        };
    }
    ""
}

/// Whether `text` opens a JSON document, rather than a table of ids such as `{3F2504E0}`.
fn is_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !c.is_whitespace() && c != '\x1e');
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), Some('"' | '}') | None) | (Some('['), Some('{' | '[' | ']'))
    )
}

fn is_gml<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let preamble =
        |line: &&str| ["#", "creator", "version"].iter().any(|word| line.starts_with(word));
    let mut marks = lines.skip_while(preamble).flat_map(str::chars).filter(|c| !c.is_whitespace());
    "graph[".chars().all(|wanted| marks.next() == Some(wanted))
}

/// Whether the first line that is not a DIMACS comment is a problem line, or all are arcs.
fn is_dimacs<'a>(lines: impl Iterator<Item = &'a str>, named_so: bool) -> bool {
    let rows = lines.map(|line| line.split_whitespace().take(6).collect::<Vec<_>>());
    let rows: Vec<_> =
        rows.filter(|row| row[0] != "c" && !row[0].starts_with('#')).take(20).collect();
    let whole = |word: &str| word.parse::<u128>().is_ok();
    let is_arc =
        |row: &Vec<&str>| matches!(row[..], ["a", from, to, _] if whole(from) && whole(to));
    match rows.first().map(Vec::as_slice) {
        Some(["p", kind, nodes, links]) if !whole(kind) && whole(nodes) && whole(links) => true,
        Some(["p", "aux", "sp", "co", _]) => true,
        Some(["p" | "a", ..]) if named_so => true,
        Some(_) => rows.iter().all(is_arc),
        None => named_so,
    }
}
