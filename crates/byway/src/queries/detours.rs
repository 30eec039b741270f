//! The best route with each of its links or nodes closed in turn.

use byway_core::cost::Width;
use byway_core::detours::{Close, detours};
use byway_core::graph::Graph;
use byway_core::{NONE, with_graph, with_units};
use byway_io::model::{Amounts, Column, Decimal, Id, Question, Table, Value, Values};

use super::link_columns;
use crate::{Key, Network, Pages, Result, Route};

/// What each closure along a route costs.
#[derive(Debug)]
pub struct Detours {
    network: Network,
    ends: [u32; 2],
    close: Close,
    route: Option<Route>,
    /// An entry for each closure along the route, then one for what is off it, and one for what
    /// leaves no route.
    costs: Amounts,
    extras: Amounts,
    routes: Option<Vec<Option<Route>>>,
}

/// The best way round one closure.
#[derive(Clone, Copy, Debug)]
pub struct Detour<'a> {
    /// The link or node that is closed.
    pub closed: Id<'a>,
    /// The best cost without it, or `None` if no route is left.
    pub cost: Option<Decimal>,
    /// How much more that is than the best route.
    pub extra: Option<Decimal>,
    /// The detour itself, if [`Network::detour_routes`] was asked and there is one.
    pub route: Option<&'a Route>,
}

impl Network {
    /// The best cost with each link, or each inner node, of the best route closed in turn.
    /// All of them together take about as long as one search.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "b", 1), ("b", "c", 1), ("a", "b", 4)])?;
    /// let detours = town.detours("a", "c", byway::Close::Links)?;
    /// let costs: Vec<_> = detours.iter().map(|detour| detour.cost).collect();
    /// assert_eq!(costs, [Some(5.into()), None]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn detours(&self, from: impl Key, to: impl Key, close: Close) -> Result<Detours> {
        self.detours_between(self.ends(from, to)?, close, false)
    }

    /// As [`Network::detours`], with the route of each detour too.
    ///
    /// ```
    /// let town = byway::Network::two_way([("a", "c", 1), ("a", "b", 1), ("b", "c", 1)])?;
    /// let detours = town.detour_routes("a", "c", byway::Close::Links)?;
    /// assert_eq!(detours.iter().next().unwrap().route.unwrap().to_string(), "a → b → c");
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn detour_routes(&self, from: impl Key, to: impl Key, close: Close) -> Result<Detours> {
        self.detours_between(self.ends(from, to)?, close, true)
    }

    fn detours_between(&self, ends: [u32; 2], close: Close, with_routes: bool) -> Result<Detours> {
        with_graph!(self.graph()?, graph => self.detours_in(graph, ends, close, with_routes))
    }

    fn detours_in<C: Width>(
        &self,
        graph: &Graph<C>,
        ends: [u32; 2],
        close: Close,
        with_routes: bool,
    ) -> Result<Detours> {
        let found = detours(graph, ends, close, with_routes, &self.control)?
            .filter(|_| self.are_open(ends));
        let (route, mut costs, routes) = match found {
            Some(found) => (Some(found.route), found.costs, found.routes),
            None => (None, Vec::new(), Vec::new()),
        };
        let best = route.as_ref().map_or(C::INFINITE, |route| route.cost);
        costs.extend([best, C::INFINITE]);
        let extras =
            costs.iter().map(|cost| cost.finite().map_or(C::INFINITE, |cost| cost.minus(best)));
        let extras = Amounts::new(extras.collect(), self.engine.exponent);
        costs.iter_mut().for_each(|cost| *cost = graph.biased(*cost, ends[0], ends[1]));
        let name = |route: Option<_>| route.map(|route| self.named(graph, route));
        let routes = with_routes.then(|| {
            let detours = routes.into_iter().map(|route| route.map(|route| *route));
            detours.chain([route.clone(), None]).map(name).collect()
        });
        let costs = self.engine.amounts(graph, costs);
        Ok(Detours {
            network: self.clone(),
            ends,
            close,
            route: name(route),
            costs,
            extras,
            routes,
        })
    }
}

impl Detours {
    /// The best route with nothing closed.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Each closure along the route, in route order.
    pub fn iter(&self) -> impl Iterator<Item = Detour<'_>> {
        self.closed().iter().enumerate().map(|(entry, &closed)| self.detour(closed, entry))
    }

    /// A closure for every link or node of the network, in file or node order. Those off the route
    /// cost nothing extra, and closing either end leaves no route.
    pub fn iter_all(&self) -> impl Iterator<Item = Detour<'_>> {
        (0..).zip(self.entries()).map(|(closed, entry)| self.detour(closed, entry as usize))
    }

    /// [`Detours::iter_all`] as a table.
    pub fn into_table_of_all(self) -> Table {
        self.paged(usize::MAX).first
    }

    /// The same in pages, since with routes every row may hold a long one.
    pub fn into_pages_of_all(self) -> Pages<'static> {
        let length = self.route().filter(|_| self.routes.is_some()).map(|route| route.nodes.len());
        self.paged(length.map_or(usize::MAX, |length| Pages::CELLS.div_ceil(length)))
    }

    fn paged(self, rows_a_page: usize) -> Pages<'static> {
        let links = (self.close == Close::Links).then(|| self.network.engine.links().0);
        let entries = self.entries();
        let starts = (rows_a_page..entries.len()).step_by(rows_a_page);
        let page = move |start: usize| {
            let entries = &entries[start..][..rows_a_page.min(entries.len() - start)];
            let closed = (start as u32..).take(entries.len()).collect();
            let leading = match &links {
                Some(links) => link_columns(links, closed),
                None => vec![Column::new("node", Values::Nodes(closed))],
            };
            self.table(leading, entries)
        };
        Pages { first: page(0), rest: Box::new(starts.map(page).map(Ok)) }
    }

    fn closed(&self) -> &[u32] {
        match (&self.route, self.close) {
            (None, _) => &[],
            (Some(route), Close::Links) => &route.links,
            (Some(route), Close::Nodes) => {
                route.nodes.get(1..route.links.len()).unwrap_or_default()
            }
        }
    }

    /// The entry that answers for each link or node of the network.
    fn entries(&self) -> Vec<u32> {
        let off_route = self.closed().len() as u32;
        let count = if self.close == Close::Links {
            self.network.link_count()
        } else {
            self.network.node_count()
        };
        let mut entries = vec![off_route; count];
        (0..).zip(self.closed()).for_each(|(entry, &closed)| entries[closed as usize] = entry);
        if self.close == Close::Nodes {
            self.ends.iter().for_each(|&end| entries[end as usize] = off_route + 1);
        }
        entries
    }

    fn detour(&self, closed: u32, entry: usize) -> Detour<'_> {
        let atlas = &self.network.atlas;
        Detour {
            closed: if self.close == Close::Links { &atlas.links } else { &atlas.nodes }
                .get(closed),
            cost: self.costs.get(entry),
            extra: self.extras.get(entry),
            route: self.routes.as_ref().and_then(|routes| routes[entry].as_ref()),
        }
    }

    fn table(&self, mut columns: Vec<Column>, entries: &[u32]) -> Table {
        columns.push(Column::new("cost", Values::Amounts(select(&self.costs, entries))));
        columns.push(Column::new("extra", Values::Amounts(select(&self.extras, entries))));
        if let Some(routes) = &self.routes {
            let lists = |part: fn(&Route) -> &[u32]| {
                let list = |&entry: &u32| routes[entry as usize].as_ref().map_or(&[][..], part);
                entries.iter().map(|entry| list(entry).iter().copied()).collect()
            };
            columns.push(Column::new("nodes", Values::NodeLists(lists(Route::node_indices))));
            columns.push(Column::new("links", Values::LinkLists(lists(Route::link_indices))));
        }
        let summary = vec![("cost", Value::Amount(self.route().map(Route::cost)))];
        let (nodes, links) =
            self.route.clone().map(|route| (route.nodes, route.links)).unwrap_or_default();
        let [from, to] = self.ends;
        self.network.table(Question::Detours { from, to, nodes, links }, summary, columns)
    }
}

/// The closures along the route, with each link's ends in the order of travel.
impl From<Detours> for Table {
    fn from(detours: Detours) -> Self {
        let closed = detours.closed().to_vec();
        let entries: Vec<u32> = (0..closed.len() as u32).collect();
        let nodes = detours.route().map_or(&[NONE][..], Route::node_indices);
        let leading = match detours.close {
            Close::Links => vec![
                Column::new("link", Values::Links(closed)),
                Column::new("from", Values::Nodes(nodes[..entries.len()].to_vec())),
                Column::new("to", Values::Nodes(nodes[1..].to_vec())),
            ],
            Close::Nodes => vec![Column::new("node", Values::Nodes(closed))],
        };
        detours.table(leading, &entries)
    }
}

fn select(amounts: &Amounts, entries: &[u32]) -> Amounts {
    let negative =
        (0..entries.len()).filter(|&row| amounts.negative.contains(entries[row] as usize));
    let units = with_units!(&amounts.units, units => {
        Width::into_units(entries.iter().map(|&entry| units[entry as usize]).collect())
    });
    Amounts { units, exponent: amounts.exponent, negative: negative.collect() }
}
