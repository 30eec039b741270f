//! GeoArrow's geometries, whose coordinates are columns of floats within nested lists.

use parquet::column::reader::ColumnReader;
use parquet::errors::{ParquetError, Result};
use parquet::schema::types::ColumnDescriptor;

use super::batch::Batch;
use crate::read::field::Form;
use crate::well_known::{Geometry, Kind, Position};

/// The next `len` geometries, from the readers of `x`, `y` and perhaps `z`.
pub(super) fn read(
    axes: &mut [ColumnReader],
    x: &ColumnDescriptor,
    kind: Kind,
    len: usize,
) -> Result<Batch> {
    let damaged = || ParquetError::General("a geometry's coordinates do not match".into());
    let (mut values, mut depths, mut repeats) = ([const { Vec::new() }; 3], Vec::new(), Vec::new());
    for (reader, values) in axes.iter_mut().zip(&mut values) {
        let ColumnReader::DoubleColumnReader(reader) = reader else { return Err(damaged()) };
        (depths, repeats) = Default::default();
        if reader.read_records(len, Some(&mut depths), Some(&mut repeats), values)?.0 < len {
            return Err(damaged());
        }
    }
    let entries = depths.len().max(values[0].len());
    depths.resize(entries, x.max_def_level());
    repeats.resize(entries, 0);

    // The repetition level is that of the outermost list which goes on.
    let (mut rows, mut next) = (Vec::<Vec<Vec<Vec<Position>>>>::new(), 0);
    for (depth, repeat) in depths.into_iter().zip(repeats) {
        rows.extend((repeat == 0).then(Vec::new));
        if depth == x.max_def_level() {
            let groups = rows.last_mut().ok_or_else(damaged)?;
            groups.extend((groups.is_empty() || repeat < x.max_rep_level() - 1).then(Vec::new));
            let parts = groups.last_mut().ok_or_else(damaged)?;
            parts.extend((parts.is_empty() || repeat < x.max_rep_level()).then(Vec::new));
            let position =
                values.each_ref().map(|axis| axis.get(next).copied().unwrap_or(f64::NAN));
            parts.last_mut().ok_or_else(damaged)?.push(position);
            next += 1;
        }
    }

    let mut batch = Batch::default();
    for groups in rows {
        let flat = |part: &Vec<Position>| Vec::from_iter(part.iter().map(|&[x, y, _]| [x, y]));
        let mut geometry = Geometry::default();
        match kind {
            Kind::Point => geometry.points.extend(groups.iter().flatten().flat_map(flat)),
            Kind::LineString => geometry.lines = groups.concat(),
            Kind::Polygon => geometry
                .polygons
                .extend(groups.iter().map(|rings| rings.iter().map(flat).collect())),
        }
        batch.push(|bytes| {
            geometry.push_wkb(kind, bytes);
            Form::Wkb
        });
    }
    if batch.len() == len { Ok(batch) } else { Err(damaged()) }
}
