//! Writes a [`Table`] as text, CSV, JSON, GeoJSON, GeoPackage or Parquet.
//!
//! A huge answer streams: `more` holds its further rows. No writer needs a buffer of its own.

pub mod csv;
mod destination;
mod format;
pub mod geojson;
#[cfg(feature = "geopackage")]
pub mod geopackage;
pub mod json;
#[cfg(any(feature = "geopackage", feature = "parquet"))]
mod kind;
mod map;
#[cfg(feature = "parquet")]
pub mod parquet;
mod rows;
pub mod text;

#[cfg(doc)]
use byway_model::table::Table;
pub use destination::{check_destination, fill};
pub use format::OutputFormat;
pub use map::Map;
pub use rows::Out;
