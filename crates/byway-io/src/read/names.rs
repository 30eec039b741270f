//! What the name of a column says about its contents.

/// Words for where a link starts, and for where it ends. Any of one goes with any of the other.
const STARTS: &[&str] = &["source", "from", "tail", "src", "origin", "orig", "init"];
const ENDS: &[&str] =
    &["target", "to", "head", "dst", "destination", "dest", "term", "tgt", "sink"];
/// Pairs that often mean something else, and so count only where there is no better one.
const WEAK_PAIRS: &[[&str; 2]] =
    &[["u", "v"], ["start", "end"], ["a", "b"], ["i", "j"], ["o", "d"], ["f", "t"], ["1", "2"]];
/// What may stand beside such a word in the name of a column of node ids.
const NODE_WORDS: &[&str] = &[
    "", "node", "nodeid", "nodeno", "id", "idnode", "vertex", "vertexid", "zone", "zoneid", "taz",
];
/// What makes a pair such as `from_lat` and `to_lat` describe the ends rather than name them.
const DESCRIPTIONS: &[&str] = &[
    "x",
    "y",
    "z",
    "lat",
    "lon",
    "lng",
    "long",
    "latitude",
    "longitude",
    "date",
    "year",
    "nothrough",
    "iszone",
    "barrier",
];
pub(super) const LONGITUDES: &[&str] = &["longitude", "lon", "lng", "long"];
pub(super) const LATITUDES: &[&str] = &["latitude", "lat"];
const COST_WORDS: &[&str] = &[
    "weight",
    "weights",
    "wt",
    "cost",
    "costs",
    "length",
    "len",
    "leng",
    "distance",
    "dist",
    "time",
    "traveltime",
    "duration",
    "minutes",
    "mins",
    "seconds",
    "secs",
    "hours",
    "km",
    "kilometres",
    "kilometers",
    "metres",
    "meters",
    "miles",
    "feet",
    "latency",
    "delay",
    "impedance",
    "fft",
    "fftt",
    "price",
    "fare",
];
/// Words that make a cost word part of a rate or a moment, as in `speed_km_h` or `start_time`.
const NOT_COST_WORDS: &[&str] = &[
    "speed",
    "per",
    "id",
    "type",
    "unit",
    "units",
    "zone",
    "stamp",
    "date",
    "start",
    "end",
    "departure",
    "arrival",
    "max",
    "limit",
    "lim",
    "restriction",
    "restrict",
    "rest",
    "class",
    "gross",
    "axle",
    "tons",
    "tonnes",
    "kg",
    "lbs",
    "fixed",
];

/// `name` in lower case, without spaces or punctuation: `From Node` and `from_node` are alike.
pub(super) fn squash(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The words of `name` in lower case, which punctuation or a capital separates.
pub(super) fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (previous, letter) in std::iter::once(' ').chain(name.chars()).zip(name.chars()) {
        if previous.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    spaced
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(Into::into)
        .collect()
}

/// Whether a column of this name would be taken to hold costs.
pub(super) fn is_cost(name: &str) -> bool {
    let words = words(name);
    let has = |list: &[&str]| words.iter().any(|word| list.contains(&word.as_str()));
    (has(COST_WORDS) && !has(NOT_COST_WORDS))
        || matches!(squash(name).as_str(), "w" | "min" | "sec")
}

/// Whether a column of this name would be taken to hold lengths.
pub(super) fn is_length(name: &str) -> bool {
    const LENGTHS: [&str; 6] = ["len", "dist", "km", "kilomet", "mile", "feet"];
    let is_length = |word: &String| {
        LENGTHS.iter().any(|start| word.starts_with(start))
            || ["metres", "meters"].contains(&word.as_str())
    };
    is_cost(name) && words(name).iter().any(is_length)
}

/// Whether a column of this name could as well hold what vehicles may weigh.
pub(super) fn is_weight(name: &str) -> bool {
    words(name).iter().any(|word| ["weight", "wt"].contains(&word.as_str()))
}

/// Whether a column of this name says what a link is like.
pub(super) fn is_attribute(name: &str) -> bool {
    const WORDS: &[&str] = &[
        "name", "label", "speed", "maxspeed", "kph", "kmh", "mph", "highway", "type", "class",
        "lanes", "capacity", "surface",
    ];
    words(name).iter().any(|word| WORDS.contains(&word.as_str()))
}

/// Whether a column of this name identifies something, as does a data frame's nameless index.
pub(super) fn is_id(name: &str) -> bool {
    const IDS: &[&str] = &[
        "",
        "link",
        "edge",
        "key",
        "way",
        "index",
        "unnamed0",
        "indexlevel0",
        "fid",
        "gid",
        "osmid",
        "objectid",
        "linkid",
        "edgeid",
    ];
    IDS.contains(&squash(name).as_str()) || words(name).last().is_some_and(|word| word == "id")
}

/// Whether a column of this name could count trips, rather than number, date or describe them.
pub(super) fn could_count_trips(name: &str) -> bool {
    const OTHERS: &[&str] = &[
        "time",
        "hour",
        "hr",
        "minute",
        "period",
        "day",
        "weekday",
        "month",
        "year",
        "date",
        "timestamp",
        "departure",
        "arrival",
        "depart",
        "mode",
        "purpose",
        "class",
        "type",
        "code",
        "age",
        "row",
        "no",
        "nr",
    ];
    let has_count = words(name).iter().any(|word| ["trips", "count"].contains(&word.as_str()));
    let is_other = words(name).last().is_some_and(|word| OTHERS.contains(&word.as_str()));
    has_count || !(is_other || is_id(name) || is_cost(name) || is_description(name))
}

/// Whether a column of this name describes a place or a time, and so holds no node ids.
pub(super) fn is_description(name: &str) -> bool {
    DESCRIPTIONS.contains(&squash(name).as_str())
}

/// How surely a pair of names stands for the ends of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    /// Such as `station1` and `station2`.
    Possible,
    /// Such as `u` and `v`, or `from_city` and `to_city`.
    Likely,
    /// Such as `source` and `target`.
    Certain,
}

/// The likeliest pairs of columns in which links start and end.
pub(super) fn end_pairs(names: &[impl AsRef<str>]) -> Option<(Likelihood, Vec<[usize; 2]>)> {
    let names: Vec<String> = names.iter().take(1000).map(|name| squash(name.as_ref())).collect();
    let strong = STARTS.iter().flat_map(|start| ENDS.iter().map(move |end| ([*start, *end], true)));
    let mut found = Vec::new();
    for ([start, end], strong) in strong.chain(WEAK_PAIRS.iter().map(|pair| (*pair, false))) {
        for (from, name) in names.iter().enumerate() {
            let before = name.strip_prefix(start).map(|rest| (rest, format!("{end}{rest}")));
            let after = name.strip_suffix(start).map(|rest| (rest, format!("{rest}{end}")));
            for (rest, partner) in before.into_iter().chain(after) {
                let Some(to) = names.iter().position(|name| *name == partner) else { continue };
                let likelihood = match (strong, NODE_WORDS.contains(&rest)) {
                    _ if DESCRIPTIONS.contains(&rest) || COST_WORDS.contains(&rest) => continue,
                    _ if !name.contains(char::is_alphabetic) => continue,
                    // Single letters are as likely to be nodes.
                    _ if name.len() == 1 && name != "u" => Likelihood::Possible,
                    (true, true) => Likelihood::Certain,
                    (true, false) | (false, true) => Likelihood::Likely,
                    (false, false) => Likelihood::Possible,
                };
                found.push((likelihood, [from, to]));
            }
        }
    }
    let best = found.iter().map(|pair| pair.0).max()?;
    let mut pairs: Vec<_> = found.iter().filter(|pair| pair.0 == best).map(|pair| pair.1).collect();
    pairs.sort_unstable();
    pairs.dedup();
    Some((best, pairs))
}

/// The columns such as `from_lat` and `to_lat` that describe the two ends by one of `words`.
pub(super) fn ends_described_by(names: &[String], words: &[&str]) -> Option<[usize; 2]> {
    let rest = |name: &String| {
        let name = squash(name);
        let rest =
            words.iter().find_map(|word| name.strip_suffix(word).or(name.strip_prefix(word)));
        rest.map_or(String::new(), |rest| format!("node{rest}"))
    };
    let (_, pairs) = end_pairs(&Vec::from_iter(names.iter().map(rest)))?;
    pairs.first().copied()
}
