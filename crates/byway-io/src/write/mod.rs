//! Writes a [`Table`] as text, CSV, JSON, GeoJSON, Parquet or a page with a map.
//!
//! A huge answer streams: `more` holds its further rows, as tables with the same columns, of which
//! only the rows count.

mod cell;
mod csv;
mod destination;
mod format;
mod geojson;
mod json;
#[cfg(feature = "parquet")]
mod parquet;
mod prose;
mod report;
mod rows;
mod shapes;
mod sheet;
mod terminal;
mod text;

use std::{io::Write, path::Path};

pub use destination::check_destination;
pub use format::OutputFormat;

pub use crate::escape::printable;
use crate::{Result, model::Table};

/// Writes the whole answer to `out`, which needs no buffer of its own.
pub fn write(
    table: &Table,
    mut more: impl Iterator<Item = Result<Table>>,
    format: OutputFormat,
    mut out: impl Write + Send,
) -> Result<()> {
    match format {
        OutputFormat::Text => text::write(table, &mut more, &mut out),
        OutputFormat::Csv => csv::write(table, &mut more, &mut out),
        OutputFormat::Json => json::write(table, &mut more, &mut out),
        OutputFormat::GeoJson => geojson::write(table, &mut more, &mut out),
        #[cfg(feature = "parquet")]
        OutputFormat::Parquet => parquet::write(table, &mut more, &mut out),
        #[cfg(not(feature = "parquet"))]
        OutputFormat::Parquet => Err(crate::Error::new("this build lacks the `parquet` feature")),
        OutputFormat::Html => report::write(table, &mut more, &mut out),
    }?;
    Ok(out.flush()?)
}

/// Writes the answer to a file, which appears whole or not at all and never replaces an input.
pub fn save(
    table: &Table,
    more: impl Iterator<Item = Result<Table>>,
    format: OutputFormat,
    path: &Path,
) -> Result<()> {
    let inputs = [&*table.atlas.provenance.files, &table.inputs].concat();
    destination::fill(path, &inputs, |file| write(table, more, format, file))
}

/// Shows the answer to a person at a terminal, cutting its rows short if there are many.
pub fn show(
    table: &Table,
    mut more: impl Iterator<Item = Result<Table>>,
    terminal_width: usize,
    mut out: impl Write,
) -> Result<()> {
    out.write_all(terminal::render(table, &mut more, terminal_width)?.as_bytes())?;
    Ok(out.flush()?)
}
