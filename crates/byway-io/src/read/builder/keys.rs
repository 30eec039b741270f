//! Four-byte stand-ins for ids.
//!
//! An integer from 0 to 2^31 is its own key, so most files need no hashing. Other integers and
//! texts are listed once each, and their keys hold a tag and a place in that list.

use std::{borrow::Cow, hash::BuildHasher, hint::black_box, ops::Range};

use foldhash::quality::RandomState;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::index::Index;
use crate::{
    Error, Result,
    model::{Id, Texts, plain_integer},
};

pub(super) const INTEGER: u32 = 0b10 << 30;
pub(super) const TEXT: u32 = 0b11 << 30;
const PLACE: u32 = !TEXT;
/// How many look-ups wait for memory together.
const BATCH: usize = 128;

/// The ids that are not their own keys.
#[derive(Debug, Default)]
pub(super) struct Keys {
    hasher: RandomState,
    pub(super) index: Index,
    pub(super) integers: Vec<i64>,
    pub(super) texts: Texts,
}

impl Keys {
    /// The key of an id as a user wrote it.
    pub(super) fn of_text(&mut self, id: &str) -> Result<u32> {
        // Joining files leaves byte-order marks inside.
        let id = id.trim_start_matches('\u{feff}').trim();
        if id.is_empty() {
            return Err(Error::new("an id is blank"));
        } else if let Some(integer) = plain_integer(id) {
            return self.of_integer(integer);
        }
        let composed = if id.is_ascii() || is_nfc(id) { Cow::from(id) } else { id.nfc().collect() };
        self.list(Id::Text(&composed))
    }

    #[inline]
    pub(super) fn of_integer(&mut self, id: i64) -> Result<u32> {
        if (0..INTEGER.into()).contains(&id) { Ok(id as u32) } else { self.list(Id::Integer(id)) }
    }

    /// The key of an id that is not its own.
    pub(super) fn list(&mut self, id: Id) -> Result<u32> {
        self.list_hashed(id, self.hash(id))
    }

    fn list_all<'a>(&mut self, ids: impl Iterator<Item = Id<'a>>) -> Result<Vec<u32>> {
        let ids: Vec<Id> = ids.collect();
        let mut keys: Vec<u32> = ids.iter().map(|&id| self.hash(id)).collect();
        for (ids, hashes) in ids.chunks(BATCH).zip(keys.chunks_mut(BATCH)) {
            self.index.fetch(hashes);
            let likely: Vec<u32> =
                hashes.iter().filter_map(|&hash| self.index.find(hash, |_| true)).collect();
            likely.into_iter().for_each(|key| _ = black_box(self.id(key)));
            for (&id, hash) in ids.iter().zip(hashes) {
                *hash = self.list_hashed(id, *hash)?;
            }
        }
        Ok(keys)
    }

    #[inline]
    fn list_hashed(&mut self, id: Id, hash: u32) -> Result<u32> {
        if let Some(key) = self.index.find(hash, |key| self.id(key) == id) {
            return Ok(key);
        }
        let key = match id {
            Id::Integer(id) => {
                self.integers.push(id);
                tagged(INTEGER, self.integers.len() - 1)?
            }
            _ => {
                self.texts.push(&text_of(id));
                tagged(TEXT, self.texts.len() - 1)?
            }
        };
        self.index.insert(hash, key);
        Ok(key)
    }

    #[inline]
    fn hash(&self, id: Id) -> u32 {
        self.hasher.hash_one(id) as u32
    }

    /// Takes in the ids of `other`, and rewrites `columns` from its keys to these.
    pub(super) fn absorb(&mut self, other: &Self, columns: &mut [&mut [u32]]) -> Result<()> {
        if other.integers.is_empty() && other.texts.is_empty() {
            return Ok(());
        }
        let integers = self.list_all(other.integers.iter().map(|&id| Id::Integer(id)))?;
        let texts =
            self.list_all((0..other.texts.len()).map(|row| Id::Text(other.texts.get(row))))?;
        for key in columns.iter_mut().flat_map(|column| column.iter_mut()) {
            match *key {
                ..INTEGER => {}
                INTEGER..TEXT => *key = integers[place(*key)],
                TEXT.. => *key = texts[place(*key)],
            }
        }
        Ok(())
    }

    /// The smallest range that holds `keys`, if every id is its own key.
    pub(super) fn range(&self, keys: impl Iterator<Item = u32>) -> Option<Range<u32>> {
        let widen = |ids: Range<u32>, key: u32| ids.start.min(key)..ids.end.max(key + 1);
        let none = Range { start: INTEGER, end: 0 };
        (self.integers.is_empty() && self.texts.is_empty()).then(|| keys.fold(none, widen))
    }

    #[inline]
    pub(super) fn id(&self, key: u32) -> Id<'_> {
        match key {
            ..INTEGER => Id::Integer(key.into()),
            INTEGER..TEXT => Id::Integer(self.integers[place(key)]),
            TEXT.. => Id::Text(self.texts.get(place(key))),
        }
    }
}

fn tagged(tag: u32, place: usize) -> Result<u32> {
    if place >= PLACE as usize {
        return Err(Error::new(format!("there are more than {PLACE} different ids")));
    }
    Ok(tag | place as u32)
}

pub(super) fn place(key: u32) -> usize {
    (key & PLACE) as usize
}

pub(super) fn text_of(id: Id<'_>) -> Cow<'_, str> {
    match id {
        Id::Text(text) => text.into(),
        id => id.to_string().into(),
    }
}
