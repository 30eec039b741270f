//! One field of a row, read only as far as its use needs.

use std::borrow::Cow;

use byway_model::{Builder, Decimal, Error, Ids, Node, Result, error, escape::unescape};

use super::number::{Notation, Numeral};
use crate::well_known::Geometry;

/// One value in a row. A blank one stands for a missing value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) form: Form,
}

/// What a field's bytes spell, or the typed value that it has instead of any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(not(feature = "parquet"), allow(dead_code))]
pub(super) enum Form {
    /// Text as it is.
    #[default]
    Literal,
    /// Text as in a text table, with formulas and control codes escaped.
    Bare,
    /// Likewise, and with each quote doubled.
    Quoted,
    /// This integer. Any bytes spell it without sign or leading zero.
    Integer(i64),
    /// A float other than NaN, which counts as its shortest decimal form.
    Float(f64),
    /// These digits × 10 to this power.
    Scaled(i64, i32),
    /// The bytes spell a number with a decimal point.
    Numeral,
    Flag(bool),
    /// The bytes are a geometry in well-known binary.
    Wkb,
}

impl From<Form> for Field<'_> {
    fn from(form: Form) -> Self {
        match form {
            Form::Float(value) if value.is_nan() => Self::default(),
            form => Self { bytes: &[], form },
        }
    }
}

pub(super) fn utf8(bytes: &[u8]) -> Result<&str> {
    str::from_utf8(bytes).map_err(|_| not_utf8())
}

pub(super) fn not_utf8() -> Error {
    error!("the text is not UTF-8: name its encoding with {}, such as cp1252 or cp949", Encoding)
}

impl<'a> From<&'a str> for Field<'a> {
    fn from(text: &'a str) -> Self {
        Self { bytes: text.as_bytes(), form: Form::Literal }
    }
}

impl<'a> Field<'a> {
    pub(super) fn is_blank(&self) -> bool {
        self.is_text() && self.bytes.trim_ascii().is_empty()
    }

    fn is_text(&self) -> bool {
        matches!(self.form, Form::Literal | Form::Bare | Form::Quoted)
    }

    /// Whether the value is blank, or one of the words that tools write for none.
    pub(super) fn is_missing(&self) -> bool {
        self.is_text() && self.is_any_of(&["", "null", "na", "n/a", "nan", "none", "\\n"])
    }

    /// Whether the value is one of `words`, in any letter case.
    #[inline]
    pub(super) fn is_any_of(&self, words: &[&str]) -> bool {
        let spelled = (!self.is_text()).then(|| self.lossy());
        let bytes = spelled.as_ref().map_or(self.bytes, |text| text.as_bytes()).trim_ascii();
        words.iter().any(|word| word.as_bytes().eq_ignore_ascii_case(bytes))
    }

    /// The value as true or false.
    pub(super) fn flag(&self) -> Option<bool> {
        match self.bytes {
            _ if let Form::Flag(flag) = self.form => Some(flag),
            _ if let Form::Integer(flag @ 0..=1) = self.form => Some(flag == 1),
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
        let is_special = |byte: &u8| matches!(byte, b'"' | b'\'' | b'\\');
        Ok(match self.form {
            Form::Integer(integer) if self.bytes.is_empty() => integer.to_string().into(),
            Form::Float(_) | Form::Scaled(..) => {
                let number = self.number(Notation::Point, "number")?.decimal();
                number.map_or("inf".into(), |number| number.to_string().into())
            }
            Form::Flag(flag) => flag.to_string().into(),
            Form::Wkb => {
                let kind = self.geometry().ok().and_then(|parts| parts.kinds().next());
                kind.map_or("".into(), |kind| format!("{kind} (…)").into())
            }
            Form::Bare if self.bytes.iter().any(is_special) => unescape(utf8(self.bytes)?),
            Form::Quoted if self.bytes.iter().any(is_special) => {
                unescape(&utf8(self.bytes)?.replace("\"\"", "\"")).into_owned().into()
            }
            _ => utf8(self.bytes)?.into(),
        })
    }

    /// The value as a geometry, which is empty if the value is missing.
    pub(super) fn geometry(&self) -> Result<Geometry> {
        let geometry = match self.form {
            Form::Wkb => Geometry::from_wkb(self.bytes),
            _ if self.is_missing() => Some(Geometry::default()),
            _ => Geometry::from_wkt(&self.text()?),
        };
        geometry.ok_or_else(|| {
            Error::new(
                "the geometry is damaged, or is not made of points, straight lines or polygons",
            )
        })
    }

    /// The value as text, for a message or a guess.
    pub(super) fn lossy(&self) -> Cow<'a, str> {
        self.text().unwrap_or_else(|_| String::from_utf8_lossy(self.bytes))
    }

    /// The value, if it is an integer without a sign.
    #[inline]
    pub(super) fn whole(&self) -> Option<u64> {
        if let Form::Integer(whole) = self.form {
            whole.try_into().ok()
        } else {
            self.lossy().parse().ok()
        }
    }

    /// The value as a coordinate.
    pub(super) fn coordinate(&self, notation: Notation) -> Result<f64> {
        if let Form::Float(value) = self.form
            && value.is_finite()
        {
            return Ok(value);
        }
        let notation = if self.form == Form::Numeral { Notation::Point } else { notation };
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
    pub(super) fn number(&self, notation: Notation, role: &str) -> Result<Numeral> {
        match self.form {
            Form::Integer(whole @ 0..) => Ok(Numeral::Short(whole as u64, 0)),
            _ => self.other_number(notation, role),
        }
    }

    fn other_number(&self, notation: Notation, role: &str) -> Result<Numeral> {
        let exact = match self.form {
            Form::Float(f64::INFINITY) => return Ok(Numeral::Infinite),
            Form::Float(value) => Decimal::from_f64(value),
            Form::Integer(integer) => Some(integer.into()),
            Form::Scaled(digits, exponent) => Some(Decimal::new(digits.into(), exponent)),
            _ => {
                let notation = if self.form == Form::Numeral { Notation::Point } else { notation };
                return notation
                    .read_short(self.bytes)
                    .map_or_else(|| notation.parse(&self.lossy(), role), Ok);
            }
        };
        exact
            .map(Numeral::Long)
            .ok_or_else(|| Error::new(format!("the {role} `-inf` is not a number")))
    }

    /// The node with this id, which the caller must go on to join.
    #[inline]
    pub(super) fn end(&self, builder: &mut Builder) -> Result<Node> {
        match self.form {
            Form::Integer(id) => builder.integer_end(id),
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
            Form::Integer(id) => ids.find_integer(id),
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
        let hint = ids.closest(&id).map_or_default(|id| format!(": did you mean `{id}`?"));
        Error::new(format!("the network has no {kind} `{id}`{hint}"))
    }
}
