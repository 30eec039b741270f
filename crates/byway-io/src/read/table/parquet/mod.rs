//! Tables in Parquet and GeoParquet, whose values keep their types.

mod batch;
mod declared;
mod geoarrow;

use std::{fmt::Display, io::Read, panic, panic::AssertUnwindSafe};

use bytes::Bytes;
use byway_model::{Error, Result, error};
use parquet::basic::LogicalType;
use parquet::file::reader::{FileReader, SerializedFileReader};

use self::batch::Batch;
use super::batches::{Batches, Visit};
use super::{GEOMETRY, TableReader};
use crate::read::source::Source;
use crate::well_known::Kind;

const BATCH_ROWS: usize = 4096;

struct File {
    reader: SerializedFileReader<Bytes>,
    columns: Vec<Column>,
}

/// One of the table's columns, by the leaves of the schema that hold it.
enum Column {
    /// One value a row, and the power of ten of a second if it is a duration.
    Flat(usize, Option<i32>),
    Wkb(usize),
    GeoArrow(Vec<usize>, Kind),
}

/// Reads all of `source`, because Parquet keeps its index at the end.
pub(super) fn open(mut source: Source) -> Result<TableReader<'static>> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    let reader = guarded(|| SerializedFileReader::new(Bytes::from(bytes)))?;
    let file = reader.metadata().file_metadata();
    let (geo, durations) = (declared::geo(file), declared::durations(file).unwrap_or_default());
    let mut crs = geo.as_ref().and_then(|geo| geo.crs.clone());

    let (mut names, mut columns) = (Vec::new(), Vec::new());
    for (index, leaf) in file.schema_descr().columns().iter().enumerate() {
        let (name, top) = (leaf.path().string(), leaf.path().parts().first());
        let geo = geo.as_ref().filter(|geo| Some(&geo.column) == top);
        let (name, column) = match (geo.map(|geo| Kind::named(&geo.encoding)), columns.last_mut()) {
            (Some(Some(_)), Some(Column::GeoArrow(axes, _))) => {
                axes.extend(["y", "z"].contains(&leaf.name()).then_some(index));
                continue;
            }
            (Some(Some(kind)), _) => (GEOMETRY.into(), Column::GeoArrow(vec![index], kind)),
            // Lists have no one value, and the boxes around geometries are none of the user's.
            _ if leaf.max_rep_level() > 0 || (name.contains("bbox.") && name != leaf.name()) => {
                continue;
            }
            (Some(None), _) => (GEOMETRY.into(), Column::Wkb(index)),
            (None, _) => {
                if let Some(LogicalType::Geometry(own)) = leaf.logical_type_ref() {
                    crs = crs.or(own.crs.clone()).or(Some("CRS84".into()));
                }
                let unit = durations.iter().find(|known| known.0 == name).map(|known| known.1);
                (name, Column::Flat(index, unit))
            }
        };
        names.push(name);
        columns.push(column);
    }
    let durations =
        (0..columns.len()).filter(|&i| matches!(columns[i], Column::Flat(_, Some(_)))).collect();
    let mut table = TableReader::of_batches(names, File { reader, columns }, crs)?;
    table.columns.durations = durations;
    Ok(table)
}

impl Column {
    fn leaves(&self) -> &[usize] {
        match self {
            Self::Flat(leaf, _) | Self::Wkb(leaf) => std::slice::from_ref(leaf),
            Self::GeoArrow(leaves, _) => leaves,
        }
    }
}

impl Batches for File {
    fn count(&self) -> usize {
        self.reader.num_row_groups()
    }

    fn each_row(&self, group: usize, limit: usize, each: Visit) -> Result<()> {
        let (groups, schema) = (
            self.reader.metadata().row_groups(),
            self.reader.metadata().file_metadata().schema_descr(),
        );
        let row_count = usize::try_from(groups[group].num_rows()).map_err(damaged)?.min(limit);
        let mut readers: Vec<Vec<_>> = guarded(|| {
            let group = self.reader.get_row_group(group)?;
            let open = |column: &Column| {
                column.leaves().iter().map(|&leaf| group.get_column_reader(leaf)).collect()
            };
            self.columns.iter().map(open).collect()
        })?;
        for start in (0..row_count).step_by(BATCH_ROWS).take_while(|_| !self.columns.is_empty()) {
            let len = BATCH_ROWS.min(row_count - start);
            let batches = readers.iter_mut().zip(&self.columns).map(|(readers, column)| {
                let first = schema.column(column.leaves()[0]);
                guarded(|| match *column {
                    Column::Flat(_, unit) => Batch::read(&mut readers[0], &first, unit, len),
                    Column::Wkb(_) => Batch::read_wkb(&mut readers[0], &first, len),
                    Column::GeoArrow(_, kind) => geoarrow::read(readers, &first, kind, len),
                })
            });
            let (batches, mut cells) = (batches.collect::<Result<Vec<_>>>()?, Vec::new());
            for row in 0..len {
                cells.clear();
                cells.extend(batches.iter().map(|batch| batch.cell(row)));
                each(&cells).map_err(|error| {
                    let before: i128 =
                        groups[..group].iter().map(|group| i128::from(group.num_rows())).sum();
                    error!("row {}: {}", before + (start + row) as i128 + 1, error.message())
                })?;
            }
        }
        Ok(())
    }
}

/// Runs the Parquet decoder, which panics on some kinds of damage.
fn guarded<T>(decode: impl FnOnce() -> parquet::errors::Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(decode))
        .map_err(|_| damaged("its decoder gave up"))?
        .map_err(damaged)
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("the Parquet file is cut short or damaged ({cause})"))
}
