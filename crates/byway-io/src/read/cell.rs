//! One value in a row, read only as far as its use needs.

use std::borrow::Cow;

use super::{
    Builder, Node,
    number::{Notation, Number},
};
use crate::{Error, Result, escape::unescape, model::Ids};

/// One value in a row. A blank one stands for a missing value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) form: Form,
}

/// How a cell's bytes spell its value.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Form {
    /// As they are.
    #[default]
    Literal,
    /// As this integer, without sign or leading zero.
    Whole(u64),
    /// As in a text table, with formulas and control codes escaped.
    Bare,
    /// Likewise, and with each quote doubled.
    Quoted,
}

pub(super) fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| not_utf8())
}

pub(super) fn not_utf8() -> Error {
    Error::new("the text is not UTF-8: name its encoding with --encoding, such as cp1252 or cp949")
}

impl<'a> From<&'a str> for Cell<'a> {
    fn from(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), form: Form::Literal }
    }
}

impl<'a> Cell<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.bytes.trim_ascii().is_empty()
    }

    /// Whether the value is blank, or one of the words that tools write for none.
    pub(super) fn is_missing(&self) -> bool {
        self.is_any_of(&["", "null", "na", "n/a", "nan", "none", "\\n"])
    }

    /// Whether the value is one of `words`, in any letter case.
    #[inline]
    pub(super) fn is_any_of(&self, words: &[&str]) -> bool {
        let bytes = self.bytes.trim_ascii();
        words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(bytes))
    }

    /// The value as true or false.
    pub(super) fn flag(&self) -> Option<bool> {
        match self.bytes {
            // A capital T or F is left out: in some road data they mean "to" and "from".
            b"true" | b"t" => Some(true),
            b"false" | b"f" => Some(false),
            _ if self.is_any_of(&["true", "1", "1.0", "yes", "y"]) => Some(true),
            _ if self.is_any_of(&["false", "0", "0.0", "no", "n"]) => Some(false),
            _ => None,
        }
    }

    /// The value as text.
    #[inline]
    pub(super) fn text(&self) -> Result<Cow<'a, str>> {
        let text = utf8(self.bytes)?;
        let is_special = |byte: &u8| matches!(byte, b'"' | b'\'' | b'\\');
        Ok(match self.form {
            Form::Literal | Form::Whole(_) => text.into(),
            _ if !self.bytes.iter().any(is_special) => text.into(),
            Form::Bare => unescape(text),
            Form::Quoted => unescape(&text.replace("\"\"", "\"")).into_owned().into(),
        })
    }

    /// The value as text, for a message or a guess.
    pub(super) fn lossy(&self) -> Cow<'a, str> {
        self.text().unwrap_or_else(|_| String::from_utf8_lossy(self.bytes))
    }

    /// The value, if it is an integer without a sign.
    #[inline]
    pub(super) fn whole(&self) -> Option<u64> {
        if let Form::Whole(whole) = self.form { Some(whole) } else { self.lossy().parse().ok() }
    }

    /// The value as a coordinate.
    pub(super) fn coordinate(&self, notation: Notation) -> Result<f64> {
        let (sign, bytes) =
            self.bytes.strip_prefix(b"-").map_or((1.0, self.bytes), |bytes| (-1.0, bytes));
        let (sign, size) = match notation.read_short(bytes) {
            Some(size) => (sign, size),
            None => (1.0, self.number(notation, "coordinate")?),
        };
        let value = size.decimal().map(|size| sign * size.to_f64());
        value
            .filter(|value| value.is_finite())
            .ok_or_else(|| Error::new("a coordinate is infinite"))
    }

    /// The value as a number. `role` is what a message calls it, such as `cost`.
    #[inline]
    pub(super) fn number(&self, notation: Notation, role: &str) -> Result<Number> {
        match self.form {
            Form::Whole(whole) => Ok(Number::Short(whole, 0)),
            _ => self.text_number(notation, role),
        }
    }

    fn text_number(&self, notation: Notation, role: &str) -> Result<Number> {
        notation.read_short(self.bytes).map_or_else(|| notation.parse(&self.lossy(), role), Ok)
    }

    /// The node with this id, which the caller must go on to join.
    #[inline]
    pub(super) fn end(&self, builder: &mut Builder) -> Result<Node> {
        match self.form {
            Form::Whole(whole) => builder.integer_end(whole as i64),
            _ => self.text_end(builder),
        }
    }

    fn text_end(&self, builder: &mut Builder) -> Result<Node> {
        if self.is_blank() {
            return Err(Error::new("one end of the link is blank"));
        }
        builder.end(&self.text()?)
    }

    /// The index of this id among `ids`, if it is there.
    #[inline]
    pub(super) fn find(&self, ids: &Ids) -> Result<Option<u32>> {
        Ok(match self.form {
            Form::Whole(whole) => ids.find_integer(whole as i64),
            _ => ids.find(&self.text()?),
        })
    }

    /// The index of this id among `ids`, which are those of each `kind`: node or link.
    #[inline]
    pub(super) fn known(&self, ids: &Ids, kind: &str) -> Result<u32> {
        self.find(ids)?.ok_or_else(|| self.unknown(ids, kind))
    }

    #[cold]
    fn unknown(&self, ids: &Ids, kind: &str) -> Error {
        if self.is_blank() {
            return Error::new(format!("a {kind} is blank"));
        }
        let id = super::excerpt(&self.lossy());
        let hint = ids.closest(&id).map(|id| format!(": did you mean `{id}`?")).unwrap_or_default();
        Error::new(format!("the network has no {kind} `{id}`{hint}"))
    }
}
