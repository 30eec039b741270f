//! Lays text out in the columns of a terminal, where Hangul and the like take two each.

use comfy_table::{
    CellAlignment, ColumnConstraint, ContentArrangement, ContentLineStyle, LineStyle, Row, Table,
    TableStyle, Width,
};
use unicode_width::UnicodeWidthStr;

/// Text is not shortened below this, even if the table then overflows.
const NARROWEST: u16 = 10;

pub(super) struct Cells {
    /// The heading, then a cell for each row.
    pub(super) cells: Vec<String>,
    pub(super) fit: Fit,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// Flush right, and whole.
    Number,
    /// Flush left, and whole, since a user may want to type it.
    Id,
    /// Flush left, and shortened if there is no room.
    Words,
}

/// The columns side by side under a rule. Words that do not fit may take this many `lines`.
pub(super) fn table(columns: &[Cells], room: usize, lines: usize) -> String {
    let gaps = ContentLineStyle::none().junction(' ');
    let style = TableStyle::new().header_lines(gaps).content_lines(gaps);
    let mut table = Table::new();
    table.load_style(style.header_separator(LineStyle::none().fill('─').junction(' ')));
    table.set_content_arrangement(ContentArrangement::Dynamic).set_truncation_indicator("…");
    table.set_width(room.try_into().unwrap_or(u16::MAX));
    for index in 0..columns.first().map_or(0, |column| column.cells.len()) {
        let mut row = Row::from(columns.iter().map(|column| &column.cells[index]));
        row.max_height(lines);
        if index == 0 {
            table.set_header(row)
        } else {
            table.add_row(row)
        };
    }
    for (laid_out, column) in table.column_iter_mut().zip(columns) {
        let is_long = column.cells.iter().any(|cell| cell.width() > NARROWEST.into());
        laid_out
            .set_padding((0, 1))
            .set_delimiter(if lines > 1 { ' ' } else { '\0' })
            .set_constraint(match column.fit {
                Fit::Words if is_long => ColumnConstraint::LowerBoundary(Width::Fixed(NARROWEST)),
                _ => ColumnConstraint::ContentWidth,
            });
        if column.fit == Fit::Number {
            laid_out.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt() + "\n"
}

/// Lines of `pieces` with spaces between them, each line after `indent`.
pub(super) fn wrapped<S: AsRef<str>>(
    pieces: impl IntoIterator<Item = S>,
    indent: &str,
    room: usize,
) -> String {
    let (mut text, mut used) = (indent.to_owned(), 0);
    for piece in pieces {
        let piece = piece.as_ref();
        if used > 0 && indent.len() + used + 1 + piece.width() > room {
            text.extend(["\n", indent]);
            used = 0;
        } else if used > 0 {
            text.push(' ');
            used += 1;
        }
        text.push_str(piece);
        used += piece.width();
    }
    text + "\n"
}
