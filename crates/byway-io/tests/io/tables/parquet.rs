use std::sync::Arc;

use parquet::data_type::{ByteArray, ByteArrayType, DataType, DoubleType, Int32Type, Int64Type};
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use super::summary;
use crate::reading::{assert_refused, read_with, weighted};

fn put<T: DataType>(group: &mut SerializedRowGroupWriter<&mut Vec<u8>>, value: Option<T::T>) {
    let mut column = group.next_column().unwrap().unwrap();
    column
        .typed::<T>()
        .write_batch(value.as_slice(), Some(&[value.is_some().into()]), None)
        .unwrap();
    column.close().unwrap();
}

/// Two row groups of one link each. The second has no `hours`.
fn file() -> Vec<u8> {
    let schema = "message links { optional int32 from (UINT_32); optional binary to (STRING); optional double hours; \
        optional int64 km (DECIMAL(12, 2)); optional int64 time (TIMESTAMP_MILLIS); optional binary geometry; }";
    let mut bytes = Vec::new();
    let mut writer = SerializedFileWriter::new(
        &mut bytes,
        Arc::new(parse_message_type(schema).unwrap()),
        Default::default(),
    )
    .unwrap();
    for (from, to, hours, x) in [(-1, "'=a", Some(0.1), 1003.0), (7, "007", None, 1000.0)] {
        let points = [x, 4.0, 1000.0, x - 1003.0_f64].map(f64::to_le_bytes);
        let line = [&[1, 2, 0, 0, 0, 2, 0, 0, 0], points.as_flattened()].concat();
        let mut group = writer.next_row_group().unwrap();
        put::<Int32Type>(&mut group, Some(from));
        put::<ByteArrayType>(&mut group, Some(to.into()));
        put::<DoubleType>(&mut group, hours);
        put::<Int64Type>(&mut group, Some(1250));
        put::<Int64Type>(&mut group, Some(1_700_000_000_000));
        put::<ByteArrayType>(&mut group, Some(ByteArray::from(line)));
        group.close().unwrap();
    }
    writer.close().unwrap();
    bytes
}

#[test]
fn values_mean_what_their_types_say() {
    assert_eq!(summary(file(), &weighted("km")), "4294967295 - '=a 12.5; 7 - 007 12.5");
    assert_eq!(summary(file(), &weighted("length")), "4294967295 - '=a 5; 7 - 007 7");
    assert_refused(file(), "`hours` or `km`");
    for (weight, cause) in
        [("hours", "row 2: the cost is blank"), ("time", "`2023-11-14 22:13:20`")]
    {
        let message = read_with(file(), &weighted(weight)).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_file_cut_short_is_refused() {
    let whole = file();
    (5..whole.len()).for_each(|len| assert_refused(&whole[..len], "cut short"));
}
