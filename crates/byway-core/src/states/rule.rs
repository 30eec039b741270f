//! What says where a state leads.

use crate::{Error, cost::Cost};

/// The moves out of each state. Any closure from a state to `(state, cost)` pairs is one.
pub trait Rule<S> {
    /// What moves cost. A move of infinite cost is not taken.
    type Cost: Cost;
    /// Why the rule, or a search over it, can fail.
    type Error: From<Error>;
    /// The states that one state leads to, each with the cost of the move.
    type Moves: IntoIterator<Item = (S, Self::Cost)>;

    /// The moves out of `state`.
    fn moves(&mut self, state: &S) -> Result<Self::Moves, Self::Error>;
}

impl<S, C: Cost, M: IntoIterator<Item = (S, C)>, F: FnMut(&S) -> M> Rule<S> for F {
    type Cost = C;
    type Error = Error;
    type Moves = M;

    #[inline]
    fn moves(&mut self, state: &S) -> Result<M, Error> {
        Ok(self(state))
    }
}

/// A closure that returns a `Result` of moves. Its error ends the search and is passed on.
#[derive(Debug)]
pub struct Fallible<F>(pub F);

impl<S, C, M, E, F> Rule<S> for Fallible<F>
where
    C: Cost,
    M: IntoIterator<Item = (S, C)>,
    E: From<Error>,
    F: FnMut(&S) -> Result<M, E>,
{
    type Cost = C;
    type Error = E;
    type Moves = M;

    #[inline]
    fn moves(&mut self, state: &S) -> Result<M, E> {
        self.0(state)
    }
}
