//! Writes a [`Table`] as text, CSV, JSON, GeoJSON, GeoPackage, Parquet or a page with a map.
//!
//! A huge answer streams: `more` holds its further rows, as tables with the same columns, of which
//! only the rows count.

use std::{io::Write, path::Path};

pub use byway_io::write::{OutputFormat, check_destination};
use byway_io::write::{csv, fill, geojson, json, text};
pub use byway_model::escape::printable;
use byway_model::{Error, Result, table::Table};

use crate::Pages;

impl Pages<'_> {
    /// Writes the answer to a file in the format of its suffix. See [`save`].
    ///
    /// ```no_run
    /// let lane = byway::Network::two_way([("a", "b", 4)])?;
    /// byway::Pages::from(lane.links_table()).save("lane.parquet")?;
    /// # Ok::<(), byway::Error>(())
    /// ```
    pub fn save(self, path: impl AsRef<Path>) -> crate::Result<()> {
        let rest = self.rest.map(|page| page.map_err(|error| Error::new(error.message())));
        Ok(save(&self.first, rest, OutputFormat::of_path(path.as_ref())?, path.as_ref())?)
    }
}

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
        #[cfg(feature = "geopackage")]
        OutputFormat::GeoPackage => byway_io::write::geopackage::write(table, &mut more, &mut out),
        #[cfg(feature = "parquet")]
        OutputFormat::Parquet => byway_io::write::parquet::write(table, &mut more, &mut out),
        #[cfg(feature = "report")]
        OutputFormat::Html => byway_report::html::write(table, &mut more, &mut out),
        _ => Err(Error::new(format!("this build lacks the feature that writes {format}"))),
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
    let inputs = table.network.metadata.files.iter().chain(&table.about.inputs);
    fill(path, &Vec::from_iter(inputs.map(Into::into)), |file| write(table, more, format, file))
}

/// Shows the answer to a person at a terminal, cutting its rows short if there are many.
#[cfg(feature = "report")]
pub fn show(
    table: &Table,
    mut more: impl Iterator<Item = Result<Table>>,
    terminal_width: usize,
    mut out: impl Write,
) -> Result<()> {
    out.write_all(byway_report::terminal::render(table, &mut more, terminal_width)?.as_bytes())?;
    Ok(out.flush()?)
}
