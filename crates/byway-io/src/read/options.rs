//! What a user can say about how to read a file.

use std::path::{Path, PathBuf};

use byway_core::grid::Moves;
use byway_model::{NetworkData, Reserved, Result, error};

use super::{InputFormat, Profile};

/// Overrides for what the readers otherwise work out from the file.
///
/// More may be added, so end with `..ReadOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The column that holds the costs, by name or by number from 1.
    pub weight: Option<String>,
    /// Whether every link costs 1.
    pub hops: bool,
    /// Whether all links are one-way, or all two-way.
    pub directed: Option<bool>,
    /// The column that says which way each link runs.
    pub direction: Option<String>,
    /// A column of speeds or one speed, in km/h unless it says mph. Costs are then seconds.
    pub speed: Option<String>,
    /// The unit of the costs, or with a `speed` of the lengths, where the file does not tell.
    pub unit: Option<String>,
    /// How many metres a line's loose end may be from a line that it joins, if not 0.1.
    pub join_within: Option<f64>,
    /// Whether lines also join where they cross on one level.
    pub join_crossings: bool,
    /// The column in which links start, by name or by number from 1.
    pub source_column: Option<String>,
    /// The column in which links end, by name or by number from 1.
    pub target_column: Option<String>,
    /// Whether the first row names the columns.
    pub header: Option<bool>,
    /// The format of the network file.
    pub format: Option<InputFormat>,
    /// The encoding of text without a byte-order mark, if it is not UTF-8.
    pub encoding: Option<String>,
    /// What separates columns: one character, `tab` or `space`.
    pub delimiter: Option<String>,
    /// The decimal mark, `.` or `,`. The other one then groups thousands.
    pub decimal: Option<char>,
    /// The characters that start a comment line in a table. If empty, no line is a comment.
    pub comment: Option<String>,
    /// The layer to read, in a file that has several.
    pub layer: Option<String>,
    /// The sheet to read, in a workbook that has several.
    pub sheet: Option<String>,
    /// The coordinate system: an EPSG code, WKT or `plane`.
    pub crs: Option<String>,
    /// A file of node coordinates and names.
    pub nodes: Option<PathBuf>,
    /// A table of turns that are banned or have a cost.
    pub turns: Option<PathBuf>,
    /// Whether to ignore every turn rule.
    pub no_turns: bool,
    /// The column that names the scenarios in a file of them.
    pub scenario_column: Option<String>,
    /// Who travels on an OpenStreetMap network, if not a car.
    pub profile: Option<Profile>,
    /// The steps that a grid allows.
    pub moves: Moves,
    /// The most nodes that a file may declare or hold.
    pub max_nodes: Option<u64>,
    /// The layer or sheet that a path such as `town.gpkg:flood` names.
    #[doc(hidden)]
    pub part: Option<String>,
    #[doc(hidden)]
    pub reserved: Reserved,
}

impl ReadOptions {
    /// The options for a file that goes with `network`. If that is the network's own file, the
    /// sheet or layer that was chosen is the network's, and so not this one's.
    #[doc(hidden)]
    pub fn beside(&self, path: &Path, network: &NetworkData) -> Self {
        let is_own = |own| path.is_file() && same_file::is_same_file(own, path).unwrap_or(false);
        match network
            .metadata
            .files
            .first()
            .filter(|own| Path::new(own).is_file())
            .is_some_and(is_own)
        {
            true => Self { sheet: None, layer: None, ..self.clone() },
            false => self.clone(),
        }
    }

    /// Refuses options that contradict each other.
    pub(super) fn check(&self) -> Result<()> {
        match (self.hops, &self.weight, &self.speed) {
            (true, Some(_), _) => Err(error!("{} and {} cannot both give the cost", Weight, Hops)),
            (true, _, Some(_)) => Err(error!("{} and {} cannot both give the cost", Speed, Hops)),
            _ => Ok(()),
        }
    }

    /// Those that change what the network is, each with its value, for a report to repeat.
    pub(super) fn described(&self) -> impl Iterator<Item = (String, String)> {
        let direction = self.directed.map(|directed| if directed { "one-way" } else { "two-way" });
        let options = [
            ("direction", direction.map(String::from)),
            ("profile", self.profile.map(|profile| profile.to_string())),
            ("join within", self.join_within.map(|metres| format!("{metres} m"))),
            ("crossings", self.join_crossings.then(|| "joined".into())),
            ("turns", self.no_turns.then(|| "ignored".into())),
            ("moves", (self.moves == Moves::Straight).then(|| "4".into())),
        ];
        options.into_iter().filter_map(|(name, value)| Some((name.into(), value?)))
    }
}
