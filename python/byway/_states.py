"""Networks that are rules: any hashable state, and a function that says where it leads."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from operator import eq
from typing import Generic, TypeVar

from . import _native
from ._route import Cost, Route

State = TypeVar("State", bound=Hashable)


class StateSpace(Generic[State]):
    """The states that `successors` leads to. It gives a `(state, cost)` pair for each move.

    Only as much is explored as a question needs, up to `max_states`. No cost may be negative.
    Whatever the functions raise is passed on.

    >>> import byway
    >>> line = byway.StateSpace(lambda x: [(x - 1, 1), (x + 1, 1), (2 * x, 1)])
    >>> line.route(5, 17).nodes, line.count_routes(5, 17)
    ([5, 4, 8, 16, 17], 2)
    """

    def __init__(
        self,
        successors: Callable[[State], Iterable[tuple[State, Cost]]],
        *,
        max_states: int = _native.MAX_STATES,
    ) -> None:
        self._search = partial(_native.StateSpace, successors, max_states)

    def route(
        self,
        start: State,
        goal: State | Callable[[State], object],
        *,
        estimate: Callable[[State], Cost] | None = None,
    ) -> Route | None:
        """A best route to `goal`, which is a state or a test for one, or `None`.

        Its `nodes` are states, and its `links` are the positions of its moves among those that
        `successors` gave. An `estimate` of the cost left, never too high, makes the search A*.
        """
        found = self._search().route(start, _test_for(goal), estimate)
        return Route(*found) if found else None

    def count_routes(self, start: State, goal: State | Callable[[State], object]) -> int:
        """How many routes tie for best. Two moves with the same result make two routes."""
        return self._search().count_routes(start, _test_for(goal))

    def distances(self, *starts: State, within: Cost | None = None) -> dict[State, float]:
        """The cost from the nearest of `starts` to each state, or to those `within` a cost.

        >>> StateSpace(lambda x: [(x + 1, 2)]).distances(0, within=5)
        {0: 0, 1: 2, 2: 4}
        """
        return self._search().distances(starts, within)

    def farthest(self, *starts: State) -> tuple[float, list[State]]:
        """The greatest of those costs, and the states that have it.

        >>> StateSpace(lambda hour: [((hour + 5) % 12, 1)]).farthest(0)
        (11, [7])
        """
        return self._search().farthest(starts)


def search(
    start: State,
    successors: Callable[[State], Iterable[tuple[State, Cost]]],
    goal: State | Callable[[State], object],
    *,
    estimate: Callable[[State], Cost] | None = None,
    max_states: int = _native.MAX_STATES,
) -> Route | None:
    """Short for `StateSpace(successors).route(start, goal)`.

    >>> search("a", lambda word: [(word + "b", 1), (word * 2, 1.5)], lambda word: len(word) == 6)
    Route(cost=3.5, nodes=['a', 'ab', 'abb', 'abbabb'], links=[0, 0, 1])
    """
    return StateSpace(successors, max_states=max_states).route(start, goal, estimate=estimate)


def _test_for(goal: State | Callable[[State], object]) -> Callable[[State], object]:
    return goal if callable(goal) else partial(eq, goal)
