//! The judge problems.

use crate::run;

#[test]
fn each_problem_is_solved_by_name_or_number() {
    let cases = [
        ("farthest-barn", "11 4\n1 2\n2 11\n2 3\n3 2\n", "3 2 2\n"),
        ("1697", "3 11", "3\n"),
        ("chase", "100000 0", "100000\n"),
        ("chase", "1 1099511627775", "41\n"),
        ("chase-count", "1 8", "3\n2\n"),
        ("chase-teleport", "3 25", "1\n"),
        ("chase-route", "3 13", "3\n3 6 12 13\n"),
        ("chase-moving", "2 3", "1\n"),
        ("chase-moving", "0 499999", "-1\n"),
        ("chase-stride", "2 12\r\n0 30\r\n", "6\n"),
        ("ripen", "3 2\n1 -1 0\n0 0 0\n", "4\n"),
        ("ripen", "3 1\n1 -1 0\n", "-1\n"),
        ("7569", "2 1 2\n1 -1\n0 0\n", "2\n"),
        ("alternative-route", "6 5 1 3\n1 2\n2 3\n1 4\n4 5\n5 3\n", "-1\n4\n-1\n3\n3\n3\n"),
    ];
    for (problem, input, output) in cases {
        assert_eq!(run(&format!("solve {problem}"), input).out, output, "{problem} {input}");
    }
}

#[test]
fn malformed_input_names_its_line() {
    let cases = [
        ("chase", "5 x", "line 1"),
        ("chase", "5 17\n\n3", "line 3"),
        ("farthest-barn", "3 2\n1 2\n2 4\n", "line 3"),
        ("ripen", "2000000000 2000000000\n0 0\n", "line 2"),
        ("alternative-route", "9999999999 1 1 2\n", "line 1"),
    ];
    for (problem, input, line) in cases {
        let outcome = run(&format!("solve {problem}"), input);
        assert!(outcome.code == 1 && outcome.err.contains(line), "{problem}: {}", outcome.err);
    }
}
