//! Four-byte stand-ins for ids.
//!
//! An integer from 0 to 2^31 is its own key, so most files need no hashing. Other integers and
//! texts are listed once each, and their keys hold a tag and a place in that list.

use std::{hash::Hash, ops::Range};

use byway_core::Interner;

use crate::{Error, Id, Result, Texts, composed, plain_integer};

pub(super) const INTEGER: u32 = 0b10 << 30;
pub(super) const TEXT: u32 = 0b11 << 30;
/// Stands for no id. No list is long enough to have this place.
pub(super) const BLANK: u32 = u32::MAX;
const PLACE: u32 = !TEXT;
/// How many look-ups wait for memory together.
const LOOK_AHEAD: usize = 16;

/// The ids that are not their own keys.
#[derive(Debug, Default)]
pub(super) struct Keys {
    pub(super) integers: Vec<i64>,
    pub(super) texts: Texts,
    integer_places: Interner,
    text_places: Interner,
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
        self.list_text(&composed(id))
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
        tagged(INTEGER, self.integer_places.intern(&mut self.integers, id))
    }

    #[inline]
    fn list_text(&mut self, id: &str) -> Result<u32> {
        tagged(TEXT, self.texts.intern(&mut self.text_places, id))
    }

    /// Frees the memory that only listing needs.
    pub(super) fn stop_listing(&mut self) {
        (self.integer_places, self.text_places) = Default::default();
    }

    /// Takes in the ids of `other`, and rewrites `columns` from its keys to these.
    pub(super) fn absorb(&mut self, other: &Self, columns: &mut [&mut [u32]]) -> Result<()> {
        if other.integers.is_empty() && other.texts.is_empty() {
            return Ok(());
        }
        let (mut integers, mut texts) = (Vec::new(), Vec::new());
        let mut coming = other.integers.iter().skip(LOOK_AHEAD);
        for &id in &other.integers {
            prefetch(&self.integer_places, coming.next());
            integers.push(self.list_integer(id)?);
        }
        let mut coming = other.texts.iter().skip(LOOK_AHEAD);
        for id in other.texts.iter() {
            prefetch(&self.text_places, coming.next());
            texts.push(self.list_text(id)?);
        }
        for key in columns.iter_mut().flat_map(|column| column.iter_mut()) {
            match *key {
                ..INTEGER | BLANK => {}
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

fn prefetch(places: &Interner, id: Option<impl Hash>) {
    id.into_iter().for_each(|id| places.prefetch(places.hash(id)));
}

fn tagged(tag: u32, place: u32) -> Result<u32> {
    let too_many = || Error::new(format!("there are more than {PLACE} different ids"));
    (place < PLACE).then_some(tag | place).ok_or_else(too_many)
}

pub(super) fn place(key: u32) -> usize {
    (key & PLACE) as usize
}
