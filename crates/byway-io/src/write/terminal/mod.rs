//! An answer for a person at a terminal: the gist, then as many rows as are worth reading.

mod cells;
mod layout;
mod routes;

use std::cmp::Reverse;

use cells::Row;

use super::{
    prose::{self, counted, grouped, spelled},
    rows::More,
    sheet::Sheet,
};
use crate::{
    Result,
    escape::one_line,
    model::{Decimal, Question, Table, Value, Values},
};

/// Rows shown of an answer about closures, and of any other.
const WORST_ROWS: usize = 20;
const FIRST_ROWS: usize = 100;

pub(super) fn render(table: &Table, more: More, width: usize) -> Result<String> {
    use Question::{Detours, Impact, Redundancy, Scan};
    let is_ranking = matches!(table.question, Scan | Detours { .. } | Redundancy);
    let is_about_closures = is_ranking || table.question == Impact;
    let asked = table.option("top").and_then(|top| top.parse().ok());
    let limit = asked.unwrap_or(if is_ranking { WORST_ROWS } else { FIRST_ROWS });

    let pages = super::rows::pages_beyond(limit, table, more)?;
    let sheets: Vec<_> = [table].into_iter().chain(&pages).map(Sheet::rows).collect();
    let known: usize = sheets.iter().map(|sheet| sheet.len).sum();
    let rows: Vec<Row> = match table.column("extra") {
        Some(Values::Amounts(extras)) if known > limit => {
            let mut order: Vec<_> = (0..extras.len()).collect();
            order.sort_by_cached_key(|&row| Reverse(extras.get(row).unwrap_or(Decimal::MAX)));
            order.iter().take(limit).map(|&row| (&*sheets[0].fields, row)).collect()
        }
        _ => sheets.iter().flat_map(rows_of).take(limit).collect(),
    };

    let mut parts = vec![if is_about_closures { gist(table, width) } else { summary(table) }];
    let mut notes = Vec::new();
    if known > rows.len() {
        // Counting the rows of a streamed answer would mean working all of it out.
        let total = if more.next().is_none() { Some(known) } else { stated_rows(table) };
        notes.push(remainder(rows.len(), total, is_ranking));
    }
    if matches!(table.question, Question::Route { .. }) {
        parts.extend(rows.iter().map(|&row| routes::ranked(table, row, width)));
    } else if !rows.is_empty() {
        let column = |index| cells::column(&rows, index, is_about_closures);
        let (columns, rounded): (Vec<_>, Vec<_>) =
            (0..sheets[0].fields.len()).filter_map(column).unzip();
        parts.push(layout::table(&columns, width));
        parts.extend(routes::detours(table, &rows, width));
        notes.extend(rounded.contains(&true).then(|| "Figures are rounded.".into()));
    }
    if !notes.is_empty() {
        notes.push("A pipe or -o FILE gets the whole answer.".into());
        parts.push(layout::wrapped(notes.join(" ").split(' '), "", width));
    }
    Ok(parts.join("\n"))
}

fn rows_of<'a>(sheet: &'a Sheet) -> impl Iterator<Item = Row<'a>> {
    (0..sheet.len).map(|row| (&*sheet.fields, row))
}

fn gist(table: &Table, width: usize) -> String {
    let lines = |sentence: &String| layout::wrapped(one_line(sentence).split(' '), "", width);
    prose::sentences(table).iter().map(lines).collect()
}

fn summary(table: &Table) -> String {
    let fields = Sheet::summary(table).fields;
    let width = fields.iter().map(|field| field.name.len()).max().unwrap_or(0) + 1;
    let line = |name: &str, cell| {
        let line = format!("{:width$} {}", format!("{name}:"), spelled(cell));
        format!("{}\n", line.trim_end())
    };
    fields.iter().map(|field| line(&field.name, field.cell(0))).collect()
}

fn stated_rows(table: &Table) -> Option<usize> {
    let Value::Count(pairs) = table.figure("pairs")? else { return None };
    pairs.try_into().ok()
}

fn remainder(shown: usize, total: Option<usize>, is_ranking: bool) -> String {
    let rest = total.map_or("more rows".into(), |total| counted(total - shown, "more row"));
    format!(
        "… and {rest} after the {} {}.",
        if is_ranking { "worst" } else { "first" },
        grouped(shown)
    )
}
