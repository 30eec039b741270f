//! What closures would do, in sentences. The one that matters most comes first.

use super::{
    Terms, counted, counted_amount, noun,
    numbers::{grouped, share},
};
use crate::model::{Amounts, Decimal};

pub(super) fn scan(terms: Terms) -> Option<Vec<String>> {
    let (stranded, noun) = (terms.amounts("stranded_demand")?, noun(terms.0));
    let mut sentences = Vec::new();
    if let Some((row, trips)) = greatest(stranded) {
        let of_all = of_whole(trips, terms.amount("demand"), "of all");
        let trips = counted_amount(trips, "trip");
        sentences.push(format!("{} would cut off {trips}{of_all}.", terms.closing(row)));
        if let others @ 1.. = stranded.iter().filter(|&a| a > Some(Decimal::ZERO)).count() - 1 {
            let others = counted(others, &format!("other listed {noun}"));
            sentences.push(format!("{others} would also cut trips off."));
        }
    }
    if let Some((row, extra)) = greatest(terms.amounts("extra_cost")?) {
        let (closing, cost) = (terms.closing(row), terms.cost(extra));
        let of_all = of_whole(extra, terms.amount("base_cost"), "of the total");
        let delayed = counted_amount(terms.amounts("delayed_demand")?.get(row)?, "trip");
        sentences.push(format!(
            "{closing} would add the most cost: {cost}{of_all}, shared by {delayed}."
        ));
    }
    if sentences.is_empty() {
        sentences.push(format!("No listed {noun} would delay a trip or cut one off."));
    }
    Some(sentences)
}

pub(super) fn impact(terms: Terms) -> Option<Vec<String>> {
    let trips = |figure| Some(counted_amount(terms.amount(figure)?, "trip"));
    let (delayed, stranded) = (trips("delayed_demand")?, trips("stranded_demand")?);
    let extra = terms.cost(terms.amount("extra_cost")?);
    Some(vec![format!(
        "These closures would cut off {stranded} and delay {delayed}, adding {extra} to their cost."
    )])
}

pub(super) fn redundancy(terms: Terms) -> Option<Vec<String>> {
    let extras = terms.amounts("extra")?;
    let links = counted(extras.len(), "link");
    let mut sentences = vec![match extras.iter().filter(Option::is_none).count() {
        0 => "Every link has a way round it.".into(),
        1 => format!("1 of {links} has no way round it."),
        alone => format!("{} of {links} have no way round them.", grouped(alone)),
    }];
    if let Some((row, extra)) = greatest(extras) {
        let (closing, extra) = (terms.closing(row), terms.cost(extra));
        sentences.push(format!("{closing} would force the longest way round, adding {extra}."));
    }
    Some(sentences)
}

pub(super) fn detours(terms: Terms, from: u32, to: u32) -> Option<Vec<String>> {
    let Some(base) = terms.amount("cost") else { return Some(vec![super::route(terms, from, to)]) };
    let (extras, noun) = (terms.amounts("extra")?, noun(terms.0));
    let (from, to) = (terms.node(from), terms.node(to));
    let can_be_cut = extras.iter().any(|extra| extra.is_none());
    let mut sentences = Vec::new();
    if can_be_cut {
        let closing = closing_any(terms, extras, None);
        sentences.push(format!("{closing} would leave no route."));
    }
    let cost = terms.cost(base);
    match (greatest(extras), can_be_cut) {
        (Some((_, extra)), _) => {
            let closing = closing_any(terms, extras, Some(extra));
            let (of_it, extra) = (of_whole(extra, Some(base), "more"), terms.cost(extra));
            sentences.push(format!("{closing} would add the most to the route: {extra}{of_it}."));
        }
        (None, false) => sentences.push(format!("No one {noun}'s closure would add any cost.")),
        (None, true) => {}
    }
    sentences.push(format!("With nothing closed, the route from {from} to {to} costs {cost}."));
    Some(sentences)
}

/// The closure whose amount is `wanted`, or how many there are, as the subject of a sentence.
fn closing_any(terms: Terms, amounts: &Amounts, wanted: Option<Decimal>) -> String {
    let rows: Vec<_> = (0..amounts.len()).filter(|&row| amounts.get(row) == wanted).collect();
    match rows[..] {
        [row] => terms.closing(row),
        _ => format!("Closing any one of {}", counted(rows.len(), noun(terms.0))),
    }
}

/// The first row with the greatest finite amount, if that is above zero.
fn greatest(amounts: &Amounts) -> Option<(usize, Decimal)> {
    let finite = amounts.iter().enumerate().filter_map(|(row, amount)| Some((row, amount?)));
    finite.min_by(|a, b| b.1.cmp(&a.1)).filter(|&(_, amount)| amount > Decimal::ZERO)
}

/// Such as ` (12% of all)`, or nothing where the whole is not positive.
fn of_whole(part: Decimal, whole: Option<Decimal>, words: &str) -> String {
    let share = whole.and_then(|whole| share(part, whole));
    share.map(|share| format!(" ({share} {words})")).unwrap_or_default()
}
