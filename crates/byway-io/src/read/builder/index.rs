//! A hash table of keys that can be asked to fetch entries ahead of their use.
//!
//! Looking up shuffled ids is a wait for memory each time. With a batch of look-ups announced
//! first, the waits overlap, which a general hash table gives no way to arrange.

use std::{hint::black_box, mem};

/// Open addressing, at most half full. Each slot holds a hash and a key, or zeros.
#[derive(Debug, Default)]
pub(super) struct Index {
    slots: Vec<(u32, u32)>,
    len: usize,
}

impl Index {
    /// The first key with this hash that `is_wanted`.
    #[inline]
    pub(super) fn find(&self, hash: u32, is_wanted: impl Fn(u32) -> bool) -> Option<u32> {
        let mut at = self.home(hash);
        loop {
            match *self.slots.get(at)? {
                (_, 0) => return None,
                (found, key) if found == hash && is_wanted(key) => return Some(key),
                _ => at = (at + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// Adds a key, which is not zero.
    #[inline]
    pub(super) fn insert(&mut self, hash: u32, key: u32) {
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            let larger =
                vec![(0, 0); (4 * self.slots.len()).clamp(16, (2 * self.slots.len()).max(1 << 16))];
            let slots = mem::replace(&mut self.slots, larger);
            slots
                .into_iter()
                .filter(|slot| slot.1 != 0)
                .for_each(|(hash, key)| self.put(hash, key));
        }
        self.put(hash, key);
    }

    /// Brings the slots of these hashes into the cache.
    pub(super) fn fetch(&self, hashes: &[u32]) {
        let slots = hashes.iter().filter_map(|&hash| self.slots.get(self.home(hash)));
        black_box(slots.fold(0, |all, slot| all ^ slot.1));
    }

    /// Slots are in order of hash, so that growing the table moves through memory in order.
    #[inline]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn put(&mut self, hash: u32, key: u32) {
        let mut at = self.home(hash);
        while self.slots[at].1 != 0 {
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.slots[at] = (hash, key);
    }
}
