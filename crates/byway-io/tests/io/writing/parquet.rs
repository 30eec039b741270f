//! Parquet, as its own library reads it.

use ::parquet::file::reader::{FileReader, SerializedFileReader};
use bytes::Bytes;
use byway_io::{
    model::{Question, Table, Values},
    write::OutputFormat::Parquet,
};

use super::{AWKWARD, amounts, bytes_of, listing, table};
use crate::reading::{label, links, read};

fn rows(first: &Table, more: Vec<Table>) -> Vec<String> {
    let file = SerializedFileReader::new(Bytes::from(bytes_of(first, more, Parquet))).unwrap();
    let summary = &file.metadata().file_metadata().key_value_metadata().unwrap()[0];
    assert_eq!(summary.value.as_deref(), Some(r#"{"links":1}"#));
    file.get_row_iter(None).unwrap().map(|row| row.unwrap().to_string()).collect()
}

#[test]
fn columns_have_the_types_of_their_values() {
    let columns = vec![
        ("node", Values::Nodes(vec![0, Values::NONE])),
        ("whole", amounts("9007199254740993 none")),
        ("part", amounts("none -0.3")),
        ("nodes", Values::NodeLists([vec![], vec![1, 0]].into_iter().collect())),
    ];
    assert_eq!(
        rows(&table(&read("from,to\n1,2\n"), Question::Matrix, columns), Vec::new()),
        [
            r#"{node: 1, whole: 9007199254740993, part: null, nodes: []}"#,
            r#"{node: null, whole: null, part: -3E-1, nodes: [2, 1]}"#,
        ]
    );
}

#[test]
fn a_later_page_may_hold_fractions() {
    let page = |costs| table(&read("a b\n"), Question::Matrix, vec![("cost", amounts(costs))]);
    assert_eq!(rows(&page("1"), vec![page("2.5")]), ["{cost: 1.0}", "{cost: 2.5}"]);
}

#[test]
fn listed_links_read_back_exactly_whatever_their_costs() {
    for last in ["12345678901234567.891", "2.5"] {
        let file = AWKWARD.replace("12345678901234567.891", last);
        let (before, after) = (read(&file), read(bytes_of(&listing(&file), Vec::new(), Parquet)));
        assert_eq!(links(&after), links(&before));
        assert_eq!(label(&after, "name"), label(&before, "name"));
    }
}
