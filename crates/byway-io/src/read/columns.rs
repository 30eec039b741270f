//! Chooses the columns that give a link's ends and id, in a table or among attributes.

use byway_model::{Result, Setting, closest, error};

use super::{ReadOptions, names};

/// The columns of a table, or the attributes that a file's links have.
#[derive(Clone, Debug, Default)]
pub(super) struct Columns {
    /// What the file calls each column. Without a header, that is its number from 1.
    pub(super) names: Vec<String>,
    /// Whether each column holds numbers, even if they are typed as text.
    pub(super) numeric: Vec<bool>,
    /// Whether each is too nearly blank to keep in a huge table. It may be empty.
    pub(super) rare: Vec<bool>,
    /// The columns of durations, which are in seconds.
    pub(super) durations: Vec<usize>,
}

impl Columns {
    /// The column with the earliest of these names, which are lower case and unpunctuated.
    pub(super) fn named(&self, wanted: &[&str]) -> Option<usize> {
        let names: Vec<String> = self.names.iter().map(|name| names::squash(name)).collect();
        wanted.iter().find_map(|wanted| names.iter().position(|name| name == wanted))
    }

    /// The column that the user gave to `option`, by name or by number from 1.
    pub(super) fn find(&self, wanted: &str, option: Setting) -> Result<usize> {
        let (all, squashed) = (0..self.names.len(), names::squash(wanted));
        let mut found: Vec<_> = all.clone().filter(|&i| self.names[i] == wanted.trim()).collect();
        if found.is_empty() && !squashed.is_empty() {
            found.extend(all.clone().filter(|&i| names::squash(&self.names[i]) == squashed));
        }
        let number = wanted.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        match (&found[..], number) {
            (&[column], _) => Ok(column),
            ([], Some(column)) if all.contains(&column) => Ok(column),
            ([], _) => {
                let hint = match closest(wanted, &self.names) {
                    Some(name) => format!("did you mean `{name}`?"),
                    None if all.is_empty() => "there are none".into(),
                    None => format!("the columns are {}", self.list(all)),
                };
                Err(error!("{} names no column `{}`: {}", option, wanted, hint))
            }
            _ => Err(error!(
                "several columns are called `{}`: give {} a number from 1",
                wanted, option
            )),
        }
    }

    /// The ends that the options name, else a known pair of names, if there is one.
    pub(super) fn ends(&self, options: &ReadOptions) -> Result<Option<[usize; 2]>> {
        let find = |wanted: &Option<String>, option| {
            wanted.as_deref().map(|name| self.find(name, option)).transpose()
        };
        let source = find(&options.source_column, Setting::SourceColumn)?;
        let target = find(&options.target_column, Setting::TargetColumn)?;
        let own = self.pair("from", "to").filter(|_| self.is_saved());
        let mut pairs = match (source, target, own.or(self.osmnx_ends())) {
            (Some(source), Some(target), _) => vec![[source, target]],
            (None, None, Some(ends)) => vec![ends],
            _ => names::end_pairs(&self.names).map_or_default(|found| found.1),
        };
        pairs.retain(|pair| {
            source.is_none_or(|s| s == pair[0]) && target.is_none_or(|t| t == pair[1])
        });
        let cause = match pairs[..] {
            [[source, target]] if source == target => {
                "links cannot start and end in one column".into()
            }
            [pair] => return Ok(Some(pair)),
            [] if source.or(target).is_none() => return Ok(None),
            [] => "one end of the links is not named".into(),
            _ => format!("the ends could be any of {}", self.list(pairs.into_iter().flatten())),
        };
        Err(error!("{}: pass {} and {}", cause, SourceColumn, TargetColumn))
    }

    /// The columns `u` and `v`, if `key` is there too. Where OSMnx has made one row of each street,
    /// `from` and `to` give its direction.
    pub(super) fn osmnx_ends(&self) -> Option<[usize; 2]> {
        self.named(&["key"])?;
        let ends = self.pair("u", "v")?;
        Some(self.pair("from", "to").unwrap_or(ends))
    }

    /// The column of the links' own ids.
    pub(super) fn link_id(&self) -> Option<usize> {
        self.named(&["linkid", "edgeid", "link", "id", "edge", "fid", "gid", "objectid"])
    }

    /// The two columns with these names, if both are there.
    pub(super) fn pair(&self, first: &str, second: &str) -> Option<[usize; 2]> {
        Some([self.named(&[first])?, self.named(&[second])?])
    }

    /// Whether they are what `links` writes, so that no other column can be the ends or the cost.
    pub(super) fn is_saved(&self) -> bool {
        ["link", "from", "to", "cost", "directed"].iter().all(|name| self.named(&[name]).is_some())
    }

    /// What `info` calls a column.
    pub(super) fn describe(&self, column: usize) -> String {
        let name = &self.names[column];
        if *name == (column + 1).to_string() { format!("column {name}") } else { name.clone() }
    }

    /// The names of some columns, for a message.
    pub(super) fn list(&self, columns: impl IntoIterator<Item = usize>) -> String {
        const SHOWN: usize = 30;
        let mut names: Vec<_> =
            columns.into_iter().map(|i| format!("`{}`", self.names[i])).collect();
        if names.len() > SHOWN {
            names.splice(SHOWN.., ["more".into()]);
        }
        match names.split_last() {
            Some((last, rest @ [_, ..])) => format!("{} or {last}", rest.join(", ")),
            _ => names.concat(),
        }
    }
}
