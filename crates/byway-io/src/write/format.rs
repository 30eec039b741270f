//! The formats that an answer can be written in.

use std::{fmt, path::Path, str::FromStr};

use crate::{Error, Result};

/// A format for answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OutputFormat {
    /// The summary, then rows with tabs between their cells.
    #[default]
    Text,
    /// The rows, or the summary where an answer has nothing else.
    Csv,
    /// `{"summary": {...}, "rows": [...]}`.
    Json,
    /// A feature for each row.
    GeoJson,
    /// The rows, with the summary as metadata. It needs the `parquet` feature.
    Parquet,
    /// A self-contained page with a map.
    Html,
}

impl OutputFormat {
    /// The name of each format.
    pub const NAMES: &[&str] = &["text", "csv", "json", "geojson", "parquet", "html"];
    const ALL: [Self; 6] =
        [Self::Text, Self::Csv, Self::Json, Self::GeoJson, Self::Parquet, Self::Html];

    /// The format that the suffix of `path` stands for.
    pub fn of_path(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "txt" => Ok(Self::Text),
            "htm" => Ok(Self::Html),
            suffix => suffix.parse().map_err(|_| {
                let cause = "the name does not say which format to write; end it in .txt, .csv, \
                             .json, .geojson, .parquet or .html, or give --format";
                Error::new(cause).in_file(path.display())
            }),
        }
    }
}

impl FromStr for OutputFormat {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let found = Self::NAMES.iter().position(|known| known.eq_ignore_ascii_case(name));
        found.map(|index| Self::ALL[index]).ok_or_else(|| {
            let known = Self::NAMES.join(", ");
            Error::new(format!("there is no output format \"{name}\"; choose from {known}"))
        })
    }
}

impl fmt::Display for OutputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}
