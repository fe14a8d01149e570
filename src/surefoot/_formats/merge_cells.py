"""Join neighbouring cells into few rectangles."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar

Key = TypeVar("Key", bound=Hashable)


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
