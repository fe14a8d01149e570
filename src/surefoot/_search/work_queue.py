# compiled by mypyc
"""The stages of a search, and the queue that puts its work in order."""

import heapq
from collections.abc import Iterable
from enum import IntEnum
from itertools import count
from typing import Generic, TypeVar

T = TypeVar("T")


class SearchStage(IntEnum):
    """The cheapest and most natural ways come first. Those from DODGE on are a last resort."""

    PLAIN = 0  # Runs, and the plain jump from them.
    COARSE = 1  # Hops, steering, air jumps and dashes.
    TIGHT = 2  # Accepting a link that takes timing, now that no hop or dash has beaten it.
    WAIT = 3  # Waiting for a platform, or riding it.
    FINE = 4  # More input templates, from take-offs closer together, and wall jumps.
    REVISIT = 5  # Further arrivals on a surface that has been reached.
    DODGE = 6  # Waiting for anything that moves to get out of the way.
    AIR_SEARCH = 7
    REFINE = 8


Priority = tuple[int, SearchStage, int]
"""A tier of the caller's choosing, a stage and a cost. The lowest goes first."""


class Turn:
    """One producer's place in line. Producers whose tasks have equal priority take turns."""

    number = 0
    is_cancelled = False  # Set it, and the producer's tasks are dropped.


class WorkQueue(Generic[T]):
    """Tasks by priority, and then in the order that they came."""

    def __init__(self) -> None:
        self._heap: list[tuple[int, SearchStage, int, int, int, Turn | None, T]] = []
        self._numbers = count()
        self.last_priority: Priority = 0, SearchStage.PLAIN, 0  # Of the task last popped.

    def __len__(self) -> int:
        return len(self._heap)

    def push(self, priority: Priority, task: T) -> None:
        heapq.heappush(self._heap, (*priority, next(self._numbers), 0, None, task))

    def end_turn(self, turn: Turn, tasks: Iterable[tuple[Priority, T]]) -> None:
        """Add a producer's new tasks, and put all of its tasks behind those that tie with them."""
        turn.number = next(self._numbers)
        for priority, task in tasks:
            heapq.heappush(self._heap, (*priority, turn.number, next(self._numbers), turn, task))

    def pop(self) -> T | None:
        while self._heap:
            tier, stage, cost, number, order, turn, task = heapq.heappop(self._heap)
            if turn is not None and turn.is_cancelled:
                continue
            if turn is None or turn.number == number:
                self.last_priority = tier, stage, cost
                return task
            # Its producer has had a turn since. Moving it only now saves a search of the heap.
            heapq.heappush(self._heap, (tier, stage, cost, turn.number, order, turn, task))
        return None

    def merge_tiers_up_to(self, tier: int, tight_stage: SearchStage = SearchStage.TIGHT) -> None:
        """Their TIGHT tasks go to `tight_stage`."""
        for index, entry in enumerate(self._heap):
            if entry[0] <= tier:
                stage = tight_stage if entry[1] is SearchStage.TIGHT else entry[1]
                self._heap[index] = tier, stage, *entry[2:]
        heapq.heapify(self._heap)
