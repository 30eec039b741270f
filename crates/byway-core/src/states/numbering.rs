//! Giving states the dense numbers that a search works on.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::{HashTable, hash_table::Entry};

use crate::{Error, Result, graph::Links};

/// How a [`StateSpace`](super::StateSpace) tells its states apart: [`Hashed`] or [`Dense`].
pub trait Numbering {
    /// What is numbered.
    type State;

    /// The number of `state`, which is given one if it is new.
    fn number(&mut self, state: Self::State) -> Result<u32>;

    /// The state with this number.
    fn state(&self, number: u32) -> Self::State;

    /// How many numbers to make room for at the start.
    fn expected(&self) -> usize;
}

/// Numbers any hashable states in the order in which they are met.
#[derive(Debug)]
pub struct Hashed<S> {
    states: Vec<S>,
    /// Each number has part of its state's hash beside it, so that growing reads no state.
    numbers: HashTable<[u32; 2]>,
    hasher: RandomState,
}

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self { states: Vec::new(), numbers: HashTable::new(), hasher: RandomState::default() }
    }
}

impl<S: Clone + Eq + Hash> Numbering for Hashed<S> {
    type State = S;

    #[inline]
    fn number(&mut self, state: S) -> Result<u32> {
        let hash = self.hasher.hash_one(&state) as u32;
        let spread = |&[hash, _]: &[u32; 2]| u64::from(hash) << 32 | u64::from(hash);
        let is_same =
            |&[known, number]: &[u32; 2]| known == hash && self.states[number as usize] == state;
        match self.numbers.entry(spread(&[hash, 0]), is_same, spread) {
            Entry::Occupied(entry) => Ok(entry.get()[1]),
            Entry::Vacant(_) if self.states.len() == Links::LIMIT => {
                Err(Error::TooManyStates(Links::LIMIT))
            }
            Entry::Vacant(entry) => {
                self.states.push(state);
                Ok(entry.insert([hash, self.states.len() as u32 - 1]).get()[1])
            }
        }
    }

    #[inline]
    fn state(&self, number: u32) -> S {
        self.states[number as usize].clone()
    }

    fn expected(&self) -> usize {
        0
    }
}

/// The integers below this one, each of which is its own number.
#[derive(Clone, Copy, Debug)]
pub struct Dense(pub u32);

impl Numbering for Dense {
    type State = usize;

    #[inline]
    fn number(&mut self, state: usize) -> Result<u32> {
        if state < self.0 as usize { Ok(state as u32) } else { Err(Error::StateOutOfRange(state)) }
    }

    #[inline]
    fn state(&self, number: u32) -> usize {
        number as usize
    }

    fn expected(&self) -> usize {
        self.0 as usize
    }
}
