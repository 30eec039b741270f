//! The best route with each of its links or nodes closed in turn.

mod telling;

use std::{ops::Range, str::FromStr, sync::Arc};

use byway_core::{cost::Width, detours, detours::detours, graph};
use byway_model::{Amounts, Decimal, Id, Ids, NodeId, message};
use foldhash::HashSet;

use crate::network::{Searcher, search};
use crate::{Error, Key, Network, Result, Route};

/// About the most nodes in a batch of detours, if each is this many times the longest of the last.
const NODES_HELD: usize = 1 << 24;
const ROOM_TO_GROW: usize = 16;

/// Some of a list of entries, and the route of each.
type Batch = (Range<usize>, Vec<Option<Route>>);

/// What to close along a route.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Close {
    /// Each of its links.
    #[default]
    Links,
    /// Each of its nodes, other than its ends.
    Nodes,
}

impl FromStr for Close {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name {
            "links" => Ok(Self::Links),
            "nodes" => Ok(Self::Nodes),
            _ => Err(Error::Usage(message!("{} is links or nodes, not \"{}\"", Close, name))),
        }
    }
}

/// What each closure along a route costs.
#[derive(Clone, Debug)]
pub struct Detours {
    network: Network,
    ends: [u32; 2],
    close: Close,
    route: Option<Route>,
    /// The links or nodes along it.
    closed: Vec<u32>,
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
        self.detours_between(self.ends(from, to)?, close, None)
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
        self.detours_between(self.ends(from, to)?, close, Some(&|_| true))
    }

    fn detours_between(
        &self,
        [from, to]: [NodeId; 2],
        close: Close,
        is_routed: Option<&(dyn Fn(u32) -> bool + Sync)>,
    ) -> Result<Detours> {
        let (layout, with_routes) = (self.layout(), is_routed.is_some());
        let is_routed = is_routed.unwrap_or(&|_| false);
        let elements = match close {
            Close::Links => graph::Close::Edges(&layout.links),
            Close::Nodes => graph::Close::Vertices(&layout.nodes),
        };
        search!(self, |searcher| {
            let find = |ends| detours(searcher.graph, ends, elements, is_routed, &self.control);
            let found = searcher.ends(from, to).map(find).transpose()?.flatten();
            let found = found.map(|found| searcher.straightened(found, elements));
            Ok(Detours::new(searcher, [from, to], close, with_routes, found))
        })
    }
}

impl<C: Width> Searcher<'_, C> {
    /// The detours along the route without its needless loops, which cost nothing to close.
    fn straightened(
        self,
        mut found: detours::Detours<C>,
        close: graph::Close,
    ) -> detours::Detours<C> {
        let (layout, view) = (self.network.layout(), self.graph.forward());
        if layout.is_straight(view, &found.route) {
            return found;
        }
        let route = layout.straighten(view, found.route);
        let closed = close.along(&route);
        let entries =
            || closed.iter().filter_map(|group| found.closed.iter().position(|it| it == group));
        let costs = entries().map(|entry| found.costs[entry]).collect();
        let routes = entries().map(|entry| found.routes[entry].take()).collect();
        detours::Detours { route, closed, costs, routes }
    }
}

impl Detours {
    fn new<C: Width>(
        searcher: Searcher<C>,
        [from, to]: [NodeId; 2],
        close: Close,
        with_routes: bool,
        found: Option<detours::Detours<C>>,
    ) -> Self {
        let (route, closed, mut costs, routes) = match found {
            Some(found) => (Some(found.route), found.closed, found.costs, found.routes),
            None => Default::default(),
        };
        let best = route.as_ref().map_or(C::INFINITE, |route| route.cost);
        costs.extend([best, C::INFINITE]);
        let extra = |cost: &C| cost.finite().map_or(C::INFINITE, |cost| cost.minus(best));
        let extras = Amounts::new(costs.iter().map(extra).collect(), searcher.exponent());
        costs.iter_mut().for_each(|cost| *cost = searcher.offset_cost(*cost, from, to));
        let route = route.map(|route| searcher.route(route));
        let routes = with_routes.then(|| {
            let detours = routes.into_iter().map(|detour| Some(searcher.route(*detour?)));
            detours.chain([route.clone(), None]).collect()
        });
        let (network, costs) = (searcher.network.clone(), searcher.amounts(costs));
        Self { network, ends: [from, to], close, route, closed, costs, extras, routes }
    }

    /// The best route with nothing closed.
    pub fn route(&self) -> Option<&Route> {
        self.route.as_ref()
    }

    /// Each closure along the route, in route order.
    pub fn iter(&self) -> impl Iterator<Item = Detour<'_>> {
        self.closed.iter().enumerate().map(|(entry, &closed)| self.detour(closed, entry))
    }

    /// A closure for every link or node of the network, in file or node order. Those off the route
    /// cost nothing extra, and closing either end leaves no route.
    pub fn iter_all(&self) -> impl Iterator<Item = Detour<'_>> {
        (0..).zip(self.entries()).map(|(closed, entry)| self.detour(closed, entry as usize))
    }

    fn ids(&self) -> &Ids {
        let data = &self.network.data;
        if self.close == Close::Links { &data.links.ids } else { &data.nodes.ids }
    }

    /// The entry that answers for each link or node of the network.
    fn entries(&self) -> Vec<u32> {
        let off_route = self.closed.len() as u32;
        let count = if self.close == Close::Links {
            self.network.link_count()
        } else {
            self.network.node_count()
        };
        let mut entries = vec![off_route; count];
        (0..).zip(&self.closed).for_each(|(entry, &closed)| entries[closed as usize] = entry);
        if self.close == Close::Nodes {
            let layout = self.network.layout();
            for end in self.ends.map(|end| layout.nodes.of(layout.terminal(end).departure)) {
                entries.get_mut(end as usize).into_iter().for_each(|entry| *entry = off_route + 1);
            }
        }
        entries
    }

    fn detour(&self, closed: u32, entry: usize) -> Detour<'_> {
        Detour {
            closed: self.ids().get(closed),
            cost: self.costs.get(entry),
            extra: self.extras.get(entry),
            route: self.routes.as_ref().and_then(|routes| routes[entry].as_ref()),
        }
    }

    /// The routes of `entries`, in batches that fit in memory. There is always a first.
    fn batches(self: Arc<Self>, entries: Vec<u32>) -> impl Iterator<Item = Result<Batch>> {
        let (mut start, mut longest) = (Some(0), self.network.node_count());
        std::iter::from_fn(move || {
            let range = start?..entries.len().min(start? + NODES_HELD.div_ceil(longest.max(1)));
            start = (range.end < entries.len()).then_some(range.end);
            Some(self.routes_of(&entries[range.clone()]).map(|routes| {
                let lengths = routes.iter().flatten().chain(self.route()).map(|it| it.nodes.len());
                longest = ROOM_TO_GROW * lengths.max().unwrap_or(0);
                (range, routes)
            }))
        })
    }

    fn routes_of(&self, entries: &[u32]) -> Result<Vec<Option<Route>>> {
        let Some(routes) = &self.routes else {
            let wanted = entries.iter().filter_map(|&entry| self.closed.get(entry as usize));
            let wanted = HashSet::from_iter(wanted.copied());
            let is_routed = |closed| wanted.contains(&closed);
            let network = self.network.with_control(Arc::default());
            return network
                .detours_between(self.ends, self.close, Some(&is_routed))?
                .routes_of(entries);
        };
        Ok(entries.iter().map(|&entry| routes[entry as usize].clone()).collect())
    }
}
