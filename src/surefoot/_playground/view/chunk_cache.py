"""Scenery painted once in squares, so that a frame costs the same in any level."""

from collections.abc import Callable
from itertools import product

import pygame

from surefoot._playground.view.pen import Pen, painted

_SIDE = 256
_KEPT = 256  # Enough for a 4K window, at 64 MB.

_Place = tuple[int, int]


class ChunkCache:
    def __init__(self, paint: Callable[[Pen], None], supersampling: int) -> None:
        self._paint, self._supersampling = paint, supersampling
        self._scale = 1.0
        # Each is cropped to what was painted, and kept with the pixel of its top-left corner.
        self._made: dict[_Place, tuple[pygame.Surface, _Place]] = {}

    def forget(self, left: float, right: float) -> None:
        """Paint again between two x, in tiles."""
        first, last = (edge * self._scale // _SIDE for edge in (left, right))
        self._made = {at: each for at, each in self._made.items() if not first <= at[0] <= last}

    def draw(self, pen: Pen) -> None:
        if pen.scale != self._scale:
            self._scale, self._made = pen.scale, {}
        near = _places(pen, 1)
        if len(self._made) > max(_KEPT, len(near)):
            self._made = {at: self._made[at] for at in near if at in self._made}
        # Paint one off-screen chunk each frame, so that a new row of them never stalls one.
        if ahead := next((at for at in near if at not in self._made), None):
            self._chunk(ahead)
        for place in _places(pen, 0):
            image, (x, y) = self._chunk(place)
            pen.surface.blit(image, (pen.origin[0] + x, pen.origin[1] + y))

    def _chunk(self, place: _Place) -> tuple[pygame.Surface, _Place]:
        if place not in self._made:
            x, y = place[0] * _SIDE, place[1] * _SIDE
            image = painted((_SIDE, _SIDE), self._scale, (-x, -y), self._paint, self._supersampling)
            used = image.get_bounding_rect()
            self._made[place] = image.subsurface(used).copy(), (x + used.x, y + used.y)
        return self._made[place]


def _places(pen: Pen, margin: int) -> list[_Place]:
    columns, rows = (
        range(-origin // _SIDE - margin, (length - origin) // _SIDE + 1 + margin)
        for origin, length in zip(pen.origin, pen.surface.get_size(), strict=True)
    )
    return list(product(columns, rows))
