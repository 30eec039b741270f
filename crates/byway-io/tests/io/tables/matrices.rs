//! Square tables of costs and of trips.

use std::fmt::Write;

use byway_io::read::{InputFormat, ReadOptions, read_trips};

use super::{assert_all_refused, assert_read, summary, with};
use crate::reading::read;

#[test]
fn a_labelled_square_is_an_adjacency_matrix() {
    assert_read(&[
        (",A,B,C\nA,0,2,9\nB,,0,inf\nC,-,1,0\n", "A > B 2; A > C 9; C > B 1"),
        ("Minutes by car\n\nfrom/to;1;2\n2;1,5;0\n1;0;1,5\n", "1 - 2 1.5"),
        ("1 2 3\n2 3 4\n3 4 5\n", "1 - 2 3; 2 - 3 4; 3 - 4 5"),
        (",source,target\n0,1,2\n1,2,3\n", "1 - 2 1; 2 - 3 1"),
    ]);
    assert_all_refused(&[
        (",A,B,C\nA,0,2,9\nB,1,0,1\n", "2 rows and 3 columns"),
        (",A,B,C\nA,0,2,9\nB,1,0,1\nSee,1,1,0\n", "a row `See` but no such column"),
        (",A,B,C\nA,0,2,9\nB,1,0,#REF!\nC,1,1,0\n", "line 3: the cost `#REF!`"),
    ]);
    assert_eq!(
        summary(",A,B\nA,0,2\nB,2,0\n", &with(|o| o.directed = Some(true))),
        "A > B 2; B > A 2"
    );
}

#[test]
fn a_bare_square_must_be_called_a_matrix_or_a_table() {
    let (bare, topped) = ("0,2,0\n4,0,3\n7,0,0\n", "P,Q,R\n0,2,0\n2,0,0\n0,0,0\n");
    assert_all_refused(&[
        (bare, "--input-format matrix or --input-format table"),
        (topped, "--input-format matrix"),
    ]);
    let matrix = with(|o| o.format = Some(InputFormat::Matrix));
    assert_eq!(summary(bare, &matrix), "0 > 1 2; 1 > 0 4; 1 > 2 3; 2 > 0 7");
    assert_eq!(summary(topped, &matrix), "P - Q 2");
    assert_eq!(
        summary(bare, &with(|o| o.format = Some(InputFormat::Table))),
        "0 - 2 0; 4 - 0 3; 7 - 0 0"
    );
}

#[test]
fn a_large_square_of_trips_keeps_its_rows_and_drops_its_totals() {
    const SIZE: u32 = 600;
    let network = read(String::from_iter((1..SIZE).map(|node| format!("{node} {}\n", node + 1))));
    let mut text = String::from_iter((1..=SIZE).map(|zone| format!(",{zone}"))) + ",Total\n";
    for origin in 1..=SIZE {
        let cells = (1..=SIZE).map(|zone| if zone == origin % SIZE + 1 { ",2.5" } else { ",0" });
        writeln!(text, "{origin}{},2.5", String::from_iter(cells)).unwrap();
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text + "Total" + &",2.5".repeat(SIZE as usize) + ",1500\n").unwrap();
    let trips = read_trips(file.path(), &network, &ReadOptions::default()).unwrap();
    assert!(
        trips.origins.iter().copied().eq(0..SIZE)
            && trips.destinations.iter().copied().eq((1..SIZE).chain([0]))
    );
}

#[test]
fn a_pivot_table_of_trips_need_not_be_square() {
    let (network, file) = (read("1 2\n2 3\n3 4\n"), tempfile::NamedTempFile::new().unwrap());
    let trips = |text: &str| {
        std::fs::write(&file, text).unwrap();
        read_trips(file.path(), &network, &ReadOptions::default())
            .map_err(|error| error.to_string())
    };
    for text in [
        "origin,3,4\n1,5,\n2,,7\n",
        ",3,4\n1,5,0\n2,0,7\n",
        "Sum of trips,Column Labels,,\nRow Labels,3,4,Grand Total\n1,5,,5\n2,,7,7\nGrand Total,5,7,12\n",
        "1,3,5\n2,4,7\n",
    ] {
        let trips = trips(text).unwrap();
        assert_eq!((trips.origins, trips.destinations), (vec![0, 1], vec![2, 3]), "{text}");
        assert!(trips.amounts.iter().eq([Some(5.into()), Some(7.into())]));
    }
    for (text, cause) in [
        ("origin,3,4\n1,5,\n2,x,7\n", "line 3: the demand `x`"),
        ("origin,2,3,9\n1,5,1,1\n", "no node `9`"),
        ("9,3,4\n1,3,4\n", "no node `9`"),
    ] {
        assert!(trips(text).is_err_and(|error| error.contains(cause)), "{text}");
    }
}
