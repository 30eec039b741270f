//! What GeoParquet and Arrow declare about a Parquet file's columns.

use base64::Engine;
use parquet::file::metadata::FileMetaData;
use serde_json::Value as Json;

/// The main geometry of a GeoParquet file.
pub(super) struct Geo {
    pub(super) column: String,
    /// `WKB`, or the kind of geometry in GeoArrow's nested lists.
    pub(super) encoding: String,
    pub(super) crs: Option<String>,
}

fn value<'a>(file: &'a FileMetaData, key: &str) -> Option<&'a str> {
    file.key_value_metadata()?.iter().find(|pair| pair.key == key)?.value.as_deref()
}

pub(super) fn geo(file: &FileMetaData) -> Option<Geo> {
    let all: Json = serde_json::from_str(value(file, "geo")?).ok()?;
    let column = all["primary_column"].as_str()?;
    let about = &all["columns"][column];
    let crs = match about.get("crs") {
        None => Some("CRS84".into()),
        Some(Json::Null) => None,
        Some(Json::String(name)) => Some(name.clone()),
        Some(projjson) => Some(projjson.to_string()),
    };
    Some(Geo { column: column.into(), encoding: about["encoding"].as_str()?.into(), crs })
}

/// The columns of durations, which Parquet holds as mere integers, each with the power of ten of a
/// second that is its unit. Arrow's schema is a flatbuffer, and its own crate takes minutes to build.
pub(super) fn durations(file: &FileMetaData) -> Option<Vec<(String, i32)>> {
    const DURATION: u8 = 18;
    let bytes = base64::prelude::BASE64_STANDARD.decode(value(file, "ARROW:schema")?).ok()?;
    let buffer = Flatbuffer(bytes.get(8..)?);
    let schema = buffer.follow(buffer.member(buffer.follow(0)?, 2)?)?;
    let fields = buffer.follow(buffer.member(schema, 1)?)?;
    let duration = |index: usize| {
        let field = buffer.follow(fields + 4 + 4 * index)?;
        (buffer.read(buffer.member(field, 2)?)? == [DURATION]).then_some(())?;
        let unit = buffer.member(buffer.follow(buffer.member(field, 3)?)?, 0);
        let [unit] = unit.map_or(Some([1]), |at| buffer.read(at))?;
        let name = buffer.follow(buffer.member(field, 0)?)?;
        let name = buffer.0.get(name + 4..)?.get(..buffer.number(name)?)?;
        Some((str::from_utf8(name).ok()?.into(), -3 * i32::from(unit)))
    };
    Some(
        (0..buffer.number(fields)?.min(file.schema_descr().num_columns()))
            .filter_map(duration)
            .collect(),
    )
}

struct Flatbuffer<'a>(&'a [u8]);

impl Flatbuffer<'_> {
    fn read<const N: usize>(&self, at: usize) -> Option<[u8; N]> {
        self.0.get(at..)?.first_chunk().copied()
    }

    fn number(&self, at: usize) -> Option<usize> {
        Some(u32::from_le_bytes(self.read(at)?) as usize)
    }

    /// Where the offset at `at` leads.
    fn follow(&self, at: usize) -> Option<usize> {
        at.checked_add(self.number(at)?)
    }

    /// Where a table has the member with this index, unless it has the default value.
    fn member(&self, table: usize, index: usize) -> Option<usize> {
        let places = table.checked_add_signed(-(i32::from_le_bytes(self.read(table)?) as isize))?;
        let short = |at| Some(usize::from(u16::from_le_bytes(self.read(at)?)));
        let offset = (4 + 2 * index < short(places)?).then(|| short(places + 4 + 2 * index))??;
        (offset > 0).then_some(table + offset)
    }
}
