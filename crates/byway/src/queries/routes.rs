//! Many routes between two nodes: all that tie, or the best few.

use byway_core::routes::{Corridor, Ranked};
use byway_core::with_graph;
use byway_io::model::{Column, Question, Table, Value, Values};

use crate::{Error, Key, Network, Pages, Result, Route, Stop};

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
        ends: [u32; 2],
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
        let (mut routes, mut listed) = (self.listed(ends, listing)?, 0);
        let mut next_page = move || {
            let (mut page, mut size) = (Vec::new(), 0);
            while size < nodes_a_page
                && let Some(route) = routes.next().transpose()?
            {
                size += route.nodes.len();
                page.push(route);
            }
            listed += page.len();
            Ok(self.route_table(ends, listed - page.len(), page))
        };
        let mut first = next_page()?;
        first.summary.extend(ties.map(|ties| ("count", Value::Count(ties))));
        let rest = std::iter::repeat_with(next_page)
            .take_while(|page| !page.as_ref().is_ok_and(Table::is_empty));
        Ok(Pages { first, rest: Box::new(rest) })
    }

    fn listed(&self, ends: [u32; 2], listing: Listing) -> Result<Routes<'_>> {
        let open = usize::from(self.are_open(ends));
        Ok(match listing {
            Listing::Best => Box::new(self.best_route(ends)?.into_iter().map(Ok)),
            Listing::Tied(most) => with_graph!(self.graph()?, graph => {
                let routes = Corridor::by_sweep(graph.forward(), ends).into_routes().take(most * open);
                Box::new(routes.map(|route| Ok(self.control.check().map(|()| self.named(graph, route))?)))
            }),
            Listing::Ranked(most) => with_graph!(self.graph()?, graph => {
                let routes = Ranked::new(graph.forward(), ends, &self.control).take(most * open);
                Box::new(routes.map(|route| Ok(self.named(graph, route?))))
            }),
        })
    }

    fn route_table(&self, [from, to]: [u32; 2], earlier: usize, routes: Vec<Route>) -> Table {
        let each = || routes.iter();
        let columns = vec![
            Column::new(
                "rank",
                Values::Counts((earlier as u64 + 1..).take(routes.len()).collect()),
            ),
            Column::new("cost", Values::Amounts(each().map(|route| Some(route.cost)).collect())),
            Column::new(
                "hops",
                Values::Counts(each().map(|route| route.links.len() as u64).collect()),
            ),
            Column::new(
                "nodes",
                Values::NodeLists(each().map(|route| route.nodes.iter().copied()).collect()),
            ),
            Column::new(
                "links",
                Values::LinkLists(each().map(|route| route.links.iter().copied()).collect()),
            ),
        ];
        let summary = vec![("cost", Value::Amount(routes.first().map(Route::cost)))];
        self.table(Question::Route { from, to }, summary, columns)
    }
}
