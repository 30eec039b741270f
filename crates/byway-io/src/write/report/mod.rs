//! A page that holds its own data, script and style, and so opens anywhere without a server.

mod data;
mod frame;
mod map;

use super::rows::{self, More, Out};
use crate::{
    Result,
    model::{Question, Table},
};

/// A streamed answer is followed until it has more rows, or more routes, than this.
const ROW_LIMIT: usize = 100_000;
const ROUTE_LIMIT: usize = 1_000;

/// The script's modules, each after those that it imports.
const MODULES: [&str; 13] = [
    include_str!("page/text.js"),
    include_str!("page/data.js"),
    include_str!("page/answer.js"),
    include_str!("page/shading.js"),
    include_str!("page/geometry.js"),
    include_str!("page/view.js"),
    include_str!("page/painter.js"),
    include_str!("page/layers.js"),
    include_str!("page/overlay.js"),
    include_str!("page/map.js"),
    include_str!("page/chart.js"),
    include_str!("page/table.js"),
    include_str!("page/main.js"),
];

const STYLE: &str = concat!(
    include_str!("page/style/page.css"),
    include_str!("page/style/map.css"),
    include_str!("page/style/chart.css"),
    include_str!("page/style/table.css"),
    include_str!("page/style/narrow.css"),
);

pub(super) fn write(table: &Table, more: More, out: Out) -> Result<()> {
    let is_route = matches!(table.question, Question::Route { .. });
    let further = rows::pages_beyond(if is_route { ROUTE_LIMIT } else { ROW_LIMIT }, table, more)?;
    let pages: Vec<_> = [table].into_iter().chain(&further).collect();
    let cut_at = more.next().map(|_| pages.iter().map(|page| page.len()).sum());
    let data = String::from_utf8(data::json(&pages)).expect("JSON is text");
    Ok(out.write_all(
        format!(
            include_str!("page/page.html"),
            title = frame::title(table),
            header = frame::header(table),
            footer = frame::footer(table, cut_at),
            credit = frame::credit(table),
            style = STYLE,
            // Only a string can hold a `<`, and there it could end the script element.
            data = data.replace('<', "\\u003c"),
            script = script(),
        )
        .as_bytes(),
    )?)
}

/// The modules as one. They share its scope, so their imports, each of one line, are dropped.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).flat_map(|line| [line, "\n"]).collect()
}
