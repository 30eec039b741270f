//! Giving states the dense numbers that a search works on.

use std::hash::Hash;

use foldhash::fast::RandomState;
use indexmap::IndexSet;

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
pub struct Hashed<S>(IndexSet<S, RandomState>);

impl<S> Default for Hashed<S> {
    fn default() -> Self {
        Self(IndexSet::default())
    }
}

impl<S: Clone + Eq + Hash> Numbering for Hashed<S> {
    type State = S;

    #[inline]
    fn number(&mut self, state: S) -> Result<u32> {
        match self.0.insert_full(state).0 {
            number @ ..Links::LIMIT => Ok(number as u32),
            _ => Err(Error::TooManyStates(Links::LIMIT)),
        }
    }

    #[inline]
    fn state(&self, number: u32) -> S {
        self.0[number as usize].clone()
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
