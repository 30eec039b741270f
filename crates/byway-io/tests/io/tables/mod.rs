mod builder;
mod companions;
mod containers;
mod conventions;
mod edge_columns;
mod edge_layout;
mod formats;
mod large;
mod matrices;
#[cfg(feature = "parquet")]
mod parquet;
mod places;
mod real;

use byway_io::read::ReadOptions;

use crate::reading::{links, read_with};

/// The default options, as `change` leaves them.
fn with(change: impl FnOnce(&mut ReadOptions)) -> ReadOptions {
    let mut options = ReadOptions::default();
    change(&mut options);
    options
}

/// The links of a file on one line, without their ids.
#[track_caller]
fn summary(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    let text = String::from_utf8_lossy(bytes.as_ref());
    let network = read_with(&bytes, options).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let links = links(&network);
    links.iter().map(|link| link.split_once(": ").unwrap().1).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_read(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        assert_eq!(summary(text, &ReadOptions::default()), *expected, "{text:?}");
    }
}

#[track_caller]
fn assert_all_refused(cases: &[(&str, &str)]) {
    for (text, cause) in cases {
        match read_with(text, &ReadOptions::default()) {
            Ok(network) => panic!("{text:?} was read as {:?}", links(&network)),
            Err(error) => assert!(error.to_string().contains(cause), "{text:?}: {error}"),
        }
    }
}
