//! The ids by which users know nodes and links.

use std::hash::{BuildHasher, Hash, Hasher};
use std::{fmt, sync::OnceLock};

use byway_core::Interner;
use foldhash::quality::FixedState;
use rayon::prelude::*;
use serde::{Deserialize, Serialize, Serializer};
use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{Shared, Texts};

/// A node, by its position in node order.
pub type NodeId = u32;

/// A link, by its position in file order.
pub type LinkId = u32;

/// One id. Every id is text to the user; the other forms only save space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Id<'a> {
    /// An integer, written in the usual way.
    Integer(i64),
    /// Two integers with a separator, such as the grid cell `3,4`.
    Pair(i64, char, i64),
    /// Anything else.
    Text(&'a str),
}

impl fmt::Display for Id<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(number) => number.fmt(f),
            Self::Pair(first, separator, second) => write!(f, "{first}{separator}{second}"),
            Self::Text(text) => text.fmt(f),
        }
    }
}

impl Serialize for Id<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The distinct ids of all nodes or all links, by index.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ids {
    form: Form,
    /// Built by the first look-up that needs it.
    #[serde(skip)]
    index: OnceLock<Interner>,
    #[serde(skip)]
    fingerprint: OnceLock<u64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
enum Form {
    Run {
        first: i64,
        len: usize,
    },
    Integers(Vec<i64>),
    Pairs(Vec<(i64, i64)>, char),
    Texts(Texts),
    /// Ids, and then those of places, which are labels and need not be distinct.
    Followed(Shared<Ids>, Box<Ids>),
}

impl Ids {
    /// The `len` integers from `first` upward.
    pub fn run(first: i64, len: usize) -> Self {
        Self::new(Form::Run { first, len })
    }

    /// Integers, in any order.
    pub fn integers(ids: Vec<i64>) -> Self {
        Self::new(Form::Integers(ids))
    }

    /// Pairs of integers, each written with `separator` between its halves.
    pub fn pairs(ids: Vec<(i64, i64)>, separator: char) -> Self {
        Self::new(Form::Pairs(ids, separator))
    }

    /// Strings, already trimmed and in Unicode's composed form.
    pub fn texts(ids: Texts) -> Self {
        Self::new(Form::Texts(ids))
    }

    /// These ids and then `labels`, in place of any earlier ones. A search finds no label.
    #[must_use]
    pub fn followed_by(&self, labels: Texts) -> Self {
        let integers = labels.iter().map(plain_integer).collect::<Option<_>>();
        let labels = Box::new(integers.map_or(Self::texts(labels), Self::integers));
        match &self.form {
            Form::Followed(own, _) => Self::new(Form::Followed(own.clone(), labels)),
            _ => Self::new(Form::Followed(self.clone().into(), labels)),
        }
    }

    fn new(form: Form) -> Self {
        Self { form, index: OnceLock::new(), fingerprint: OnceLock::new() }
    }

    /// The number of ids.
    pub fn len(&self) -> usize {
        match &self.form {
            Form::Run { len, .. } => *len,
            Form::Integers(ids) => ids.len(),
            Form::Pairs(ids, _) => ids.len(),
            Form::Texts(ids) => ids.len(),
            Form::Followed(own, labels) => own.len() + labels.len(),
        }
    }

    /// Whether there are no ids.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether every id is an [`Id::Integer`].
    pub fn are_integers(&self) -> bool {
        match &self.form {
            Form::Followed(own, labels) => own.are_integers() && labels.are_integers(),
            form => matches!(form, Form::Run { .. } | Form::Integers(_)),
        }
    }

    /// Two ids that differ only in letter case or width, if any do.
    pub fn look_alikes(&self) -> Option<[&str; 2]> {
        if let Form::Texts(texts) = &self.form { look_alikes(texts) } else { None }
    }

    /// The id at `index`.
    #[inline(always)]
    pub fn get(&self, index: u32) -> Id<'_> {
        let index = index as usize;
        match &self.form {
            Form::Run { first, .. } => Id::Integer(first + index as i64),
            Form::Integers(ids) => Id::Integer(ids[index]),
            Form::Pairs(ids, separator) => Id::Pair(ids[index].0, *separator, ids[index].1),
            Form::Texts(ids) => Id::Text(ids.get(index)),
            Form::Followed(own, labels) => own.or_label(labels, index),
        }
    }

    fn or_label<'a>(&'a self, labels: &'a Self, index: usize) -> Id<'a> {
        let label = index.checked_sub(self.len()).map(|label| labels.get(label as u32));
        label.unwrap_or_else(|| self.get(index as u32))
    }

    /// The index of the id written as `text`, apart from outer spaces and Unicode composition.
    ///
    /// Failing that, `7` and `7.0` stand for each other: pandas saves integers beside blanks so.
    pub fn find(&self, text: &str) -> Option<u32> {
        let text = text.trim();
        self.find_exactly(text).or_else(|| match text.strip_suffix(".0") {
            Some(whole) => self.find_integer(plain_integer(whole)?),
            None => self.find_integer(plain_integer(text)?),
        })
    }

    fn find_exactly(&self, text: &str) -> Option<u32> {
        match &self.form {
            Form::Run { .. } | Form::Integers(_) => self.find_integer(plain_integer(text)?),
            Form::Pairs(_, separator) => {
                let (first, second) = text.split_once(*separator)?;
                let (first, second) = (plain_integer(first)?, plain_integer(second.trim())?);
                self.look_up(Id::Pair(first, *separator, second))
            }
            Form::Followed(own, _) => own.find(text),
            Form::Texts(_) if text.is_ascii() => self.look_up(Id::Text(text)),
            Form::Texts(_) => self.look_up(Id::Text(&composed(text))),
        }
    }

    /// The index of the id that is written as this integer.
    pub fn find_integer(&self, id: i64) -> Option<u32> {
        match &self.form {
            Form::Run { first, len } => {
                u32::try_from(id.checked_sub(*first)?).ok().filter(|&i| (i as usize) < *len)
            }
            Form::Integers(_) => self.look_up(Id::Integer(id)),
            Form::Pairs(..) => None,
            Form::Followed(own, _) => own.find_integer(id),
            Form::Texts(_) => {
                let find = |text: String| self.look_up(Id::Text(&text));
                find(id.to_string()).or_else(|| find(format!("{id}.0")))
            }
        }
    }

    /// The id that `text` is most likely a slip for.
    pub fn closest(&self, text: &str) -> Option<String> {
        if let (Form::Run { .. } | Form::Integers(_), Ok(wanted)) = (&self.form, text.parse()) {
            let gap = |id: &Id| if let Id::Integer(id) = id { id.abs_diff(wanted) } else { 0 };
            return self.iter().min_by_key(gap).map(|id| id.to_string());
        }
        closest(text, self.iter().map(|id| id.to_string()))
    }

    /// A number that other ids, or these in another order, are all but certain not to have.
    pub fn fingerprint(&self) -> u64 {
        if let Form::Followed(own, _) = &self.form {
            return own.fingerprint();
        }
        *self.fingerprint.get_or_init(|| {
            let mut hasher = FixedState::default().build_hasher();
            match self.form {
                Form::Run { first, len } => (first, len).hash(&mut hasher),
                _ => self.iter().for_each(|id| id.hash(&mut hasher)),
            }
            hasher.finish()
        })
    }

    /// Every id in turn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Id<'_>> + Clone {
        (0..self.len() as u32).map(|index| self.get(index))
    }

    fn look_up(&self, id: Id) -> Option<u32> {
        let index = self.index.get_or_init(|| {
            let mut index = Interner::default();
            self.iter().for_each(|id| _ = index.number(index.hash(id), |_| false));
            index
        });
        index.find(index.hash(id), |known| self.get(known) == id)
    }
}

impl Default for Ids {
    fn default() -> Self {
        Self::run(1, 0)
    }
}

/// The candidate most like `text`, if any is like it at all.
pub fn closest<S: AsRef<str>>(text: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    const SIMILAR: f64 = 0.7;
    let text = text.to_lowercase();
    let likeness = |candidate: &S| strsim::jaro_winkler(&text, &candidate.as_ref().to_lowercase());
    let scored = candidates.into_iter().map(|candidate| (likeness(&candidate), candidate));
    let best = scored.filter(|(score, _)| *score >= SIMILAR).min_by(|a, b| b.0.total_cmp(&a.0));
    best.map(|(_, candidate)| candidate)
}

/// `text` in Unicode's composed form, in which an accent is spelled one way only.
#[inline]
pub fn composed(text: &str) -> std::borrow::Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect() }
}

/// The first two of these distinct `texts` that differ only in letter case or width, if any do.
pub fn look_alikes(texts: &Texts) -> Option<[&str; 2]> {
    let folded = |row: usize| texts.get(row).nfkc().flat_map(char::to_lowercase);
    let is_plain =
        |text: &str| text.is_ascii() && !text.bytes().any(|byte| byte.is_ascii_uppercase());
    if texts.iter().all(is_plain) {
        return None;
    }
    let key = |row: usize| {
        let text = texts.get(row);
        let folded =
            if text.is_ascii() { text.to_ascii_lowercase() } else { folded(row).collect() };
        (FixedState::default().hash_one(folded), row)
    };
    let mut keys: Vec<_> =
        (0..texts.len()).into_par_iter().with_min_len(1 << 12).map(key).collect();
    keys.par_sort_unstable();
    let pairs = keys.array_windows().filter(|[a, b]| a.0 == b.0).map(|[a, b]| [a.1, b.1]);
    let first = pairs.filter(|&[a, b]| folded(a).eq(folded(b))).min()?;
    Some(first.map(|row| texts.get(row)))
}

/// The integer that is written exactly as `text`: `7`, but neither `007` nor `+7`.
pub fn plain_integer(text: &str) -> Option<i64> {
    let plain = text == "0" || !text.strip_prefix('-').unwrap_or(text).starts_with(['0', '+']);
    plain.then(|| text.parse().ok())?
}
