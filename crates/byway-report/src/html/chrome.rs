//! The words around the map: the headline, the figures, and what made the report.

use byway_model::escape::one_line;
use byway_model::table::{Shapes, Sheet, Table, Value};
use byway_model::words::{self, counted, grouped};

use crate::spelling::{figure, spelled};

pub(super) fn title(table: &Table) -> String {
    match table.network.metadata.title.as_str() {
        "" => html(&table.about.title),
        network => html(&format!("{} · {network}", table.about.title)),
    }
}

pub(super) fn header(table: &Table) -> String {
    let (answer, rest) = table.about.sentences.split_first().unwrap_or((&table.about.title, &[]));
    let fields = Sheet::summary(table).columns.into_iter().zip(&table.summary);
    let fields = fields.filter(|(_, about)| !about.label.is_empty());
    let figures = String::from_iter(fields.map(|(field, about)| {
        let value = match about.value {
            Value::Amount(amount, unit) => figure(table, amount, Some(unit)),
            _ => field.cell(0).number().map_or_else(|| spelled(field.cell(0)), words::about),
        };
        entry(&about.label, &value)
    }));
    let (answer, rest) = (html(answer), html(&rest.join(" ")).replace(" → ", "&nbsp;→&nbsp;"));
    format!("<h1>{answer}</h1>\n<p>{rest}</p>\n<dl id=\"figures\">{figures}</dl>")
}

/// What the map and the table leave out. `listed` says which rows are here, unless all are.
pub(super) fn omissions(table: &Table, listed: Option<String>) -> String {
    let links = table.network.links.len();
    let undrawn = Shapes::of(&table.network)
        .map(|shapes| (0..links as u32).filter(|&link| shapes.link(link).is_none()).count());
    let undrawn = match undrawn {
        None => "This network has no coordinates. For a map, give byway a file of them with \
            <code>--nodes FILE</code>."
            .into(),
        Some(0) => String::new(),
        Some(count) => format!(
            "The map lacks {} of {}, whose ends have no coordinates.",
            grouped(count),
            counted(links, "link")
        ),
    };
    let listed = listed.map(|rows| format!(" Only {rows} are here; CSV or JSON holds them all."));
    format!("{undrawn}{}", listed.unwrap_or_default())
}

pub(super) fn footer(table: &Table) -> String {
    let (network, metadata) = (&table.network, &table.network.metadata);
    let size = [counted(network.node_count(), "node"), counted(network.links.len(), "link")];
    let unit = match &metadata.unit {
        Some(unit) if metadata.weight.contains(unit) => String::new(),
        Some(unit) => format!(", in{}", counted("", unit)),
        None => ", in no stated unit (see --unit)".into(),
    };
    let mut entries = entry("network", &format!("{} ({})", metadata.title, size.join(", ")));
    entries += &entry("cost", &format!("{}{unit}", metadata.weight));
    let options = table.about.options.iter().chain(&metadata.options);
    entries.extend(options.map(|(name, value)| entry(name, value)));

    let mut notes = vec![format!("Made by byway {}.", env!("CARGO_PKG_VERSION"))];
    notes.extend(table.about.caveats.iter().map(|caveat| html(caveat)));
    format!("<dl>{entries}</dl>\n<p>{}</p>", notes.join(" "))
}

pub(super) fn credit(table: &Table) -> &'static str {
    if table.network.metadata.openstreetmap {
        r#"© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors"#
    } else {
        ""
    }
}

fn entry(term: &str, value: &str) -> String {
    format!("<div><dt>{}</dt><dd>{}</dd></div>", html(term), html(value))
}

fn html(text: &str) -> String {
    html_escape::encode_text(&one_line(text)).into_owned()
}
