//! Files of many blocks.

use std::fmt::Write;

use byway_io::read::ReadOptions;

use crate::reading::{assert_refused, label, links, read, read_with};

const ROWS: u64 = 40_000;

#[test]
fn blocks_join_whatever_stands_at_their_edges() {
    let mut text = String::from("id,from,to,cost,directed,name\r\n");
    let (mut expected, mut names) = (Vec::new(), Vec::new());
    for row in 0..ROWS {
        let mixed = row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 20;
        let to = [format!("stop {}", mixed % 9000), (mixed % 9000 * 999_999_937).to_string()]
            [mixed as usize / 9000 % 2]
            .clone();
        let cost = if row == ROWS - 9 { "-123456789012.5".into() } else { row.to_string() };
        let name = format!("a,\"b\"\n{}1,2,3,4,true,x", "\n".repeat(row as usize % 3));
        let directed = mixed % 7 < 3;
        write!(
            text,
            "r{row},{},{to},{cost},{directed},\"{}\"\r\n",
            row / 2,
            name.replace('"', "\"\"")
        )
        .unwrap();
        expected.push(format!(
            "r{row}: {} {} {to} {cost}",
            row / 2,
            if directed { '>' } else { '-' }
        ));
        names.push(name);
    }
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let network = pool.install(|| read(&text));
        assert!(links(&network) == expected && label(&network, "name") == names);
    }
    let line = text.matches('\n').count() + 1;
    assert_refused(text + "x,1,2,much,true,\r\n", &format!("line {line}:"));
}

#[test]
fn odd_rows_among_plain_integers_mean_what_they_would_anywhere() {
    let odd = [
        "007,7,1",
        "0,10,007",
        "123456789,99999999,3",
        "5, 6 ,2.5",
        "-4,4,4294967296",
        "x,1,inf",
        "\n# 1,2,3\n8,9,0",
        "1,2,3,",
    ];
    let row = |row: u64| match odd.get(row as usize % 900) {
        Some(&odd) if row > 1000 => odd.to_owned(),
        _ => format!("{row},{},{}", 2 * ROWS + row * row % 99_000_000, row % 11),
    };
    for end in ["\n", "\r\n"] {
        let rows: String = (0..ROWS).map(|number| row(number) + end).collect();
        // A sign in the first row keeps the whole file off the path for plain integers.
        let [plain, signed] =
            ["", "-"].map(|sign| links(&read(format!("u,v,cost\n{sign}1,2,3\n{rows}"))));
        assert!(plain.len() as u64 == ROWS + 1 && plain[1..] == signed[1..]);
    }
}

#[test]
fn the_first_fault_is_the_one_reported() {
    for end in ["\n", "\r\n", "\r"] {
        let row = |row| {
            if row > ROWS && row % 1000 == 7 {
                format!("x{end}")
            } else {
                format!("{row} {} 1{end}", row + 1)
            }
        };
        assert_refused((1..3 * ROWS).map(row).collect::<String>(), &format!("line {}:", ROWS + 7));
    }
}

#[test]
fn reversed_rows_are_counted_exactly_near_the_limit() {
    let rows = |reversed: u64| {
        let forward = (0..2 * ROWS - reversed).map(|row| format!("{row} {}\n", row + 1));
        forward.chain((0..reversed).map(|row| format!("{} {row}\n", row + 1))).collect::<String>()
    };
    assert!(read_with(rows(ROWS / 4), &ReadOptions::default()).is_ok());
    assert_refused(rows(ROWS / 4 + 1), "--directed");
}

#[test]
fn a_long_preamble_is_passed_and_an_endless_line_refused() {
    let text = "# licence\n".repeat(ROWS as usize) + "from,to,cost\na,b,3\n";
    assert_eq!(links(&read(text)), ["1: a - b 3"]);
    let endless =
        byway_io::read::read_network_from(std::io::repeat(b'7'), "net", &ReadOptions::default());
    assert!(endless.unwrap_err().to_string().contains("longer than"));
}
