//! Many routes between two nodes: all that tie, or the best few.

use byway_core::routes::{Ranked, ShortestPathDag};
use byway_model::table::{Column, Role, Table, Unit, Value, Values};
use byway_model::{Amounts, Decimal, NodeId, words};

use crate::{Error, Key, Network, Pages, Result, Route, Stop, network::search};

/// The most paths in a row that may be passed over for their needless loops.
const MOST_SKIPPED: usize = 20_000;

/// Which routes to list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Listing {
    /// The best.
    #[default]
    Best,
    /// Those that tie for best, up to this many.
    Tied(usize),
    /// The best this many.
    Ranked(usize),
}

type Routes<'a> = Box<dyn Iterator<Item = Result<Route>> + Send + 'a>;

impl Network {
    /// Every route that ties for best, one at a time.
    ///
    /// ```
    /// let square = byway::Network::two_way([(1, 2, 1), (2, 4, 1), (1, 3, 1), (3, 4, 1)])?;
    /// let routes: Vec<_> = square.tied_routes(1, 4)?.collect::<Result<_, _>>()?;
    /// assert_eq!(routes[1].to_string(), "1 → 3 → 4");
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn tied_routes(&self, from: impl Key, to: impl Key) -> Result<Routes<'_>> {
        self.listed(self.ends(from, to)?, Listing::Tied(usize::MAX))
    }

    /// Every route in order of cost, each worked out only when it is asked for.
    ///
    /// ```
    /// let town = byway::Network::one_way([("a", "b", 2), ("a", "b", 5), ("b", "c", 1)])?;
    /// assert_eq!(town.ranked_routes("a", "c")?.nth(1).unwrap()?.cost(), 6);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn ranked_routes(&self, from: impl Key, to: impl Key) -> Result<Routes<'_>> {
        self.listed(self.ends(from, to)?, Listing::Ranked(usize::MAX))
    }

    /// A listing of routes as tables, with the number of ties in the summary if `count`.
    ///
    /// ```
    /// let town = byway::Network::one_way([("a", "b", 2), ("a", "b", 5)])?;
    /// assert_eq!(town.route_pages("a", "b", byway::Listing::Ranked(9), false)?.first.len(), 2);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn route_pages(
        &self,
        from: impl Key,
        to: impl Key,
        listing: Listing,
        count: bool,
    ) -> Result<Pages<'_>> {
        self.paged(self.ends(from, to)?, listing, count, Pages::CELLS)
    }

    /// As [`Network::route_pages`], in one table.
    pub fn routes_table(
        &self,
        from: impl Key,
        to: impl Key,
        listing: Listing,
        count: bool,
    ) -> Result<Table> {
        Ok(self.paged(self.ends(from, to)?, listing, count, usize::MAX)?.first)
    }

    fn paged(
        &self,
        ends: [NodeId; 2],
        listing: Listing,
        count: bool,
        nodes_a_page: usize,
    ) -> Result<Pages<'_>> {
        let ties = (count || matches!(listing, Listing::Tied(_))).then(|| self.count_between(ends));
        let ties = match ties {
            // Ties that cannot be counted can still be listed.
            Some(Err(Error::Stopped(Stop::TooManyFreeCycles(_)))) if !count => None,
            ties => ties.transpose()?,
        };
        let (mut routes, mut listed, mut best) = (self.listed(ends, listing)?, 0, None);
        let mut next_page = move || {
            let (mut page, mut size) = (Vec::new(), 0);
            while size < nodes_a_page
                && let Some(route) = routes.next().transpose()?
            {
                size += route.nodes.len();
                page.push(route);
            }
            listed += page.len();
            best = best.or(page.first().map(Route::cost));
            Ok(self.route_table(ends, best, listed - page.len(), page))
        };
        let mut first = next_page()?;
        first.about.notes.extend(first.is_empty().then(|| self.why_unreachable(ends)).flatten());
        if let Some(ties) = ties {
            first = first.with_figure("count", "routes that tie", Value::Count(ties));
        }
        let rest = std::iter::repeat_with(next_page)
            .take_while(|page| !page.as_ref().is_ok_and(Table::is_empty));
        Ok(Pages { first, rest: Box::new(rest) })
    }

    pub(super) fn listed(&self, [from, to]: [NodeId; 2], listing: Listing) -> Result<Routes<'_>> {
        let (Listing::Tied(most) | Listing::Ranked(most)) = listing else {
            return Ok(Box::new(self.best_route([from, to])?.into_iter().map(Ok)));
        };
        search!(self, |searcher| {
            let Some(ends) = searcher.ends(from, to) else {
                return Ok(Box::new(std::iter::empty()));
            };
            let (view, control, layout) = (searcher.graph.forward(), &*self.control, self.layout());
            let routes: Box<dyn Iterator<Item = _> + Send> = match listing {
                Listing::Ranked(_) => Box::new(
                    Ranked::new(view, ends, control)
                        .skipping(move |vertex| layout.needless_after(view, vertex)),
                ),
                _ => {
                    let tied = ShortestPathDag::by_sweep(view, ends).into_routes();
                    Box::new(tied.map(|route| control.check().map(|()| route)))
                }
            };
            let mut skipped = 0;
            let straight = routes.filter_map(move |path| {
                let route = match path {
                    Ok(path) => layout.is_straight(view, &path).then(|| searcher.route(path)),
                    Err(stop) => return Some(Err(Error::Stopped(stop))),
                };
                let route = route.filter(|route| !self.turns_back(route));
                skipped = if route.is_some() { 0 } else { skipped + 1 };
                let given_up = || {
                    Err(Error::invalid(format!(
                        "the next {MOST_SKIPPED} routes only add needless loops; ask for fewer"
                    )))
                };
                route.map(Ok).or_else(|| (skipped >= MOST_SKIPPED).then(given_up))
            });
            Ok(Box::new(straight.take(most)))
        })
    }

    /// Whether a route between two places on one link goes to its end and turns back.
    fn turns_back(&self, route: &Route) -> bool {
        let is_loop =
            |link| matches!(self.data.links.ends.ends(link), ends if ends.source == ends.target);
        let is_between_places =
            [0, route.links.len()].iter().all(|&end| self.data.place(route.nodes[end]).is_some());
        is_between_places
            && matches!(route.links[..], [first, second] if first == second && !is_loop(first))
    }

    fn route_table(
        &self,
        ends: [NodeId; 2],
        best: Option<Decimal>,
        earlier: usize,
        routes: Vec<Route>,
    ) -> Table {
        let each = || routes.iter();
        let ranks = (earlier as u64 + 1..).take(routes.len()).collect();
        let costs: Amounts = each().map(|route| Some(route.cost)).collect();
        let hops = each().map(|route| route.links.len() as u64).collect();
        let mut table = self
            .table("Route", "route")
            .with_figure("cost", "cost of the best route", Value::cost(best))
            .with_column("rank", Role::Rank, Values::Counts(ranks))
            .with_column("cost", Role::Measure(Unit::Cost), costs)
            .with_column("hops", Role::Detail, Values::Counts(hops));
        [table.about.starts, table.about.ends] = ends.map(|end| vec![end]);
        let extras = move |table: &Table| {
            let costs = table.amounts("cost").into_iter().flat_map(Amounts::iter);
            let extras = Amounts::from_iter(costs.map(|cost| Some(cost? - best?)));
            vec![Column::new("extra", Role::Amount(Unit::Cost), extras).headed("Adds")]
        };
        with_routes(table, each().map(Some))
            .with_asides(extras)
            .told_by(move |table| tell_route(table, ends, best))
    }
}

/// Adds the columns `nodes` and `links`, which are empty where there is no route.
pub(super) fn with_routes<'a>(
    table: Table,
    routes: impl Iterator<Item = Option<&'a Route>> + Clone,
) -> Table {
    let lists = |part: fn(&Route) -> &[u32]| {
        routes.clone().map(|route| route.map_or(&[][..], part).iter().copied()).collect()
    };
    table
        .with_column("nodes", Role::RouteNodes, Values::NodeLists(lists(Route::node_indices)))
        .with_column("links", Role::RouteLinks, Values::LinkLists(lists(Route::link_indices)))
}

pub(super) fn tell_route(table: &Table, ends: [NodeId; 2], cost: Option<Decimal>) -> Vec<String> {
    let [from, to] = ends.map(|end| words::node(&table.network, end));
    let sentence = match cost.map(|cost| words::cost(&table.network, cost)) {
        Some(cost) => format!("the best route from {from} to {to} costs {cost}."),
        None => format!("there is no route from {from} to {to}."),
    };
    vec![words::given_closed(table, &sentence)]
}
