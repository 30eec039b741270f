//! Decides which way links run, where the format does not say.

use byway_core::graph::EdgeList;
use byway_model::{Result, Setting, error, message};
use rayon::prelude::*;

use super::{ReadOptions, columns::Columns, edges::Stated, excerpt, field::Field};

/// What a column may be called that gives directions, but may as well give bearings.
pub(super) const DIRECTIONS: &[&str] = &["direction", "dir", "dirtravel"];

/// Which way one link runs, between the ends as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
    Both,
}

/// What gives the links their directions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DirectionRule {
    All(Direction),
    /// A column, and what a blank in it means.
    Column(usize, Direction),
    /// A column in which `F` is forward and `T` backward.
    Letters(usize),
}

/// What it means if two-way links also appear reversed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Twins {
    /// They are parallel links.
    Allowed,
    /// Above this share, the file may list each direction, and so is refused.
    Doubtful(f64),
    /// If most do, it lists each direction.
    Directions,
}

impl DirectionRule {
    pub(super) fn all(directed: bool) -> Self {
        Self::All(if directed { Direction::Forward } else { Direction::Both })
    }

    /// The first rule that applies, given whether the signs of the costs also tell.
    pub(super) fn choose(
        columns: &Columns,
        stated: &Stated,
        has_signs: bool,
        options: &ReadOptions,
    ) -> Result<(Self, Twins)> {
        let fitting = |names: &[&str]| {
            names
                .iter()
                .filter_map(|name| columns.named(&[name]))
                .find(|i| stated.directions.contains(i))
        };
        let (directed, oneway) = (["directed", "isdirected"], ["oneway", "isoneway"]);
        let column = |column| match stated.lettered.contains(&column) {
            true => Self::Letters(column),
            false => Self::Column(column, Direction::Both),
        };
        Ok(if let Some(name) = &options.direction {
            (column(columns.find(name, Setting::Direction)?), Twins::Allowed)
        } else if let Some(directed) = stated.directed {
            (Self::all(directed), Twins::Allowed)
        } else if columns.osmnx_ends().is_some() && !columns.is_saved() {
            let is_each_street = columns.pair("from", "to").is_some();
            let twins = if is_each_street { Twins::Allowed } else { Twins::Directions };
            (fitting(&oneway).map_or(Self::all(!is_each_street), column), twins)
        } else if columns.is_gmns() {
            let column = columns.named(&directed).map(|i| Self::Column(i, Direction::Forward));
            (column.unwrap_or(Self::all(true)), Twins::Allowed)
        } else if let Some(found) = columns.named(&directed) {
            (column(found), Twins::Allowed)
        } else if has_signs {
            (fitting(&oneway).map_or(Self::all(false), column), Twins::Allowed)
        } else if let Some(found) = columns.named(&oneway).or(fitting(DIRECTIONS)) {
            (column(found), Twins::Doubtful(0.9))
        } else if let Some(found) = fitting(&["type"]) {
            (column(found), Twins::Allowed)
        } else {
            (Self::all(false), Twins::Doubtful(0.25))
        })
    }

    #[inline(always)]
    pub(super) fn of(self, row: &[Field]) -> Result<Direction> {
        match self {
            Self::All(direction) => Ok(direction),
            Self::Column(column, blank) => Direction::parse(&row[column], blank),
            Self::Letters(column) => match row[column].bytes {
                b"F" => Ok(Direction::Forward),
                b"T" => Ok(Direction::Backward),
                _ => Direction::parse(&row[column], Direction::Both),
            },
        }
    }

    pub(super) fn column(self) -> Option<usize> {
        if let Self::Column(column, _) | Self::Letters(column) = self { Some(column) } else { None }
    }

    /// Whether links are two-way, if every row's runs alike.
    pub(super) fn two_way(self) -> Option<bool> {
        if let Self::All(direction) = self { Some(direction == Direction::Both) } else { None }
    }
}

impl Direction {
    /// Reads a value of a `directed` or `oneway` column, in which a blank means `blank`.
    pub(super) fn parse(cell: &Field, blank: Self) -> Result<Self> {
        Ok(match cell.flag() {
            Some(true) => Self::Forward,
            Some(false) => Self::Both,
            None if cell.is_any_of(&["directed", "ft", "forward"]) => Self::Forward,
            None if cell.is_any_of(&["undirected", "b", "both"]) => Self::Both,
            None if cell.is_any_of(&["-1", "-1.0", "reverse", "tf", "backward"]) => Self::Backward,
            None if cell.is_missing() => blank,
            // OSMnx lists the values of ways that it has merged.
            None if cell.is_any_of(&["[false, true]", "[true, false]"]) => blank,
            None => {
                return Err(error!(
                    "the direction `{}` is neither true nor false: mend it, or pass {} or {}",
                    excerpt(&cell.lossy()),
                    Directed,
                    Undirected
                ));
            }
        })
    }
}

impl Twins {
    /// Whether the two-way `links` are really the directions of half as many.
    pub(super) fn are_directions(self, links: &EdgeList) -> Result<bool> {
        let limit = match self {
            Self::Allowed => return Ok(false),
            Self::Doubtful(limit) => limit,
            Self::Directions => 0.5,
        };
        let mut two_way = EdgeList::default();
        let links = if links.two_way.is_full() {
            links
        } else {
            links
                .two_way
                .ones()
                .for_each(|link| two_way.push(links.tails[link], links.heads[link], true));
            &two_way
        };
        // A sample of node pairs settles all but close cases.
        let sampling = (links.len() >> 15).next_power_of_two() as u64;
        let mut share = reversed_share(links, sampling);
        if sampling > 1 && (share - limit).abs() < 0.12 {
            share = reversed_share(links, 1);
        }
        if share <= limit || self == Self::Directions {
            return Ok(share > limit);
        }
        let (kind, remedy) = match limit > 0.5 {
            true => ("two-way ", message!("name the column with {} to obey it", Direction)),
            false => ("", message!("{} to make each a two-way link", Undirected)),
        };
        Err(error!(
            "{}% of the {}links also appear reversed, so the file probably lists each direction: \
             pass {} to make each a one-way link, or {}",
            (share * 100.0).round(),
            kind,
            Directed,
            remedy
        ))
    }
}

/// The share of links that also appear reversed, on one in `sampling` pairs of nodes.
fn reversed_share(links: &EdgeList, sampling: u64) -> f64 {
    const CHUNK: usize = 1 << 17;
    let sample = |(tails, heads): (&[u32], &[u32])| {
        let pair = |(&tail, &head): (&u32, &u32)| {
            u64::from(tail.min(head)) << 32
                | u64::from(tail.max(head)) << 1
                | u64::from(tail > head)
        };
        let chosen = |pair: &u64| {
            ((pair >> 1).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) & (sampling - 1) == 0
        };
        tails.iter().zip(heads).map(pair).filter(chosen).collect::<Vec<_>>()
    };
    let mut pairs = if links.len() < CHUNK {
        sample((&links.tails, &links.heads))
    } else {
        links
            .tails
            .par_chunks(CHUNK)
            .zip(links.heads.par_chunks(CHUNK))
            .flat_map_iter(sample)
            .collect()
    };
    pairs.par_sort_unstable();
    let roads = pairs.chunk_by(|a, b| a >> 1 == b >> 1);
    let reversed: usize = roads.filter(|road| road.first() != road.last()).map(<[u64]>::len).sum();
    reversed as f64 / pairs.len().max(1) as f64
}
