//! Each link's own detour.

use byway_core::{Ends, cost::Width, redundancy::detour_costs, search::Bidirectional};
use byway_model::table::{Explanation, Ranking, Reasons, Role, Style, Table, Unit, Value};
use byway_model::words::{counted, grouped};
use byway_model::{Amounts, Decimal, Id, LinkId, NodeId, words};
use rayon::prelude::*;

use super::{EXPLAINED_ROWS, links::with_links};
use crate::network::{Searcher, search};
use crate::{Index, Network, Reach, Result};

/// Explained links × all links that take about a second.
const BUDGET: usize = 20_000_000;

/// For each link, the best way between its ends without it. A two-way link has the worse of two.
#[derive(Clone, Debug)]
pub struct Redundancy {
    network: Network,
    costs: Amounts,
    detour_costs: Amounts,
}

impl Network {
    /// The best way round each link. It takes no account of who travels: see [`Network::scan`].
    ///
    /// ```
    /// let town = byway::Network::two_way([(1, 2, 1), (2, 3, 1), (3, 1, 5), (3, 4, 1)])?;
    /// let detours: Vec<_> = town.redundancy()?.iter().map(|(_, cost)| cost).collect();
    /// assert_eq!(detours, [Some(6.into()), Some(6.into()), Some(2.into()), None]);
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn redundancy(&self) -> Result<Redundancy> {
        let [costs, detour_costs] = search!(self, |searcher| searcher.detour_costs()?);
        Ok(Redundancy { network: self.clone(), costs, detour_costs })
    }
}

impl<C: Width> Searcher<'_, C> {
    /// Each link's own cost and that of its detour, in the direction with the dearer detour.
    fn detour_costs(self) -> Result<[Amounts; 2]> {
        let (network, layout, links) =
            (self.network, self.network.layout(), &self.network.data.links);
        let by_edge = detour_costs(self.graph, &network.control)?;
        let of_link = |sides: &mut Bidirectional<C>, link: LinkId| {
            let Ends { source: tail, target: head } = links.ends.ends(link);
            let is_plain = ![tail, head].iter().any(|&end| layout.nodes.is_shared(end));
            let alone = layout
                .links
                .members(link)
                .filter(|&edge| is_plain && !layout.links.is_shared(edge));
            let mut one_way = |backward: bool, [from, to]: [NodeId; 2]| {
                let side =
                    |edge: u32| usize::from(backward != layout.backward.contains(edge as usize));
                // Loops, closed links and links beside a road rule need a search of their own.
                let known = alone.clone().find_map(|edge| by_edge[edge as usize][side(edge)]);
                let search = |ends| {
                    sides.cost(self.graph.forward(), ends, |edge| layout.links.of(edge) == link)
                };
                let cost = known.or_else(|| self.ends(from, to).map(search)).unwrap_or(C::INFINITE);
                self.offset_cost(cost, from, to)
            };
            let forward = one_way(false, [tail, head]);
            let backward =
                links.ends.two_way.contains(link as usize).then(|| one_way(true, [head, tail]));
            network
                .control
                .check()
                .map(|()| (backward > Some(forward), backward.unwrap_or_default().max(forward)))
        };
        let found = (0..links.len() as LinkId)
            .into_par_iter()
            .with_min_len(1 << 12)
            .map_init(Bidirectional::default, of_link);
        let (is_backward, detours): (Vec<_>, _) =
            found.collect::<std::result::Result<(_, _), _>>()?;
        let mut costs = Amounts::clone(&links.costs);
        if let Some(reverse_costs) = &links.reverse_costs {
            costs.append(reverse_costs.clone());
            costs = costs.select(
                (0..links.len()).map(|link| link + links.len() * usize::from(is_backward[link])),
            );
        }
        Ok([network.with_closures(&costs), self.amounts(detours)])
    }
}

impl Redundancy {
    /// Each link and the cost of its detour, in file order. A loop's is zero.
    pub fn iter(&self) -> impl Iterator<Item = (Id<'_>, Option<Decimal>)> {
        (0..)
            .zip(self.detour_costs.iter())
            .map(|(link, cost)| (self.network.data.links.ids.get(link), cost))
    }

    /// The number of links that have no way round.
    pub fn without_detour(&self) -> usize {
        self.detour_costs.len() - self.detour_costs.count_finite()
    }
}

impl From<Redundancy> for Table {
    fn from(answer: Redundancy) -> Self {
        let (network, alone) = (answer.network.clone(), answer.without_detour());
        let costs = answer.costs;
        let extras = answer.detour_costs.minus(&costs);
        let mut table =
            with_links(network.table("Redundancy", "link"), (0..costs.len() as LinkId).collect())
                .with_figure("links", "links", Value::count(costs.len()))
                .with_figure("without_detour", "with no way round", Value::count(alone))
                .with_column("cost", Role::Amount(Unit::Cost), costs)
                .with_column("detour_cost", Role::Amount(Unit::Cost), answer.detour_costs)
                .headed("Way round")
                .with_column("extra", Role::Severity(Unit::Cost), extras)
                .headed("Adds");
        (table.about.style, table.about.cut_off) = (Style::Ranking, "No way round".into());
        table.about.rankings = vec![
            Ranking::new("Longest ways round", &["extra", "cost", "detour_cost"]),
            Ranking::of_infinite("No way round", &["extra", "cost"]),
        ];
        let explain = move |table: &Table| {
            let rows = table.leading_rows(EXPLAINED_ROWS.min(BUDGET / table.len().max(1)));
            let found = rows.into_par_iter().flat_map(|row| network.way_round(row as LinkId));
            Reasons { explanations: found.collect(), ..Reasons::default() }
        };
        table.explained_by(explain).told_by(move |table| tell(table, alone))
    }
}

impl Network {
    /// The worse of a link's ways round, or else the smaller side of the cut that it makes.
    fn way_round(&self, link: LinkId) -> Result<Explanation> {
        let (without, links) = (self.without_links([Index(link)])?, &self.data.links.ends);
        let ends = [&links.tails, &links.heads].map(|ends| Index(ends[link as usize]));
        let ways = [ends, [ends[1], ends[0]]]
            .into_iter()
            .take(1 + usize::from(links.two_way.contains(link as usize)));
        let (mut explanation, mut worst) =
            (Explanation { rows: vec![link as usize], ..Explanation::default() }, None);
        for [from, to] in ways {
            let Some(route) = without.route(from, to)? else {
                let side =
                    |end, reverse| without.distances_with([end], Reach { within: None, reverse });
                let smaller =
                    std::cmp::min_by_key(side(from, false)?, side(to, true)?, |it| it.reached());
                let reached = (0..)
                    .zip(smaller.costs().iter())
                    .filter_map(|(node, cost)| cost.and(Some(node)));
                return Ok(Explanation {
                    cut_off: reached.collect(),
                    detour: Default::default(),
                    ..explanation
                });
            };
            if Some(route.cost) > worst {
                (worst, explanation.detour) = (Some(route.cost), (route.nodes, route.links));
            }
        }
        Ok(explanation)
    }
}

fn tell(table: &Table, alone: usize) -> Vec<String> {
    let links = counted(table.len(), "link");
    let longest =
        table.amounts("extra").and_then(Amounts::greatest).filter(|it| it.1 > Decimal::ZERO);
    let longest = longest.map(|(row, extra)| {
        let (closing, extra) = (words::closing(table, row), words::cost(&table.network, extra));
        format!("{closing} would force the longest way round, adding {extra}.")
    });
    let count = match alone {
        0 => "Every link has a way round it.".into(),
        1 => format!("1 of {links} has no way round it."),
        _ => format!("{} of {links} have no way round them.", grouped(alone)),
    };
    longest.into_iter().chain([count]).collect()
}
