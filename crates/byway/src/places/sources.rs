//! The files that places come from.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use byway_io::read::{ReadOptions, SiteKind, read_sites, read_tagged};
use byway_model::Sites;

use super::Places;
use crate::{Error, Result};

#[derive(Clone, Debug, Default)]
pub(super) struct Reading {
    options: ReadOptions,
    /// What has been read of pipes, which can be read only once, and of tags.
    known: HashMap<PathBuf, Sites>,
}

impl Places {
    /// The same, which reads files with the encoding and the other choices of `options`.
    #[must_use]
    pub fn reading(mut self, options: &ReadOptions) -> Self {
        self.reading.options = options.clone();
        self
    }

    /// Takes a file to hold these `sites`, and so does not read it.
    #[doc(hidden)]
    pub fn know(&mut self, path: &Path, sites: Sites) {
        self.reading.known.insert(path.into(), sites);
    }

    /// The sites that `text` stands for, if it is `@FILE` or `osm:KEY=VALUE`.
    pub(super) fn read(&mut self, text: &str) -> Result<Option<Sites>> {
        let source = text.strip_prefix('@').or(text.starts_with("osm:").then_some(text));
        source.map(|source| self.read_source(Path::new(source), SiteKind::Places)).transpose()
    }

    /// The sites of a file, or of `osm:KEY=VALUE`.
    #[doc(hidden)]
    pub fn read_source(&mut self, source: &Path, kind: SiteKind) -> Result<Sites> {
        let network = &self.network.data;
        let sites = match (
            self.reading.known.get(source),
            source.to_str().and_then(|text| text.strip_prefix("osm:")),
        ) {
            (Some(sites), _) => sites.clone(),
            (_, Some(tag)) => {
                let is_map = ["osm", "pbf"].contains(&&*network.metadata.format);
                let path = network.metadata.files.first().filter(|_| is_map);
                let Some((path, (key, value))) = path.zip(tag.split_once('=')) else {
                    return Err(Error::invalid(format!(
                        "osm:{tag} needs the form osm:KEY=VALUE, and a network from an OpenStreetMap file"
                    )));
                };
                read_tagged(Path::new(path), key.trim(), value.trim())?
            }
            _ => {
                self.files.push(source.into());
                read_sites(source, kind, network, &self.reading.options)?
            }
        };
        // A plain file may hold a layer for each kind.
        if !source.is_file() {
            self.know(source, sites.clone());
        }
        if sites.is_list() { self.listed(sites.ids.iter()) } else { Ok(sites) }
    }
}
