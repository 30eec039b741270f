//! A judge's input: integers between white space.

use std::ops::RangeInclusive;

use anyhow::{Result, bail};

pub(super) struct Numbers<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Numbers<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text.trim_start_matches('\u{feff}') }
    }

    /// The next number, which stands for `what` and must lie in `range`.
    pub(super) fn next(&mut self, what: &str, range: RangeInclusive<i64>) -> Result<i64> {
        let Some(word) = self.word() else {
            bail!("line {}: the input ends before {what}", self.line())
        };
        match word.parse() {
            Ok(number) if range.contains(&number) => Ok(number),
            _ => bail!(
                "line {}: {what} must be a whole number from {} to {}, not \"{word:.40}\"",
                self.line(),
                range.start(),
                range.end()
            ),
        }
    }

    /// Fails if anything is left.
    pub(super) fn finish(&mut self) -> Result<()> {
        let Some(word) = self.word() else { return Ok(()) };
        bail!("line {}: \"{word:.40}\" comes after the end of the problem", self.line())
    }

    fn word(&mut self) -> Option<&'a str> {
        let rest = Some(self.rest.trim_start()).filter(|rest| !rest.is_empty())?;
        let word;
        (word, self.rest) = rest.split_at(rest.find(char::is_whitespace).unwrap_or(rest.len()));
        Some(word)
    }

    /// The line of the last word read.
    fn line(&self) -> usize {
        self.text[..self.text.len() - self.rest.len()].matches('\n').count() + 1
    }
}
