//! An answer for a person at a terminal: the gist, then as many rows as are worth reading.

mod cells;
mod layout;
mod rankings;
mod routes;

use byway_model::table::{More, Role, Sheet, Style, Table, Unit, Value};
use byway_model::words::{counted, grouped};
use byway_model::{Result, escape::one_line};
use cells::Row;

use crate::naming::RowNames;
use crate::spelling::{figure, spelled};

/// Rows shown of an answer about closures, and of any other.
const WORST_ROWS: usize = 20;
const FIRST_ROWS: usize = 100;

/// The text for a terminal that is `width` columns wide.
pub fn render(table: &Table, more: More, width: usize) -> Result<String> {
    let (about, names) = (&table.about, RowNames::new(table));
    // The closures along a short route are best read in its order.
    let is_short_route = about.route.is_some() && table.len() <= WORST_ROWS;
    let (listed, lists): (Vec<_>, Vec<_>) = match about.rows_asked {
        Some(_) => rankings::all(&names, table, width).into_iter().unzip(),
        None => {
            let rankings = about.rankings.iter().filter(|_| !is_short_route);
            rankings.filter_map(|ranking| rankings::worst(&names, table, ranking, width)).unzip()
        }
    };
    let mut parts =
        vec![if about.style == Style::Figures { summary(table) } else { gist(table, width) }];
    let note = if lists.is_empty() {
        first_rows(&names, table, more, width, &mut parts)?
    } else {
        let rows = Vec::from_iter(listed.concat().into_iter().map(|row| (table, row)));
        parts.extend(lists.into_iter().chain(routes::detours(&names, &rows, width)));
        format!(
            "Figures are rounded. A pipe or -o FILE gets all {} in full.",
            counted(table.len(), "row")
        )
    };
    let notes =
        Vec::from_iter(about.caveats.iter().chain([&note]).flat_map(|it| it.split_whitespace()));
    parts.extend((!notes.is_empty()).then(|| layout::wrapped(notes, "", width)));
    Ok(parts.join("\n"))
}

/// Adds the first rows to `parts`, and says what they leave out.
fn first_rows(
    names: &RowNames,
    table: &Table,
    more: More,
    width: usize,
    parts: &mut Vec<String>,
) -> Result<String> {
    let (is_ranking, may_round) =
        (table.about.style == Style::Ranking, table.about.style != Style::Figures);
    let limit = if is_ranking { WORST_ROWS } else { FIRST_ROWS };
    let pages = table.pages_beyond(limit, more)?;
    let sheets: Vec<_> = [table].into_iter().chain(&pages).map(Sheet::labelled).collect();
    let known: usize = sheets.iter().map(|sheet| sheet.len).sum();
    let all_rows = sheets.iter().flat_map(|sheet| (0..sheet.len).map(move |row| (sheet, row)));
    let rows: Vec<Row> = all_rows.take(limit).collect();

    let mut notes = Vec::new();
    if known > rows.len() {
        // Counting the rows of a streamed answer would mean working all of it out.
        let total = if more.next().is_none() { Some(known) } else { table.about.row_count };
        let rest = total.map_or("more rows".into(), |all| counted(all - rows.len(), "more row"));
        notes.push(format!("… and {rest} after the first {}.", grouped(rows.len())));
    }
    if table.playing(Role::Rank).is_some() {
        parts.extend(
            rows.iter().map(|&(sheet, row)| routes::ranked(names, sheet.table, row, width)),
        );
    } else if !rows.is_empty() {
        let column = |index| cells::column(&rows, index, may_round);
        let (columns, rounded): (Vec<_>, Vec<_>) =
            (0..sheets[0].columns.len()).filter_map(column).unzip();
        parts.push(layout::table(&columns, width, 1));
        let rows = Vec::from_iter(rows.iter().map(|&(sheet, row)| (sheet.table, row)));
        parts.extend(routes::detours(names, &rows, width));
        notes.extend(rounded.contains(&true).then(|| "Figures are rounded.".into()));
    }
    notes.extend((!notes.is_empty()).then(|| "A pipe or -o FILE gets the whole answer.".into()));
    Ok(notes.join(" "))
}

fn gist(table: &Table, width: usize) -> String {
    let lines = |sentence: &String| layout::wrapped(one_line(sentence).split(' '), "", width);
    table.about.sentences.iter().map(lines).collect()
}

fn summary(table: &Table) -> String {
    let fields = Sheet::summary(table).columns;
    let width = fields.iter().map(|field| field.name.len()).max().unwrap_or(0) + 1;
    let lines = fields.iter().zip(&table.summary).map(|(field, about)| {
        let mut text = spelled(field.cell(0));
        if let (Value::Amount(cost @ Some(_), unit @ (Unit::Cost | Unit::TripCost)), Some(name)) =
            (&about.value, &table.network.metadata.unit)
        {
            let (exact, familiar) = (counted(text, name), figure(table, *cost, Some(*unit)));
            text = if familiar.contains(name) { exact } else { format!("{exact} ({familiar})") };
        }
        format!("{}\n", format!("{:width$} {text}", format!("{}:", field.name)).trim_end())
    });
    lines.collect()
}
