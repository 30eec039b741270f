//! Points and lines as well-known text (WKT).

use std::fmt;

use crate::{Error, Result, model::Point};

/// Shows a line as `LINESTRING (x y, x y)`, with digits that read back to the same floats.
#[derive(Clone, Copy, Debug)]
pub struct WktLine<'a>(pub &'a [Point]);

impl fmt::Display for WktLine<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [[x, y], rest @ ..] = self.0 else { return f.write_str("LINESTRING EMPTY") };
        write!(f, "LINESTRING ({x} {y}")?;
        rest.iter().try_for_each(|[x, y]| write!(f, ", {x} {y}"))?;
        f.write_str(")")
    }
}

/// Reads a `LINESTRING`, or a `MULTILINESTRING` whose parts join end to start.
///
/// Heights, measures and an `SRID=…;` prefix are dropped. `EMPTY` gives no points.
pub fn parse_wkt_line(text: &str) -> Result<Vec<Point>> {
    let not_a_line = || Error::new("the geometry is not a WKT line, as in LINESTRING (0 0, 3 4)");
    let mut parts = match (body(text, "LINESTRING"), body(text, "MULTILINESTRING")) {
        (Some(""), _) | (_, Some("")) => return Ok(Vec::new()),
        (Some(part), _) => part,
        (_, Some(parts)) => inside_brackets(parts).ok_or_else(not_a_line)?,
        (None, None) => return Err(not_a_line()),
    };
    let mut line = Vec::new();
    loop {
        let (part, rest) = parts.split_at(parts.find(')').ok_or_else(not_a_line)? + 1);
        let mut points = inside_brackets(part).ok_or_else(not_a_line)?.split(',').map(point);
        if !line.is_empty() && points.next().flatten() != line.last().copied() {
            return Err(Error::new(
                "the geometry has parts that do not join end to start; give each part its own row",
            ));
        }
        for point in points {
            line.push(point.ok_or_else(not_a_line)?);
        }
        match rest.trim_start().strip_prefix(',') {
            Some(further) => parts = further,
            None if rest.trim().is_empty() && line.len() > 1 => return Ok(line),
            None => return Err(not_a_line()),
        }
    }
}

/// Reads a `POINT`. `EMPTY` gives an unknown position.
pub fn parse_wkt_point(text: &str) -> Result<Point> {
    let found = match body(text, "POINT") {
        Some("") => Some([f64::NAN; 2]),
        other => other.and_then(inside_brackets).and_then(point),
    };
    found.ok_or_else(|| Error::new("the geometry is not a WKT point, as in POINT (3 4)"))
}

/// What follows `keyword` and its dimensions, which is nothing for an empty geometry.
fn body<'a>(text: &'a str, keyword: &str) -> Option<&'a str> {
    let text = match after_word(text, "SRID=") {
        Some(prefixed) => prefixed.split_once(';')?.1,
        None => text,
    };
    let body = after_word(text, keyword)?.trim_start_matches([' ', 'Z', 'z', 'M', 'm']).trim();
    if body.eq_ignore_ascii_case("EMPTY") {
        Some("")
    } else {
        body.starts_with('(').then_some(body)
    }
}

fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.trim_start().split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

fn inside_brackets(text: &str) -> Option<&str> {
    text.trim().strip_prefix('(')?.strip_suffix(')')
}

fn point(text: &str) -> Option<Point> {
    let mut numbers = text.split_ascii_whitespace().map(|number| number.parse::<f64>().ok());
    let point = [numbers.next()??, numbers.next()??];
    let extras = numbers.try_fold(0, |count, number| number.map(|_| count + 1))?;
    (extras <= 2 && point.iter().all(|value| value.is_finite())).then_some(point)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_reads_back_exactly() {
        let line = [[0.1 + 0.2, -1e-7], [4_286_604.517_329_102, 3.0]];
        assert_eq!(parse_wkt_line(&WktLine(&line).to_string()).unwrap(), line);
        assert!(parse_wkt_line(&WktLine(&[]).to_string()).unwrap().is_empty());
    }

    #[test]
    fn every_dialect_gives_the_same_line() {
        for text in [
            "LINESTRING(0 0,1 2,3 4)",
            " LineStringZ ( 0 0 9, 1 2 9,\n3 4 9 ) ",
            "SRID=4326;LINESTRING ZM (0 0 1 1, 1 2 1 1, 3e0 4. 1 1)",
            "MultiLineString ((0 0, 1 2, 3 4))",
            "MULTILINESTRING ((0 0, 1 2), (1 2, 3 4))",
        ] {
            assert_eq!(parse_wkt_line(text).unwrap(), [[0.0, 0.0], [1.0, 2.0], [3.0, 4.0]]);
        }
    }

    #[test]
    fn anything_else_is_refused() {
        for text in [
            "LINESTRING",
            "LINESTRING (0 0)",
            "LINESTRING (0 0, 1 2",
            "LINESTRING (0 0, 1 nan)",
            "LINESTRING (0,5 0,5, 1,5 2,5)",
            "LINESTRING (0 0, 1 2) x",
            "MULTILINESTRING ((0 0, 1 2), (5 5, 3 4))",
            "POLYGON ((0 0, 1 2, 3 4, 0 0))",
        ] {
            assert!(parse_wkt_line(text).is_err(), "{text}");
        }
    }

    #[test]
    fn a_point_drops_its_height() {
        assert_eq!(parse_wkt_point("Point Z (3 4 5)").unwrap(), [3.0, 4.0]);
        assert!(parse_wkt_point("POINT (3)").is_err());
    }
}
