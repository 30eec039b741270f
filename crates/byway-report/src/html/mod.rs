//! A page that holds its own data, script and style, and so opens anywhere without a server.

mod chrome;
mod data;
mod map;
mod packing;
mod reasons;

use std::io::Write;

use byway_model::table::{More, Role, Table};
use byway_model::{Result, words::counted};

/// A streamed answer is followed until it has more rows, or more routes, than this.
const ROW_LIMIT: usize = 100_000;
const ROUTE_LIMIT: usize = 1_000;
/// Of more ranked pairs than this, only the worst are listed.
const PAIR_LIMIT: usize = 20_000;

macro_rules! page_files {
    ($($name:literal)*) => { [$(include_str!(concat!("../../page/", $name))),*] };
}

/// The script's modules, each after those that it imports.
const MODULES: &[&str] = &page_files!(
    "elements.js" "data.js" "units.js" "state.js" "rows.js" "shading.js" "details.js" "download.js"
    "geometry.js" "view.js" "painter.js" "layers.js" "labels.js" "overlay.js" "map.js" "chart.js"
    "table.js" "controls.js" "main.js"
);
const STYLES: &[&str] = &page_files!(
    "style/page.css" "style/map.css" "style/chart.css" "style/table.css" "style/narrow.css"
    "style/print.css"
);

/// Writes the page.
pub fn write(table: &Table, more: More, out: &mut dyn Write) -> Result<()> {
    let limit = if table.playing(Role::RouteLinks).is_some() { ROUTE_LIMIT } else { ROW_LIMIT };
    let further = table.pages_beyond(limit, more)?;
    let pages = [table].into_iter().chain(&further);
    let mut rows =
        Vec::from_iter(pages.flat_map(|page| (0..page.len()).map(move |row| (page, row))));
    let mut listed = more.next().map(|_| format!("the first {}", counted(rows.len(), "row")));
    let is_of_pairs = table.playing(Role::Subject).is_none() && !table.about.rankings.is_empty();
    if is_of_pairs && rows.len() > PAIR_LIMIT {
        rows = table.leading_rows(PAIR_LIMIT).into_iter().map(|row| (table, row)).collect();
        listed = Some(format!("the worst {}", counted(rows.len(), "row")));
    }
    // Only a string can hold a `<`, which could end the script element, or a control code.
    let mut data = String::new();
    for code in data::describe(table, &rows).to_string().chars() {
        match code {
            '<' | '\u{7f}'..='\u{9f}' => data += &format!("\\u{:04x}", code as u32),
            _ => data.push(code),
        }
    }
    Ok(out.write_all(
        format!(
            include_str!("../../page/page.html"),
            title = chrome::title(table),
            header = chrome::header(table),
            footer = chrome::footer(table),
            omissions = chrome::omissions(table, listed),
            credit = chrome::credit(table),
            style = STYLES.concat(),
            data = data,
            script = script(),
        )
        .as_bytes(),
    )?)
}

/// The modules as one. They share its scope, so the imports that open each are dropped.
fn script() -> String {
    let body =
        |module: &'static str| module.rsplit_once(".js\";\n").map_or(module, |(_, body)| body);
    MODULES.iter().copied().map(body).collect()
}
