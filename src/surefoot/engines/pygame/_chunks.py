"""Things made once for each square of pixels, so that a frame costs the same in any level."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Generic, TypeVar

import pygame

T = TypeVar("T")

_SIDE = 256
_KEPT = 256  # Enough for a 4K window, at 64 MB of images.


class Chunks(Generic[T]):
    """`make` is given a square's rect. Those longest unused are dropped."""

    def __init__(self, make: Callable[[pygame.Rect], T]) -> None:
        self._make = make
        self._made: dict[tuple[int, int], T] = {}
        self._kept = _KEPT

    def under(self, rect: pygame.Rect) -> Iterator[tuple[int, int, T]]:
        """The left, top and content of each square that `rect` touches."""
        corners = _corners(rect)
        self._kept = max(self._kept, 2 * len(corners))
        for corner in corners:
            if corner in self._made:
                chunk = self._made.pop(corner)
            else:
                chunk = self._make(pygame.Rect(corner, (_SIDE, _SIDE)))
            self._made[corner] = chunk
            while len(self._made) > self._kept:
                del self._made[next(iter(self._made))]
            yield *corner, chunk

    def prepare(self, rect: pygame.Rect) -> None:
        """Make one that is just outside `rect`, so that a new row of them never stalls a frame."""
        for corner in _corners(rect.inflate(_SIDE, _SIDE)):
            if corner not in self._made:
                self._made[corner] = self._make(pygame.Rect(corner, (_SIDE, _SIDE)))
                return

    def forget(self, rect: pygame.Rect | None = None) -> None:
        """Drop the squares that touch `rect`, or all of them."""
        for corner in list(self._made):
            if rect is None or rect.colliderect(corner, (_SIDE, _SIDE)):
                del self._made[corner]


def _corners(rect: pygame.Rect) -> list[tuple[int, int]]:
    lefts = range(rect.left // _SIDE * _SIDE, rect.right, _SIDE)
    return list(product(lefts, range(rect.top // _SIDE * _SIDE, rect.bottom, _SIDE)))
