//! Lays text out in the columns of a terminal, where Hangul and the like take two each.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

const GAP: &str = "  ";
/// Text is not shortened below this, even if the table then overflows.
const NARROWEST: usize = 10;

pub(super) struct Column {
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

/// The columns side by side under a rule.
pub(super) fn table(columns: &[Column], room: usize) -> String {
    let widths = widths(columns, room);
    let mut text = String::new();
    for row in 0..columns.first().map_or(0, |column| column.cells.len()) {
        let cells = columns.iter().zip(&widths).map(|(column, &width)| {
            let cell = shortened(&column.cells[row], width);
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            if column.fit == Fit::Number { padding + &cell } else { cell + &padding }
        });
        text.extend([cells.collect::<Vec<_>>().join(GAP).trim_end(), "\n"]);
        if row == 0 {
            let rules: Vec<_> = widths.iter().map(|&width| "─".repeat(width)).collect();
            text.extend([&rules.join(GAP), "\n"]);
        }
    }
    text
}

/// Takes what room is lacking from the widest columns of words.
fn widths(columns: &[Column], room: usize) -> Vec<usize> {
    let widest = |column: &Column| column.cells.iter().map(|cell| cell.width()).max().unwrap_or(0);
    let natural: Vec<_> = columns.iter().map(widest).collect();
    let capped = |cap: usize| -> Vec<_> {
        let width = |(column, &width): (&Column, &usize)| match column.fit {
            Fit::Words => width.min(cap),
            _ => width,
        };
        columns.iter().zip(&natural).map(width).collect()
    };
    let fits = |widths: &Vec<usize>| {
        widths.iter().map(|width| width + GAP.len()).sum::<usize>() <= room + GAP.len()
    };
    (NARROWEST..=room).rev().map(capped).find(fits).unwrap_or_else(|| capped(NARROWEST))
}

fn shortened(text: &str, width: usize) -> String {
    if text.width() <= width {
        return text.into();
    }
    let mut used = 0;
    let kept = text.chars().take_while(|code| {
        used += code.width().unwrap_or(0);
        used < width
    });
    kept.chain(['…']).collect()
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
