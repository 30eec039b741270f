//! The options that say which network, and how to read it.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use byway::states::DEFAULT_MAX_STATES;
use byway::{InputFormat, Move, Moves, NumberLine, Profile, ReadOptions, Snap, SnapOptions};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{ArgAction, Args};
use strum::VariantNames;

#[derive(Args)]
pub(crate) struct Input {
    /// The network's file, or - for standard input
    #[arg(required_unless_present = "range")]
    pub(crate) network: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) closures: Closed,
    #[command(flatten)]
    pub(crate) snapping: Snapping,
    #[command(flatten)]
    pub(crate) reading: Reading,
    #[command(flatten)]
    line: Line,
}

#[derive(Args)]
#[command(next_help_heading = "Closures")]
pub(crate) struct Closed {
    /// Close this link. Repeat it, or give @FILE with an id on each line
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub(crate) without_link: Vec<String>,
    /// Close this node. Repeat it, or give @FILE with an id on each line
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    pub(crate) without_node: Vec<String>,
    /// Close every link that touches the polygons in this file
    #[arg(long, value_name = "FILE")]
    pub(crate) without_area: Vec<PathBuf>,
    /// Let routes start or end at these nodes, but never pass them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    pub(crate) no_through: Vec<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Points")]
pub(crate) struct Snapping {
    /// What a point joins: the nearest link, or the nearest node
    #[arg(long, value_name = "WHAT", default_value = "links")]
    #[arg(value_parser = PossibleValuesParser::new(["links", "nodes"]).try_map(|what| what.parse::<Snap>()))]
    snap: Snap,
    /// The farthest that a point may be from it
    #[arg(long, value_name = "METRES", default_value_t = SnapOptions::default().max_snap)]
    max_snap: f64,
}

impl Snapping {
    pub(crate) fn options(&self) -> SnapOptions {
        SnapOptions { snap: self.snap, max_snap: self.max_snap, ..SnapOptions::default() }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct Reading {
    /// The column of costs, by name or by number from 1; for OpenStreetMap, time or length
    #[arg(long, value_name = "COLUMN", conflicts_with = "range")]
    weight: Option<String>,
    /// Let every link cost 1
    #[arg(long, conflicts_with_all = ["weight", "range"])]
    hops: bool,
    /// Make the cost seconds: length over this column or number, in km/h unless it says mph
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["hops", "range"])]
    speed: Option<String>,
    /// The unit of the costs, or with --speed of the lengths, where the file does not tell
    #[arg(long, value_name = "NAME", conflicts_with_all = ["hops", "range"])]
    unit: Option<String>,
    /// The column that says which way each link runs
    #[arg(long, value_name = "COLUMN", conflicts_with_all = ["directed", "undirected", "range"])]
    direction: Option<String>,
    /// Read every link as one-way
    #[arg(long)]
    directed: bool,
    /// Read every link as two-way
    #[arg(long, conflicts_with_all = ["directed", "range"])]
    undirected: bool,
    /// A file of node coordinates and names
    #[arg(long, value_name = "FILE", conflicts_with = "range")]
    pub(crate) nodes: Option<PathBuf>,
    /// A table of turns that are banned or have a cost
    #[arg(long, value_name = "FILE", conflicts_with = "range")]
    pub(crate) turns: Option<PathBuf>,
    /// Ignore every turn rule
    #[arg(long)]
    no_turns: bool,
    /// Join a line's loose end to a line this near [default: 0.1]
    #[arg(long, value_name = "METRES", conflicts_with = "range")]
    join_within: Option<f64>,
    /// Join lines also where they cross on one level
    #[arg(long, conflicts_with = "range")]
    join_crossings: bool,
    /// The layer to read, in a GeoPackage or a zip archive that has several
    #[arg(long, value_name = "NAME")]
    layer: Option<String>,
    /// The sheet to read, in a workbook that has several
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// The coordinate system: an EPSG code, WKT or plane
    #[arg(long, value_name = "EPSG", conflicts_with = "range")]
    crs: Option<String>,
    /// The column in which links start
    #[arg(long, value_name = "COLUMN")]
    source_column: Option<String>,
    /// The column in which links end
    #[arg(long, value_name = "COLUMN")]
    target_column: Option<String>,
    /// Take the first row as the names of the columns
    #[arg(long)]
    header: bool,
    /// Take the first row as a link
    #[arg(long, conflicts_with = "header")]
    no_header: bool,
    /// The file's format, where its content and name do not tell
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(InputFormat::VARIANTS).try_map(|name| name.parse::<InputFormat>()))]
    input_format: Option<InputFormat>,
    /// The encoding of text that is not UTF-8, such as windows-1252 or cp949
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// What separates columns: one character, tab or space
    #[arg(long, value_name = "CHAR")]
    delimiter: Option<String>,
    /// The decimal mark
    #[arg(long, value_name = "MARK")]
    #[arg(value_parser = PossibleValuesParser::new([".", ","]).try_map(|mark| mark.parse::<char>()))]
    decimal: Option<char>,
    /// The characters that start a comment line; empty for none
    #[arg(long, value_name = "CHARS")]
    comment: Option<String>,
    /// Who travels on an OpenStreetMap or GMNS network [default: car]
    #[arg(long, value_parser = PossibleValuesParser::new(Profile::VARIANTS).try_map(|name| name.parse::<Profile>()))]
    profile: Option<Profile>,
    /// The neighbours that a step on a grid can reach
    #[arg(long, value_parser = ["4", "8"], default_value = "8", conflicts_with = "range")]
    moves: String,
    /// The most nodes that a file may declare or hold
    #[arg(long, value_name = "N")]
    max_nodes: Option<u64>,
}

#[derive(Args)]
#[command(next_help_heading = "A number line in place of a file")]
struct Line {
    /// The integers that are nodes, including both ends
    #[arg(long, value_name = "LOW..HIGH", value_parser = range, allow_hyphen_values = true)]
    #[arg(conflicts_with = "network", requires = "steps")]
    range: Option<RangeInclusive<i64>>,
    /// A move, as an expression in x with an optional cost, such as x+1 or '2*x:0'. Repeat it
    #[arg(long = "move", value_name = "MOVE", action = ArgAction::Append, allow_hyphen_values = true)]
    #[arg(requires = "range", conflicts_with = "network")]
    steps: Vec<Move>,
    /// The most numbers to explore
    #[arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STATES)]
    max_states: usize,
}

impl Input {
    pub(crate) fn line(&self) -> Option<NumberLine> {
        let Line { range, steps, max_states } = &self.line;
        Some(NumberLine::new(range.clone()?, steps.iter().cloned()).max_states(*max_states))
    }
}

impl Reading {
    pub(crate) fn options(&self) -> ReadOptions {
        let choice = |yes: bool, no: bool| (yes || no).then_some(yes);
        ReadOptions {
            weight: self.weight.clone(),
            hops: self.hops,
            directed: choice(self.directed, self.undirected),
            direction: self.direction.clone(),
            speed: self.speed.clone(),
            unit: self.unit.clone(),
            join_within: self.join_within,
            join_crossings: self.join_crossings,
            layer: self.layer.clone(),
            sheet: self.sheet.clone(),
            crs: self.crs.clone(),
            source_column: self.source_column.clone(),
            target_column: self.target_column.clone(),
            header: choice(self.header, self.no_header),
            format: self.input_format,
            encoding: self.encoding.clone(),
            delimiter: self.delimiter.clone(),
            decimal: self.decimal,
            comment: self.comment.clone(),
            nodes: self.nodes.clone(),
            turns: self.turns.clone(),
            no_turns: self.no_turns,
            profile: self.profile,
            moves: if self.moves == "4" { Moves::Straight } else { Moves::Diagonal },
            max_nodes: self.max_nodes,
            ..ReadOptions::default()
        }
    }
}

fn range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let ends = text.split_once("..").and_then(|(low, high)| {
        Some(low.trim().parse().ok()?..=high.trim_start_matches('=').trim().parse().ok()?)
    });
    ends.filter(|range| !range.is_empty())
        .ok_or("write two 64-bit integers, the lower first, as in 0..100")
}
