//! An answer for a person at a terminal: the gist, then as many rows as are worth reading.

mod cells;
mod layout;
mod routes;

use std::cmp::Reverse;

use byway_model::table::{More, Role, Sheet, Style, Table, Unit, Values};
use byway_model::words::{counted, grouped};
use byway_model::{Decimal, Result, escape::one_line};
use cells::Row;

use crate::spelling::spelled;

/// Rows shown of an answer about closures, and of any other.
const WORST_ROWS: usize = 20;
const FIRST_ROWS: usize = 100;

/// The text for a terminal that is `width` columns wide.
pub fn render(table: &Table, more: More, width: usize) -> Result<String> {
    let (is_ranking, is_about_closures) =
        (table.about.style == Style::Ranking, table.about.style != Style::Figures);
    if table.about.rows_asked.is_none()
        && table.about.highlights.iter().any(|list| !list.rows.is_empty())
    {
        return Ok(highlights(table, width));
    }
    let limit = table.about.rows_asked.unwrap_or(if is_ranking { WORST_ROWS } else { FIRST_ROWS });
    let pages = table.pages_beyond(limit, more)?;
    let sheets: Vec<_> = [table].into_iter().chain(&pages).map(Sheet::labelled).collect();
    let known: usize = sheets.iter().map(|sheet| sheet.len).sum();
    let rows: Vec<Row> = match table.playing(Role::Severity(Unit::Cost)) {
        Some(Values::Amounts(extras)) if is_ranking && known > limit => {
            let mut order: Vec<_> = (0..extras.len()).collect();
            order.sort_by_cached_key(|&row| Reverse(extras.get(row).unwrap_or(Decimal::MAX)));
            order.iter().take(limit).map(|&row| (&*sheets[0].columns, row)).collect()
        }
        _ => sheets.iter().flat_map(rows_of).take(limit).collect(),
    };

    let mut parts = vec![if is_about_closures { gist(table, width) } else { summary(table) }];
    let mut notes = Vec::new();
    if known > rows.len() {
        // Counting the rows of a streamed answer would mean working all of it out.
        let total = if more.next().is_none() { Some(known) } else { table.about.row_count };
        notes.push(remainder(rows.len(), total, is_ranking));
    }
    if table.playing(Role::Rank).is_some() {
        parts.extend(rows.iter().map(|&row| routes::ranked(table, row, width)));
    } else if !rows.is_empty() {
        let column = |index| cells::column(&rows, index, is_about_closures);
        let (columns, rounded): (Vec<_>, Vec<_>) =
            (0..sheets[0].columns.len()).filter_map(column).unzip();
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

/// The sentences, and each short list under its title.
fn highlights(table: &Table, width: usize) -> String {
    let (sheet, mut parts) = (Sheet::labelled(table), vec![gist(table, width)]);
    for list in table.about.highlights.iter().filter(|list| !list.rows.is_empty()) {
        let rows: Vec<Row> = list.rows.iter().map(|&row| (&*sheet.columns, row)).collect();
        let columns =
            (0..sheet.columns.len()).filter_map(|index| Some(cells::column(&rows, index, true)?.0));
        parts.push(format!("{}\n{}", list.title, layout::table(&Vec::from_iter(columns), width)));
    }
    let note =
        format!("Figures are rounded. A pipe or -o FILE gets all {}.", counted(table.len(), "row"));
    parts.push(layout::wrapped(note.split(' '), "", width));
    parts.join("\n")
}

fn rows_of<'a>(sheet: &'a Sheet) -> impl Iterator<Item = Row<'a>> {
    (0..sheet.len).map(|row| (&*sheet.columns, row))
}

fn gist(table: &Table, width: usize) -> String {
    let lines = |sentence: &String| layout::wrapped(one_line(sentence).split(' '), "", width);
    table.about.sentences.iter().map(lines).collect()
}

fn summary(table: &Table) -> String {
    let fields = Sheet::summary(table).columns;
    let width = fields.iter().map(|field| field.name.len()).max().unwrap_or(0) + 1;
    let line = |name: &str, cell| {
        let line = format!("{:width$} {}", format!("{name}:"), spelled(cell));
        format!("{}\n", line.trim_end())
    };
    fields.iter().map(|field| line(&field.name, field.cell(0))).collect()
}

fn remainder(shown: usize, total: Option<usize>, is_ranking: bool) -> String {
    let rest = total.map_or("more rows".into(), |total| counted(total - shown, "more row"));
    format!(
        "… and {rest} after the {} {}.",
        if is_ranking { "worst" } else { "first" },
        grouped(shown)
    )
}
