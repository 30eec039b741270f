//! What a query is asked of: the network, with what the options close and the places they name.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::Result;
use byway::{Index, Network, Places, ReadOptions, SnapOptions};
use byway_io::read::{SiteKind, read_id_list};
use byway_model::{Sites, words::counted};

use crate::{console, input::Input};

pub(crate) struct Context {
    /// The network without places.
    pub(crate) base: Network,
    /// The links and nodes that the options close.
    pub(crate) closed: [Vec<Index>; 2],
    pub(crate) closes_any: bool,
    pub(crate) reading: ReadOptions,
    pub(crate) snapping: SnapOptions,
    pub(crate) for_report: bool,
    /// Whether the answer will be drawn, in a report or a GIS.
    pub(crate) for_map: bool,
    quiet: bool,
    places: RefCell<Places>,
    placed: OnceCell<Network>,
}

impl Context {
    pub(crate) fn new(
        network: Network,
        input: &Input,
        mut lists: Lists,
        quiet: bool,
    ) -> Result<Self> {
        let (reading, closures) = (input.reading.options(), &input.closures);
        network
            .data()
            .metadata
            .notes
            .iter()
            .for_each(|note| console::note(quiet, note.for_command()));
        let links = lists.expand(&closures.without_link, &reading, |id| {
            network.data().links.ids.find(id).is_some()
        })?;
        let mut links =
            links.iter().map(|id| network.link(id)).collect::<byway::Result<Vec<_>>>()?;
        let mut places = Places::new(&network, input.snapping.options()).reading(&reading);
        for (path, ids) in lists.0 {
            places.know(&path, Sites { ids: ids.iter().collect(), ..Sites::default() });
        }
        for path in &closures.without_area {
            let touched = network.links_in(&places.read_source(path, SiteKind::Areas)?)?;
            console::note(
                quiet,
                format_args!("{} touches {}", path.display(), counted(touched.len(), "link")),
            );
            links.extend(touched);
        }
        let base =
            network.with_no_through(each(&closures.no_through, |text| places.nodes(text))?)?;
        let closed = [links, each(&closures.without_node, |text| places.nodes(text))?];
        places.move_to(&base);
        Ok(Self {
            base,
            closes_any: !closures.without_area.is_empty()
                || closed.iter().any(|closed| !closed.is_empty()),
            closed,
            reading,
            snapping: input.snapping.options(),
            for_report: false,
            for_map: false,
            quiet,
            places: places.into(),
            placed: OnceCell::new(),
        })
    }

    /// Applies the closures.
    pub(crate) fn close(&mut self) -> Result<()> {
        let [links, nodes] = std::mem::take(&mut self.closed);
        self.base = self.base.without_links(links)?.without_nodes(nodes)?;
        self.places.get_mut().move_to(&self.base);
        Ok(())
    }

    pub(crate) fn note(&self, message: impl Display) {
        console::note(self.quiet, message);
    }

    pub(crate) fn place(&self, text: &str) -> Result<Index> {
        self.with_places(|places| places.one(text))
    }

    pub(crate) fn places(&self, list: &[String]) -> Result<Vec<Index>> {
        self.with_places(|places| each(list, |text| places.all(text)))
    }

    pub(crate) fn with_places<T>(
        &self,
        work: impl FnOnce(&mut Places) -> byway::Result<T>,
    ) -> Result<T> {
        debug_assert!(self.placed.get().is_none(), "places come before the network");
        Ok(work(&mut self.places.borrow_mut())?)
    }

    /// The network with all the places that have been named.
    pub(crate) fn network(&self) -> &Network {
        self.placed.get_or_init(|| {
            let mut places = self.places.borrow_mut();
            places.take_notes().iter().for_each(|note| self.note(note));
            places.network()
        })
    }
}

/// All the indices that the entries of a list stand for.
pub(crate) fn each(
    list: &[String],
    find: impl FnMut(&str) -> byway::Result<Vec<Index>>,
) -> byway::Result<Vec<Index>> {
    Ok(list.iter().map(String::as_str).map(find).collect::<byway::Result<Vec<_>>>()?.concat())
}

/// Files of ids that have been read, which are kept since a pipe can be read only once.
#[derive(Default)]
pub(crate) struct Lists(HashMap<PathBuf, Vec<String>>);

impl Lists {
    /// The list with each `@FILE` replaced by its ids, unless it `is_id` itself.
    pub(crate) fn expand(
        &mut self,
        list: &[String],
        options: &ReadOptions,
        is_id: impl Fn(&str) -> bool,
    ) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for entry in list {
            match file_of(entry).filter(|_| !is_id(entry)) {
                None => ids.push(entry.clone()),
                Some(path) => {
                    if !self.0.contains_key(path) {
                        self.0.insert(path.into(), read_id_list(path, options)?);
                    }
                    ids.extend_from_slice(&self.0[path]);
                }
            }
        }
        Ok(ids)
    }
}

/// The file that an entry of a list names, if any.
pub(crate) fn file_of(entry: &str) -> Option<&Path> {
    entry.strip_prefix('@').map(Path::new)
}
