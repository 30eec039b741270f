//! Where an answer goes, and in what form.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use byway::write::{self, OutputFormat};
use byway::{Pages, Result};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct Output {
    /// The form of the answer [default: text, or what the suffix of -o says]
    #[arg(long, ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(OutputFormat::VARIANTS).try_map(|name| name.parse::<OutputFormat>()))]
    format: Option<OutputFormat>,
    /// Write to a file: .txt, .csv, .json, .geojson, .gpkg, .parquet, or .html for a report with a map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
    /// Print only errors on standard error
    #[arg(short, long)]
    pub(crate) quiet: bool,
    /// Print the seconds spent on reading, the query and writing
    #[arg(long)]
    pub(crate) timings: bool,
}

impl Output {
    pub(crate) fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(crate) fn format(&self) -> Result<OutputFormat> {
        match (self.format, self.file()) {
            (Some(format), _) => Ok(format),
            (None, Some(path)) => Ok(OutputFormat::of_path(path)?),
            (None, None) => Ok(OutputFormat::Text),
        }
    }

    pub(crate) fn is_terminal(&self) -> bool {
        self.file().is_none() && io::stdout().is_terminal()
    }

    pub(crate) fn deliver(&self, Pages { first, rest }: Pages) -> Result<()> {
        let rest = rest.map(|page| page.map_err(|error| byway::FileError::new(error.message())));
        let format = self.format()?;
        if let Some(path) = self.file() {
            write::save(&first, rest, format, path)?;
        } else if format == OutputFormat::Text && self.is_terminal() {
            let width = terminal_size::terminal_size().map_or(80, |(width, _)| width.0.into());
            write::show(&first, rest, width, io::stdout().lock())?;
        } else {
            write::write(&first, rest, format, io::stdout())?;
        }
        Ok(())
    }
}
