//! The words around the map: the headline, the figures, and what made the report.

use crate::{
    escape::one_line,
    model::{Question, Table},
    write::{
        cell::Cell,
        prose::{self, brief, counted},
        sheet::Sheet,
    },
};

pub(super) fn title(table: &Table) -> String {
    let question = match table.question {
        Question::Info => "Network",
        Question::Links => "Links",
        Question::Route { .. } => "Route",
        Question::Distances { .. } => "Distances",
        Question::Farthest { .. } => "Farthest nodes",
        Question::Detours { .. } => "Detours",
        Question::Scan => "Closure scan",
        Question::Impact => "Closure impact",
        Question::Redundancy => "Redundancy",
        Question::Matrix => "Cost matrix",
        Question::Eccentricity => "Eccentricity",
        Question::Diameter => "Diameter",
    };
    match table.atlas.provenance.title.as_str() {
        "" => question.into(),
        network => format!("{question} · {}", html(network)),
    }
}

pub(super) fn header(table: &Table) -> String {
    let sentences = prose::sentences(table);
    let (answer, rest) = sentences.split_first().expect("every answer has a sentence");
    let figure = |name: &str, cell: Cell| {
        let value = cell.number().map_or_else(|| prose::spelled(cell), brief);
        entry(&label(&table.question, name), &value)
    };
    let fields = Sheet::summary(table).fields;
    let figures: String = fields.iter().map(|field| figure(&field.name, field.cell(0))).collect();
    let (answer, rest) = (html(answer), html(&rest.join(" ")).replace(" → ", "&nbsp;→&nbsp;"));
    format!("<h1>{answer}</h1>\n<p>{rest}</p>\n<dl id=\"figures\">{figures}</dl>")
}

fn label(question: &Question, figure: &str) -> String {
    let words = match (question, figure) {
        (Question::Scan, "pairs") => "pairs of places",
        (Question::Route { .. }, "count") => "routes that tie",
        (Question::Route { .. } | Question::Detours { .. }, "cost") => "cost of the best route",
        (Question::Farthest { .. }, "node") => "farthest node",
        (Question::Farthest { .. }, "count") => "nodes that far",
        (_, "demand") => "trips",
        (_, "base_cost") => "cost of all trips",
        (_, "unreachable_demand") => "trips with no route",
        (_, "delayed_demand") => "trips delayed",
        (_, "stranded_demand") => "trips cut off",
        (_, "without_detour") => "with no way round",
        (_, "reached") => "nodes reached",
        (_, "unreachable") => "nodes out of reach",
        _ => figure,
    };
    words.replace('_', " ")
}

/// `cut_at` is the number of rows in the report, if the answer has more.
pub(super) fn footer(table: &Table, cut_at: Option<usize>) -> String {
    let (atlas, provenance) = (&table.atlas, &table.atlas.provenance);
    let size = [counted(atlas.nodes.len(), "node"), counted(atlas.links.len(), "link")].join(", ");
    let network = format!("{} ({size})", provenance.title);
    let unit = prose::unit(atlas).filter(|&unit| unit != "hop");
    let unit = unit.map(|unit| format!(", in {unit}s")).unwrap_or_default();
    let mut entries =
        entry("network", &network) + &entry("cost", &(provenance.weight.clone() + &unit));
    entries.extend(table.options.iter().map(|(name, value)| entry(name, value)));

    let mut notes = vec![format!("Made by byway {}.", env!("CARGO_PKG_VERSION"))];
    if matches!(table.question, Question::Scan | Question::Impact) {
        notes.push("Link costs are fixed: rerouted trips add no congestion.".into());
    }
    notes.extend(cut_at.map(|rows| {
        format!("Only the first {} are here; CSV or JSON holds them all.", counted(rows, "row"))
    }));
    format!("<dl>{entries}</dl>\n<p>{}</p>", notes.join(" "))
}

pub(super) fn credit(table: &Table) -> &'static str {
    if table.atlas.provenance.openstreetmap {
        r#"© <a href="https://www.openstreetmap.org/copyright">OpenStreetMap</a> contributors"#
    } else {
        ""
    }
}

fn entry(term: &str, value: &str) -> String {
    format!("<div><dt>{}</dt><dd>{}</dd></div>", html(term), html(value))
}

fn html(text: &str) -> String {
    quick_xml::escape::escape(one_line(text)).into_owned()
}
