//! The judge problems.

use crate::run;

#[test]
fn each_problem_is_solved_by_name_or_number() {
    let cases = [
        ("farthest-barn", "11 4\n1 2\n2 11\n2 3\n3 2\n", "3 2 2\n"),
        ("1697", "3 11", "3\n"),
        ("chase", "100000 0", "100000\n"),
        ("chase", "1 1099511627775", "41\n"),
        ("chase", "4000000000000000000 3", "3999999999999999997\n"),
        ("chase-count", "1000000000000 2001000000000", "500000001\n1\n"),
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

/// The least cost of a walk to each position of a short line, and how many walks have it.
fn walk_every_way(start: usize, doubling: u64) -> Vec<(u64, u64)> {
    const END: usize = 64;
    let mut best = vec![(u64::MAX, 0); END];
    for _ in 0..END {
        let mut next = vec![(u64::MAX, 0); END];
        next[start] = (0, 1);
        for (x, &(cost, ways)) in best.iter().enumerate().filter(|(_, best)| best.1 > 0) {
            for (to, step) in [(x.wrapping_sub(1), 1), (x + 1, 1), (2 * x, doubling)] {
                match next.get_mut(to) {
                    Some(held) if cost + step < held.0 => *held = (cost + step, ways),
                    Some(held) if cost + step == held.0 => held.1 += ways,
                    _ => {}
                }
            }
        }
        best = next;
    }
    best
}

#[test]
fn chases_agree_with_trying_every_move() {
    for start in [0, 1, 2, 5, 7] {
        let (walking, teleporting) = (walk_every_way(start, 1), walk_every_way(start, 0));
        for target in (0..8).chain([11, 17, 22, 31, 43]) {
            let solve = |name| run(&format!("solve {name}"), &format!("{start} {target}")).out;
            let (time, ways) = walking[target];
            assert_eq!(solve("chase-count"), format!("{time}\n{ways}\n"));
            assert_eq!(solve("chase-teleport"), format!("{}\n", teleporting[target].0));

            let route: Vec<usize> =
                solve("chase-route").split_whitespace().skip(1).flat_map(str::parse).collect();
            assert_eq!((route[0], &route[time as usize..]), (start, &[target][..]));
            assert!(route.array_windows().all(|&[x, next]| x.abs_diff(next) == 1 || next == 2 * x));
        }
    }
}

#[test]
fn a_route_too_long_to_list_is_refused() {
    assert!(run("solve chase-route", "9000000000 0").err.contains("9000000000 moves"));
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
