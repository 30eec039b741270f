"""Puzzles in Python, and the loops over a `deque` or a heap that people write for them."""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from math import inf
from typing import Any

from bench.contenders.measure import measure
from bench.task import Task

LEAPS = (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)
BESIDE = [[b for b in range(9) if abs(a // 3 - b // 3) + abs(a % 3 - b % 3) == 1] for a in range(9)]

Moves = Callable[[Any], list[Any]]


def rules(task: Task) -> tuple[Any, Moves, Any, bool]:
    """The start, the moves, the goal, and whether moves come with costs."""
    size, name = task.network.nodes, task.network.file
    all_moves: dict[str, Moves] = {
        "line": lambda x: [y for y in (x - 1, x + 1, 2 * x) if 0 <= y < size],
        "tolls": lambda x: [m for m in ((x - 1, 2), (x + 1, 3), (2 * x, 5)) if 0 <= m[0] < size],
        "knight": lambda at: [(at[0] + dx, at[1] + dy) for dx, dy in LEAPS],
        "3x3": slides,
    }
    start, goal = (tuple(end) if len(end) > 1 else end[0] for end in (task.sources, task.targets))
    return start, all_moves[name], goal, name == "tolls"


def slides(board: tuple[int, ...]) -> list[tuple[int, ...]]:
    gap, boards = board.index(0), []
    for square in BESIDE[gap]:
        tiles = list(board)
        tiles[gap], tiles[square] = tiles[square], 0
        boards.append(tuple(tiles))
    return boards


def puzzle(task: Task) -> None:
    start, moves, goal, costs = rules(task)
    measure(lambda: [(cheapest if costs else fewest)(start, moves, goal)])


def fewest(start: Any, moves: Moves, goal: Any) -> float:
    hops, queue = {start: 0}, deque([start])
    while queue:
        state = queue.popleft()
        further = hops[state] + 1
        for after in moves(state):
            if after not in hops:
                if after == goal:
                    return further
                hops[after] = further
                queue.append(after)
    return inf


def cheapest(start: Any, moves: Moves, goal: Any) -> float:
    costs, queue = {start: 0}, [(0, start)]
    while queue:
        cost, state = heappop(queue)
        if state == goal:
            return cost
        if cost == costs[state]:
            for after, step in moves(state):
                if cost + step < costs.get(after, inf):
                    costs[after] = cost + step
                    heappush(queue, (cost + step, after))
    return inf
