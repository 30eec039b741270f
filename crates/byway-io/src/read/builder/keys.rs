//! Four-byte stand-ins for ids.
//!
//! An integer from 0 to 2^31 is its own key, so most files need no hashing. Other integers and
//! texts are listed once each, and their keys hold a tag and a place in that list.

use std::{borrow::Cow, hash::BuildHasher, hint::black_box, ops::Range};

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table::Entry};
use unicode_normalization::{UnicodeNormalization, is_nfc};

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
    pub(super) integers: Vec<i64>,
    pub(super) texts: Texts,
    integer_keys: HashTable<(i64, u32)>,
    /// Part of each text's hash is kept, so that growing the table reads no text.
    text_keys: HashTable<(u32, u32)>,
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
        self.list_text(&composed, self.hash(&composed))
    }

    #[inline]
    pub(super) fn of_integer(&mut self, id: i64) -> Result<u32> {
        if (0..INTEGER.into()).contains(&id) { Ok(id as u32) } else { self.list_integer(id) }
    }

    /// Adds the key of each of `ids` to `keys`.
    pub(super) fn of_integers(&mut self, ids: &[i64], keys: &mut Vec<u32>) -> Result<()> {
        let (start, mut all_bits) = (keys.len(), 0);
        keys.extend(ids.iter().map(|&id| {
            all_bits |= id;
            id as u32
        }));
        if !(0..INTEGER.into()).contains(&all_bits) {
            for (key, &id) in keys[start..].iter_mut().zip(ids) {
                *key = self.of_integer(id)?;
            }
        }
        Ok(())
    }

    pub(super) fn list_integer(&mut self, id: i64) -> Result<u32> {
        let hash = |id: i64| self.hasher.hash_one(id);
        match self.integer_keys.entry(hash(id), |entry| entry.0 == id, |entry| hash(entry.0)) {
            Entry::Occupied(entry) => Ok(entry.get().1),
            Entry::Vacant(entry) => {
                let key = tagged(INTEGER, self.integers.len())?;
                entry.insert((id, key));
                self.integers.push(id);
                Ok(key)
            }
        }
    }

    #[inline]
    fn list_text(&mut self, id: &str, hash: u32) -> Result<u32> {
        let same = |entry: &(u32, u32)| entry.0 == hash && self.texts.get(place(entry.1)) == id;
        match self.text_keys.entry(spread(hash), same, |entry| spread(entry.0)) {
            Entry::Occupied(entry) => Ok(entry.get().1),
            Entry::Vacant(entry) => {
                let key = tagged(TEXT, self.texts.len())?;
                entry.insert((hash, key));
                self.texts.push(id);
                Ok(key)
            }
        }
    }

    /// Lists many integers. Their likely matches are fetched first, so that waits for memory overlap.
    fn list_integers(&mut self, ids: &[i64]) -> Result<Vec<u32>> {
        let mut keys = Vec::with_capacity(ids.len());
        for ids in ids.chunks(BATCH) {
            let likely = |&id: &i64| self.integer_keys.iter_hash(self.hasher.hash_one(id)).next();
            let likely: Vec<_> = ids.iter().filter_map(likely).collect();
            black_box(likely.into_iter().fold(0, |all, entry| all ^ entry.1));
            for &id in ids {
                keys.push(self.list_integer(id)?);
            }
        }
        Ok(keys)
    }

    /// As [`Keys::list_integers`], for texts.
    fn list_texts(&mut self, texts: &Texts) -> Result<Vec<u32>> {
        let hashes: Vec<u32> = (0..texts.len()).map(|row| self.hash(texts.get(row))).collect();
        let mut keys = Vec::with_capacity(texts.len());
        for hashes in hashes.chunks(BATCH) {
            let likely = |&hash: &u32| self.text_keys.iter_hash(spread(hash)).next();
            let likely: Vec<_> = hashes.iter().filter_map(likely).collect();
            likely.into_iter().for_each(|entry| _ = black_box(self.texts.get(place(entry.1))));
            for &hash in hashes {
                keys.push(self.list_text(texts.get(keys.len()), hash)?);
            }
        }
        Ok(keys)
    }

    #[inline]
    fn hash(&self, id: &str) -> u32 {
        self.hasher.hash_one(id) as u32
    }

    /// Frees the memory that only listing needs.
    pub(super) fn stop_listing(&mut self) {
        (self.integer_keys, self.text_keys) = Default::default();
    }

    /// Takes in the ids of `other`, and rewrites `columns` from its keys to these.
    pub(super) fn absorb(&mut self, other: &Self, columns: &mut [&mut [u32]]) -> Result<()> {
        if other.integers.is_empty() && other.texts.is_empty() {
            return Ok(());
        }
        let (integers, texts) =
            (self.list_integers(&other.integers)?, self.list_texts(&other.texts)?);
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

fn spread(hash: u32) -> u64 {
    u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
