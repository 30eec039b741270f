//! Detours as a table, and in words.

use std::{ops::Range, sync::Arc};

use byway_model::table::{
    Directions, Explanation, Ranking, Reasons, Role, Style, Table, Unit, Value, Values, worst_first,
};
use byway_model::{Decimal, NodeId, words};
use foldhash::HashMap;

use super::{Close, Detours};
use crate::queries::links::with_links;
use crate::queries::routes::{tell_route, with_routes};
use crate::{Pages, Result, Route};

/// A report draws the detours of this many batches of the worst closures.
const BATCHES_DRAWN: usize = 2;

impl Detours {
    /// [`Detours::iter_all`] as a table.
    pub fn into_table_of_all(self) -> Table {
        Rows::new(self, true).whole()
    }

    /// The same in pages, since with routes every row may hold a long one.
    pub fn into_pages_of_all(self) -> Pages<'static> {
        match self.routes {
            Some(_) => self.into_pages_with_routes(true).expect("the routes are known"),
            None => self.into_table_of_all().into(),
        }
    }

    /// The closures along the route, or else `all`, each with its detour. The detours are found a
    /// page at a time, so they need not fit in memory together.
    pub fn into_pages_with_routes(self, all: bool) -> Result<Pages<'static>> {
        let rows = Rows::new(self, all);
        let (whole, batches) = (
            rows.table(0..rows.entries.len()),
            rows.detours.clone().batches(rows.entries.to_vec()),
        );
        let mut pages = batches.map(move |batch| {
            batch.map(|(range, routes)| {
                with_routes(rows.table(range), routes.iter().map(Option::as_ref))
            })
        });
        let mut first = pages.next().expect("there is a first batch")?;
        if first.len() < whole.len() {
            let about = &mut first.about;
            (about.row_count, about.sentences) = (Some(whole.len()), whole.about.sentences);
            (about.style, about.rankings) = (Style::Findings, Vec::new());
        }
        Ok(Pages { first, rest: Box::new(pages) })
    }
}

/// The closures along the route, with each link's ends in the order of travel.
impl From<Detours> for Table {
    fn from(detours: Detours) -> Self {
        Rows::new(detours, false).whole()
    }
}

/// The closures that a table lists.
#[derive(Clone)]
struct Rows {
    detours: Arc<Detours>,
    /// Whether they are all those of the network, and not just those along the route.
    are_all: bool,
    entries: Arc<[u32]>,
}

impl Rows {
    fn new(detours: Detours, are_all: bool) -> Self {
        let entries =
            if are_all { detours.entries() } else { (0..detours.closed.len() as u32).collect() };
        Self { detours: detours.into(), are_all, entries: entries.into() }
    }

    fn whole(self) -> Table {
        let table = self.table(0..self.entries.len());
        let Some(routes) = &self.detours.routes else { return table };
        with_routes(table, self.entries.iter().map(|&entry| routes[entry as usize].as_ref()))
    }

    fn table(&self, rows: Range<usize>) -> Table {
        let Detours { network, ends, route, costs, extras, .. } = &*self.detours;
        let (ends, best) = (*ends, route.as_ref().map(Route::cost));
        let entries = || self.entries[rows.clone()].iter().map(|&entry| entry as usize);
        let mut table = self
            .subjects(rows.clone())
            .with_figure("cost", "cost of the best route", Value::cost(best))
            .with_column("cost", Role::Amount(Unit::Cost), costs.select(entries()))
            .headed("Whole route")
            .with_column("extra", Role::Severity(Unit::Cost), extras.select(entries()))
            .headed("Adds");
        let about = &mut table.about;
        (about.style, about.directions) = (Style::Ranking, Directions::Travelled);
        (about.starts, about.ends) = (vec![ends[0]], vec![ends[1]]);
        about.route = route.clone().map(|route| (route.nodes, route.links));
        about.cut_off = "No detour".into();
        about.rankings = vec![
            Ranking::of_infinite("No detour", &["extra"]),
            Ranking::new("Longest detours", &["extra", "cost"]),
        ];
        about.notes.extend(route.is_none().then(|| network.why_unreachable(ends)).flatten());
        let all = self.clone();
        table.explained_by(move |_| all.explain(rows).unwrap_or_default()).told_by(move |table| {
            tell(table, ends, best).unwrap_or_else(|| tell_route(table, ends, None))
        })
    }

    /// A table with the columns that say what closes.
    fn subjects(&self, rows: Range<usize>) -> Table {
        let Detours { network, close, route, closed: along, .. } = &*self.detours;
        let closed = match self.are_all {
            true => rows.clone().map(|row| row as u32).collect(),
            false => along[rows.clone()].to_vec(),
        };
        if *close == Close::Nodes {
            return network.table("Detours", "node").with_column(
                "node",
                Role::Subject,
                Values::Nodes(closed),
            );
        }
        let table = network.table("Detours", "link");
        let Some(route) = route.as_ref().filter(|_| !self.are_all) else {
            return with_links(table, closed);
        };
        let mut firsts = along.iter().peekable();
        let steps = route.links.iter().zip(route.nodes.windows(2));
        let steps = steps.filter(|(link, _)| firsts.next_if_eq(link).is_some());
        let (from, to) =
            steps.skip(rows.start).take(rows.len()).map(|(_, step)| (step[0], step[1])).unzip();
        table
            .with_column("link", Role::Subject, Values::Links(closed))
            .with_column("from", Role::From, Values::Nodes(from))
            .with_column("to", Role::To, Values::Nodes(to))
    }

    /// Each distinct detour of the worst `rows`, from where it leaves the route to where it rejoins.
    fn explain(&self, rows: Range<usize>) -> Result<Reasons> {
        let (Detours { route: Some(best), closed, extras, .. }, entries) =
            (&*self.detours, &self.entries[rows])
        else {
            return Ok(Reasons::default());
        };
        let has_detour = |&row: &usize| {
            (entries[row] as usize) < closed.len() && extras.get(entries[row] as usize).is_some()
        };
        let by_row = extras.select(entries.iter().map(|&entry| entry as usize));
        let worst = worst_first((0..entries.len()).filter(has_detour), [&by_row; 2]);
        let batches = self.detours.clone().batches(worst.iter().map(|&row| entries[row]).collect());
        let (mut explanations, mut known) = (Vec::<Explanation>::new(), HashMap::default());
        for batch in batches.take(BATCHES_DRAWN) {
            let (range, routes) = batch?;
            for (&row, route) in worst[range].iter().zip(routes.iter().flatten()) {
                let own = words::departure(&route.links, &best.links);
                let detour = (route.nodes[own.start..=own.end].to_vec(), route.links[own].to_vec());
                let index = *known.entry(detour.clone()).or_insert_with(|| {
                    explanations.push(Explanation { detour, ..Explanation::default() });
                    explanations.len() - 1
                });
                explanations[index].rows.push(row);
            }
        }
        Ok(Reasons { explanations, ..Reasons::default() })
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
            _ => {
                let (count, first) =
                    (words::counted(rows.len(), noun), words::subject(table, rows[0]));
                format!("Closing any of {count}, such as {first},")
            }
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
    let closed = words::closed(table).unwrap_or_else(|| "nothing closed".into());
    sentences.push(format!("With {closed}, the route from {from} to {to} costs {best}."));
    Some(sentences)
}
