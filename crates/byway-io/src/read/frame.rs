//! Reads tables in memory by the same rules as files.

use byway_model::{Builder, Ids, NetworkData, Pairs, Result, Sites, Trips};

use super::edges::Stated;
use super::{ReadOptions, demand, demand::Zones, overrides, pairs, scenarios, sites, table::Frame};

impl Frame {
    /// The column that [`Frame::graph`] takes as the cost from the second end to the first.
    pub const REVERSE: &str = "(reverse)";

    /// The columns in which [`Frame::links`] finds the ends of the links, unless their lines join
    /// where they meet, and the links' own ids.
    pub fn id_columns(self, options: &ReadOptions) -> Result<(Option<[usize; 2]>, Option<usize>)> {
        let table = self.into_table()?;
        let id = if table.columns.is_saved() {
            table.columns.named(&["link"])
        } else {
            table.columns.link_id()
        };
        let ends = table.stated(options)?.ends;
        Ok((ends, id.filter(|id| !ends.is_some_and(|ends| ends.contains(id)))))
    }

    /// The network that a file with these rows would give.
    pub fn links(self, options: &ReadOptions) -> Result<NetworkData> {
        options.check()?;
        let mut options = options.clone();
        let parsed = self.into_table()?.network(None, &mut options)?;
        overrides::apply(parsed, &options)
    }

    /// The network of a graph's `nodes` and of these edges, whose first two columns are their ends.
    pub fn graph(
        self,
        nodes: Builder,
        directed: bool,
        options: &ReadOptions,
    ) -> Result<NetworkData> {
        options.check()?;
        let table = self.into_table()?;
        let stated = Stated {
            reverse: table.columns.names.iter().position(|name| name == Self::REVERSE),
            placed: nodes.has_positions(),
            directed: Some(directed),
            features: false,
            ..table.stated(options)?
        };
        let (geometry, mut rules) = (stated.geometry, table.rules(stated, options)?);
        // Edges go by their ends, whatever their attributes are called.
        rules.id = None;
        let mut draft = table.draft([0, 1], geometry, &rules)?;
        draft.builder.append(nodes)?;
        overrides::apply(rules.finish(draft)?, options)
    }

    /// As [`read_trips`](super::read_trips).
    pub fn trips(self, network: &NetworkData) -> Result<Trips> {
        demand::read_table(self.into_table()?, Zones::Of(network), &ReadOptions::default())
    }

    /// As [`read_trips_between`](super::read_trips_between).
    pub fn trips_between(self, zones: &Ids) -> Result<Trips> {
        demand::read_table(self.into_table()?, Zones::Listed(zones), &ReadOptions::default())
    }

    /// As [`read_sites`](super::read_sites).
    pub fn sites(self, network: &NetworkData) -> Result<Sites> {
        sites::read_table(self.into_table()?, network, &ReadOptions::default())
    }

    /// As [`read_pairs`](super::read_pairs).
    pub fn pairs(self, network: &NetworkData) -> Result<impl Iterator<Item = Result<Pairs>>> {
        pairs::read_table(self.into_table()?, network, &ReadOptions::default())
    }

    /// As [`read_scenarios`](super::read_scenarios).
    pub fn scenarios(
        self,
        network: &NetworkData,
        options: &ReadOptions,
    ) -> Result<scenarios::ScenarioFile> {
        scenarios::read_table(self.into_table()?, network, options)
    }
}
