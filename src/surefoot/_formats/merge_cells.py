"""Join neighbouring cells into few rectangles."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import groupby
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)
Place = tuple[int, int, int, int]
"""A column, a row, a width and a height."""


def rectangles(cells: Mapping[tuple[int, int], Key]) -> Iterator[tuple[int, int, int, int, Key]]:
    """Join neighbours of equal keys, as `stacked` does. `cells` are given by row and column."""
    # Along a run, the column less the index stays the same.
    numbered = ((*cell, cell[1] - index) for index, cell in enumerate(sorted(cells)))
    runs = (list(run) for _, run in groupby(numbered, lambda at: (at[0], at[2], cells[at[:2]])))
    return stacked((run[0][1], run[0][0], len(run), cells[run[0][:2]]) for run in runs)


def stacked(runs: Iterable[tuple[int, int, int, Key]]) -> Iterator[tuple[int, int, int, int, Key]]:
    """Join equal runs that lie in consecutive rows.

    Takes (column, row, width, key) by rising row, and gives (column, row, width, height, key).
    """
    growing: dict[tuple[int, int, Key], tuple[int, int]] = {}
    for column, row, width, key in runs:
        top, bottom = growing.get((column, width, key), (row, row))
        if bottom != row:
            yield column, top, width, bottom - top, key
            top = row
        growing[column, width, key] = top, row + 1
    for (column, width, key), (top, bottom) in growing.items():
        yield column, top, width, bottom - top, key


def touching(places: Iterable[Place]) -> Iterator[list[Place]]:
    """The groups that these rectangles of cells make, where they share an edge."""
    owners = {
        (x, y): place
        for place in places
        for x in range(place[0], place[0] + place[2])
        for y in range(place[1], place[1] + place[3])
    }
    seen: set[Place] = set()
    for first in dict.fromkeys(owners.values()):
        if first in seen:
            continue
        seen.add(first)
        group = [first]
        for left, top, width, height in group:
            beside = [(x, y) for x in range(left, left + width) for y in (top - 1, top + height)]
            beside += [(x, y) for x in (left - 1, left + width) for y in range(top, top + height)]
            found = dict.fromkeys(owners[at] for at in beside if at in owners)
            group += (place for place in found if place not in seen)
            seen.update(found)
        yield group
