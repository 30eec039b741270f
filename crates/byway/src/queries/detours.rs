//! The best route with each of its links or nodes closed in turn.

use std::str::FromStr;

use byway_core::{cost::Width, detours, detours::detours, graph};
use byway_model::table::{Directions, Role, Style, Table, Unit, Value, Values};
use byway_model::{Amounts, Decimal, Id, Ids, NodeId, message, words};

use super::links::with_links;
use super::routes::{tell_route, with_routes};
use crate::network::{Searcher, search};
use crate::{Error, Key, Network, Pages, Result, Route};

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
        self.detours_between(self.node(from)?.0, self.node(to)?.0, close, false)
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
        self.detours_between(self.node(from)?.0, self.node(to)?.0, close, true)
    }

    fn detours_between(
        &self,
        from: NodeId,
        to: NodeId,
        close: Close,
        with_routes: bool,
    ) -> Result<Detours> {
        let layout = self.layout();
        let elements = match close {
            Close::Links => graph::Close::Edges(&layout.links),
            Close::Nodes => graph::Close::Vertices(&layout.nodes),
        };
        search!(self, |searcher| {
            let find =
                |ends| detours(searcher.graph, ends, elements, &|_| with_routes, &self.control);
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
        let entries = self.entries();
        let starts = (rows_a_page..entries.len()).step_by(rows_a_page);
        let page = move |start: usize| {
            let entries = &entries[start..][..rows_a_page.min(entries.len() - start)];
            let (table, closed) =
                (self.blank_table(), (start as u32..).take(entries.len()).collect());
            let table = match self.close {
                Close::Links => with_links(table, closed),
                Close::Nodes => table.with_column("node", Role::Subject, Values::Nodes(closed)),
            };
            self.with_detours(table, entries)
        };
        Pages { first: page(0), rest: Box::new(starts.map(page).map(Ok)) }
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

    fn blank_table(&self) -> Table {
        let mut table =
            self.network.table("Detours", if self.close == Close::Links { "link" } else { "node" });
        let about = &mut table.about;
        (about.style, about.directions) = (Style::Ranking, Directions::Travelled);
        (about.starts, about.ends) = (vec![self.ends[0]], vec![self.ends[1]]);
        about.route = self.route.clone().map(|route| (route.nodes, route.links));
        about.cut_off = "No detour".into();
        about.notes.extend(
            self.route.is_none().then(|| self.network.why_unreachable(self.ends)).flatten(),
        );
        table.with_figure(
            "cost",
            "cost of the best route",
            Value::cost(self.route().map(Route::cost)),
        )
    }

    fn with_detours(&self, table: Table, entries: &[u32]) -> Table {
        let rows = || entries.iter().map(|&entry| entry as usize);
        let mut table = table
            .with_column("cost", Role::Amount(Unit::Cost), self.costs.select(rows()))
            .with_column("extra", Role::Severity(Unit::Cost), self.extras.select(rows()));
        if let Some(routes) = &self.routes {
            table = with_routes(table, rows().map(|entry| routes[entry].as_ref()));
        }
        let (ends, best) = (self.ends, self.route().map(Route::cost));
        table.told_by(move |table| {
            tell(table, ends, best).unwrap_or_else(|| tell_route(table, ends, None))
        })
    }
}

/// The closures along the route, with each link's ends in the order of travel.
impl From<Detours> for Table {
    fn from(detours: Detours) -> Self {
        let (table, closed) = (detours.blank_table(), detours.closed.clone());
        let table = match detours.close {
            Close::Nodes => table.with_column("node", Role::Subject, Values::Nodes(closed)),
            Close::Links => {
                let mut firsts = closed.iter().peekable();
                let steps = detours
                    .route()
                    .into_iter()
                    .flat_map(|route| route.links.iter().zip(route.nodes.windows(2)));
                let steps = steps.filter(|(link, _)| firsts.next_if_eq(link).is_some());
                let (from, to) = steps.map(|(_, step)| (step[0], step[1])).unzip();
                table
                    .with_column("link", Role::Subject, Values::Links(closed))
                    .with_column("from", Role::From, Values::Nodes(from))
                    .with_column("to", Role::To, Values::Nodes(to))
            }
        };
        detours.with_detours(table, &Vec::from_iter(0..detours.closed.len() as u32))
    }
}

/// The answer in words, if there is a route.
fn tell(table: &Table, ends: [NodeId; 2], best: Option<Decimal>) -> Option<Vec<String>> {
    let (network, noun, extras, best) =
        (&table.network, &table.about.noun, table.amounts("extra")?, best?);
    let closing_any = |extra| {
        let rows: Vec<_> = (0..extras.len()).filter(|&row| extras.get(row) == extra).collect();
        match rows[..] {
            [row] => words::closing(table, row),
            _ => format!("Closing any one of {}", words::counted(rows.len(), noun)),
        }
    };
    let mut sentences = Vec::new();
    if extras.count_finite() < extras.len() {
        sentences.push(format!("{} would leave no route.", closing_any(None)));
    }
    if let Some((_, extra)) = extras.greatest() {
        let (closing, share) = (closing_any(Some(extra)), words::of_whole(extra, best, "more"));
        let extra = words::cost(network, extra);
        sentences.push(format!("{closing} would add the most to the route: {extra}{share}."));
    } else if sentences.is_empty() {
        sentences.push(format!("No one {noun}'s closure would add any cost."));
    }
    let ([from, to], best) =
        (ends.map(|end| words::node(network, end)), words::cost(network, best));
    sentences.push(format!("With nothing closed, the route from {from} to {to} costs {best}."));
    Some(sentences)
}
