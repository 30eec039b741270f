//! Columns in few bytes of JSON. `page/data.js` unpacks them.

use byway_model::{Decimal, Id, Ids, words::departure};
use foldhash::HashMap;
use serde_json::{Value as Json, json};

/// Each number less the one before, which takes few digits where numbers come in runs.
pub(super) fn steps(numbers: impl Iterator<Item = i64>) -> Json {
    numbers.scan(0, |last, number| Some(number - std::mem::replace(last, number))).collect()
}

/// Nodes or links as [`steps`], where none is -1.
pub(super) fn indices(indices: impl IntoIterator<Item = u32>) -> Json {
    steps(indices.into_iter().map(|index| index.cast_signed().into()))
}

/// Each distinct text once, and which of them each row has.
pub(super) fn texts<'a>(texts: impl Iterator<Item = &'a str>) -> Json {
    let (mut known, mut words) = (HashMap::default(), Vec::new());
    let choices = indices(texts.map(|text| {
        *known.entry(text).or_insert_with(|| {
            words.push(text);
            words.len() as u32 - 1
        })
    }));
    json!({ "choices": choices, "words": words })
}

/// A run of integers is given by its first.
pub(super) fn ids(ids: &Ids) -> Json {
    match ids.iter().next() {
        Some(Id::Integer(first @ 0..=1))
            if ids.iter().eq((first..).map(Id::Integer).take(ids.len())) =>
        {
            first.into()
        }
        _ => ids.iter().map(|id| id.to_string()).collect(),
    }
}

pub(super) fn number(number: Option<Decimal>) -> Json {
    let whole = number.and_then(|number| i64::try_from(number.in_units(0)?).ok());
    whole.map_or_else(|| number.map(Decimal::to_f64).into(), Json::from)
}

/// Each route as how much it keeps from the start of `base` and from its end, and what is between.
pub(super) fn routes<'a>(routes: impl Iterator<Item = &'a [u32]>, base: &[u32]) -> Json {
    let change = |route: &[u32]| {
        let own = departure(route, base);
        json!([own.start, route.len() - own.end, indices(route[own].iter().copied())])
    };
    routes.map(change).collect()
}
