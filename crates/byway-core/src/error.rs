//! Why a computation can stop without an answer.

/// The result of a computation that can stop.
pub type Result<T> = std::result::Result<T, Error>;

/// Why a computation stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// [`Control::cancel`](crate::Control::cancel) was called.
    #[error("cancelled")]
    Cancelled,
    /// Counting routes through cycles of free edges would take more than this many steps.
    #[error("the routes through cycles of zero-cost links are too many to count in {0} steps")]
    TooManyFreeCycles(u64),
    /// A search met more than this many states.
    #[error("stopped after {0} states")]
    TooManyStates(usize),
    /// An answer would take this many GiB, which the system will not grant.
    #[error(
        "the answer needs about {0} GiB, which is more memory than there is: ask for fewer pairs at a time"
    )]
    OutOfMemory(usize),
    /// More than this many pairs of closures affect each other.
    #[error(
        "more than {0} pairs of closures affect each other, which is too many to hold: take a smaller network or fewer trips"
    )]
    TooManyPairs(usize),
    /// A grid has more than this many cells.
    #[error("a grid has at most {0} cells")]
    TooManyCells(usize),
    /// A rule for dense states gave this one, which is not below their stated number.
    #[error("state {0} is not below the stated number of states")]
    StateOutOfRange(usize),
    /// A rule gave a move of negative cost.
    #[error("a move has a negative cost, which only a stored network can take")]
    NegativeMove,
    /// A rule gave a move whose cost is a float that is no number.
    #[error("a move's cost is NaN")]
    NanMove,
    /// The rule for a search from the goal gave a move that the space's own rule lacks.
    #[error("the predecessors of a state include one that has no move to it")]
    FalsePredecessor,
    /// A route costs more than its cost type can hold.
    #[error("a route costs more than its cost type can hold")]
    Overflow,
    /// This road has a capacity that is not above zero, or a term that is negative or not finite.
    #[error("road {0} needs a capacity above zero, and finite terms that are not negative")]
    InvalidRoad(u32),
    /// This edge has a fixed cost that is negative or not a number, or names an unknown road.
    #[error("edge {0} needs a fixed cost that is not negative, and a road that exists")]
    InvalidWay(u32),
    /// A relative gap is not a number, or is below [`LEAST_GAP`](crate::equilibrium::LEAST_GAP).
    #[error("the relative gap must be at least 1e-12")]
    InvalidGap,
    /// An equilibrium would have more than this many origins × arcs.
    #[error("an equilibrium can hold at most {0} origins × arcs")]
    TooManyOriginFlows(usize),
    /// An equilibrium stopped improving before it had the relative gap that was asked for.
    #[error("the relative gap fell to 1e{exponent}, but not as far as was asked")]
    GapNotReached {
        /// The least power of ten that the gap did reach.
        exponent: i32,
        /// The position of the scenario that was being tried, if any.
        scenario: Option<usize>,
    },
}
