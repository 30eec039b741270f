//! The values of a Parquet column as fields.

use std::{fmt::Display, io::Write};

use chrono::{DateTime, NaiveDateTime};
use num_bigint::BigInt;
use parquet::basic::{ConvertedType, LogicalType, TimeUnit};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl};
use parquet::data_type::DataType;
use parquet::errors::ParquetError;
use parquet::schema::types::ColumnDescriptor;

use crate::read::field::{Field, Form};
use crate::well_known::Geometry;

/// Some values of one column.
#[derive(Default)]
pub(super) struct Batch {
    text: Vec<u8>,
    /// Where each value starts and ends in `text`, and its form.
    cells: Vec<(usize, usize, Form)>,
}

impl Batch {
    /// The next `len` values. Durations are in units of 10^`unit` seconds.
    pub(super) fn read(
        reader: &mut ColumnReader,
        column: &ColumnDescriptor,
        unit: Option<i32>,
        len: usize,
    ) -> parquet::errors::Result<Self> {
        use ConvertedType::*;
        let logical = column.logical_type_ref();
        let clock = Clock::of(column);
        let unsigned = matches!(column.converted_type(), UINT_32 | UINT_64);
        let scale = (column.converted_type() == DECIMAL)
            .then(|| column.type_scale().saturating_neg())
            .or(unit);
        let integer = |value: i128, text: &mut Vec<u8>| match (i64::try_from(value), scale) {
            _ if let Some(clock) = clock => clock.spell(value, text),
            (Ok(value), None | Some(0)) => Form::Integer(value),
            (Ok(value), Some(scale)) => Form::Scaled(value, scale),
            (Err(_), Some(scale @ ..0)) => numeral(format_args!("{value}e{scale}"), text),
            (Err(_), _) => numeral(value, text),
        };
        let bytes = |bytes: &[u8], text: &mut Vec<u8>| match column.converted_type() {
            DECIMAL => match i128::try_from(BigInt::from_signed_bytes_be(bytes)) {
                Ok(value) => integer(value, text),
                Err(_) => spell("a decimal of over 38 digits", text),
            },
            _ if logical == Some(&LogicalType::Uuid) && bytes.len() == 16 => {
                let hex =
                    |part: &[u8]| part.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
                spell(
                    [0..4, 4..6, 6..8, 8..10, 10..16].map(|part| hex(&bytes[part])).join("-"),
                    text,
                )
            }
            _ if logical == Some(&LogicalType::Float16) => spell("a 16-bit float", text),
            kind => {
                text.extend(bytes);
                let is_geometry = kind == NONE && Geometry::from_wkb(bytes).is_some();
                if is_geometry { Form::Wkb } else { Form::Literal }
            }
        };
        let present = column.max_def_level();
        match reader {
            ColumnReader::BoolColumnReader(reader) => {
                Self::of(reader, present, len, |&value, _| Form::Flag(value))
            }
            ColumnReader::Int32ColumnReader(reader) => {
                Self::of(reader, present, len, |&value, text| {
                    integer(if unsigned { (value as u32).into() } else { value.into() }, text)
                })
            }
            ColumnReader::Int64ColumnReader(reader) => {
                Self::of(reader, present, len, |&value, text| {
                    integer(if unsigned { (value as u64).into() } else { value.into() }, text)
                })
            }
            ColumnReader::Int96ColumnReader(reader) => {
                Self::of(reader, present, len, |value, text| {
                    Clock::Moments(1).spell(value.to_nanos().into(), text)
                })
            }
            // Only its digits tell that the 32-bit float nearest to 0.1 means 0.1.
            ColumnReader::FloatColumnReader(reader) => {
                Self::of(reader, present, len, |value, text| {
                    if value.is_nan() { Form::Literal } else { numeral(value, text) }
                })
            }
            ColumnReader::DoubleColumnReader(reader) => {
                Self::of(reader, present, len, |&value, _| Field::from(Form::Float(value)).form)
            }
            ColumnReader::ByteArrayColumnReader(reader) => {
                Self::of(reader, present, len, |value, text| bytes(value.data(), text))
            }
            ColumnReader::FixedLenByteArrayColumnReader(reader) => {
                Self::of(reader, present, len, |value, text| bytes(value.data(), text))
            }
        }
    }

    /// The next `len` values of a column that is declared to hold geometries.
    pub(super) fn read_wkb(
        reader: &mut ColumnReader,
        column: &ColumnDescriptor,
        len: usize,
    ) -> parquet::errors::Result<Self> {
        let ColumnReader::ByteArrayColumnReader(reader) = reader else {
            return Err(ParquetError::General("the geometry is not binary".into()));
        };
        Self::of(reader, column.max_def_level(), len, |value, text| {
            text.extend(value.data());
            Form::Wkb
        })
    }

    /// The next `len` values. Those with a definition level below `present` are null.
    fn of<T: DataType>(
        reader: &mut ColumnReaderImpl<T>,
        present: i16,
        len: usize,
        spell: impl Fn(&T::T, &mut Vec<u8>) -> Form,
    ) -> parquet::errors::Result<Self> {
        let (mut levels, mut values, mut batch) = (Vec::new(), Vec::new(), Self::default());
        if reader.read_records(len, Some(&mut levels), None, &mut values)?.0 < len {
            return Err(ParquetError::EOF("a column has too few values".into()));
        }
        levels.resize(len, present);
        let mut values = values.iter();
        for level in levels {
            let value = if level == present { values.next() } else { None };
            batch.push(|text| value.map_or(Form::Literal, |value| spell(value, text)));
        }
        Ok(batch)
    }

    /// Adds a value, whose bytes `spell` appends.
    pub(super) fn push(&mut self, spell: impl FnOnce(&mut Vec<u8>) -> Form) {
        let (start, form) = (self.text.len(), spell(&mut self.text));
        self.cells.push((start, self.text.len(), form));
    }

    pub(super) fn len(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn cell(&self, row: usize) -> Field<'_> {
        let (start, end, form) = self.cells[row];
        Field { bytes: &self.text[start..end], form }
    }
}

/// What the integers of a column count, with the nanoseconds in each.
#[derive(Clone, Copy)]
enum Clock {
    Days,
    TimesOfDay(i128),
    Moments(i128),
}

impl Clock {
    fn of(column: &ColumnDescriptor) -> Option<Self> {
        let nanoseconds = |unit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1_000,
            TimeUnit::NANOS => 1,
        };
        Some(match (column.logical_type_ref(), column.converted_type()) {
            (Some(LogicalType::Time(time)), _) => Self::TimesOfDay(nanoseconds(time.unit)),
            (Some(LogicalType::Timestamp(stamp)), _) => Self::Moments(nanoseconds(stamp.unit)),
            (_, ConvertedType::DATE) => Self::Days,
            (_, ConvertedType::TIME_MILLIS) => Self::TimesOfDay(1_000_000),
            (_, ConvertedType::TIME_MICROS) => Self::TimesOfDay(1_000),
            (_, ConvertedType::TIMESTAMP_MILLIS) => Self::Moments(1_000_000),
            (_, ConvertedType::TIMESTAMP_MICROS) => Self::Moments(1_000),
            _ => return None,
        })
    }

    /// Appends a count since 1970 in the manner of `2024-01-31 08:30:00`.
    fn spell(self, count: i128, text: &mut Vec<u8>) -> Form {
        const SECOND: i128 = 1_000_000_000;
        let moment = |nanoseconds: i128| -> Option<NaiveDateTime> {
            let seconds = nanoseconds.div_euclid(SECOND).try_into().ok()?;
            Some(
                DateTime::from_timestamp(seconds, nanoseconds.rem_euclid(SECOND) as u32)?
                    .naive_utc(),
            )
        };
        let spelled = match self {
            Self::Days => moment(count * 86_400 * SECOND).map(|at| spell(at.date(), text)),
            Self::TimesOfDay(unit) => moment(count * unit).map(|at| spell(at.time(), text)),
            Self::Moments(unit) => moment(count * unit).map(|at| spell(at, text)),
        };
        spelled.unwrap_or_else(|| spell("a date out of range", text))
    }
}

fn spell(value: impl Display, text: &mut Vec<u8>) -> Form {
    write!(text, "{value}").expect("a vector takes any bytes");
    Form::Literal
}

fn numeral(value: impl Display, text: &mut Vec<u8>) -> Form {
    spell(value, text);
    Form::Numeral
}
