//! Cuts a stream of JSON into values, so that only one feature at a time is in memory.

use std::io::BufRead;

use serde::Deserialize;

use crate::{
    Error, Result,
    read::{cell::utf8, syntax},
};

/// What may stand before each value in a GeoJSON text sequence.
const RECORD_SEPARATOR: u8 = 0x1e;

/// A position in a stream of JSON.
pub(super) struct Scanner<R> {
    text: R,
    pub(super) line: u64,
}

impl<R: BufRead> Scanner<R> {
    pub(super) fn new(text: R) -> Self {
        Self { text, line: 1 }
    }

    /// The next byte that is not a space.
    pub(super) fn peek(&mut self) -> Result<Option<u8>> {
        loop {
            match self.text.fill_buf()?.first().copied() {
                Some(space) if space.is_ascii_whitespace() || space == RECORD_SEPARATOR => {
                    self.line += u64::from(space == b'\n');
                    self.text.consume(1);
                }
                next => return Ok(next),
            }
        }
    }

    /// Moves past `mark`, which must come next.
    pub(super) fn expect(&mut self, mark: u8) -> Result<()> {
        if self.peek()?.ok_or_else(syntax::cut_short)? != mark {
            return Err(Error::new(format!("the JSON is damaged: expected `{}`", mark as char)));
        }
        self.text.consume(1);
        Ok(())
    }

    /// Calls `item` at each member of an object, or at each element of an array.
    pub(super) fn items(
        &mut self,
        [open, close]: [u8; 2],
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        self.expect(open)?;
        while self.peek()? != Some(close) {
            item(self)?;
            if self.peek()? != Some(close) {
                self.expect(b',')?;
            }
        }
        self.expect(close)
    }

    /// Adds the text of the next value to `value`, and returns the line on which it starts.
    pub(super) fn take_value(&mut self, value: &mut Vec<u8>) -> Result<u64> {
        self.peek()?;
        let line = self.line;
        let (mut depth, mut in_string, mut escaped) = (0, false, false);
        let mut capitals = Vec::new();
        loop {
            let available = self.text.fill_buf()?;
            if available.is_empty() {
                return Err(syntax::cut_short());
            }
            let mut end = None;
            for (index, &byte) in available.iter().enumerate() {
                if in_string {
                    (in_string, escaped) = (escaped || byte != b'"', !escaped && byte == b'\\');
                    continue;
                }
                match byte {
                    b',' | b':' | b']' | b'}' if depth == 0 => {
                        end = Some(index);
                        break;
                    }
                    b'"' => in_string = true,
                    b'\n' => self.line += 1,
                    b'N' | b'I' => capitals.push(value.len() + index),
                    b']' | b'}' => depth -= 1,
                    b'[' | b'{' => {
                        depth += 1;
                        syntax::check_depth(depth)?;
                    }
                    _ => {}
                }
            }
            let len = end.unwrap_or(available.len());
            value.extend_from_slice(&available[..len]);
            self.text.consume(len);
            if end.is_some() {
                capitals.into_iter().for_each(|start| quote_python_float(&mut value[start..]));
                return Ok(line);
            }
        }
    }
}

/// Python writes floats that JSON lacks as bare words. They become strings of the same length.
fn quote_python_float(text: &mut [u8]) {
    for (word, quoted) in [("NaN", r#"" ""#), ("Infinity", r#""inf"   "#)] {
        if text.starts_with(word.as_bytes()) {
            text[..word.len()].copy_from_slice(quoted.as_bytes());
        }
    }
}

/// Reads one value, which starts on `line` of its file.
pub(super) fn parse<'a, T: Deserialize<'a>>(value: &'a [u8], line: u64) -> Result<T> {
    serde_json::from_str(utf8(value)?).map_err(|error| {
        let place = format!(" at line {} column {}", error.line(), error.column());
        let cause = error.to_string();
        let cause = cause.trim_end_matches(&place);
        let what = if error.is_data() { "this is not GeoJSON" } else { "the JSON is damaged" };
        Error::new(format!("{what}: {cause}")).at_line(line + error.line().max(1) as u64 - 1)
    })
}
