//! The formats that an answer can be written in.

use std::path::Path;

use byway_model::{NetworkData, Result, error};

use super::map::shapes_of;

/// A format for answers.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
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
    /// A layer with a feature for each row. It needs the `geopackage` feature.
    #[strum(serialize = "gpkg")]
    GeoPackage,
    /// The rows, with the summary as metadata. It needs the `parquet` feature.
    Parquet,
    /// A self-contained page with a map.
    Html,
}

impl OutputFormat {
    /// Whether an answer about `network` has geometry in this format. It is an error if the format
    /// needs coordinates that the network lacks, so that no long work is done in vain.
    #[doc(hidden)]
    pub fn has_geometry(self, network: &NetworkData) -> Result<bool> {
        match self {
            Self::GeoJson => shapes_of(network).map(|_| true),
            Self::GeoPackage | Self::Parquet => Ok(shapes_of(network).is_ok()),
            _ => Ok(false),
        }
    }

    /// The format that the suffix of `path` stands for.
    pub fn of_path(path: &Path) -> Result<Self> {
        match &*path.extension().unwrap_or_default().to_string_lossy().to_lowercase() {
            "txt" => Ok(Self::Text),
            "htm" => Ok(Self::Html),
            suffix => suffix.parse().map_err(|_| {
                error!(
                    "the name does not say which format to write; end it in .txt, .csv, .json, \
                     .geojson, .gpkg, .parquet or .html, or give {}",
                    Format
                )
                .in_file(path.display())
            }),
        }
    }
}
