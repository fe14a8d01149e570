"""Between pygame's pixels, with y down, and Surefoot's tiles, with y up."""

from dataclasses import dataclass
from typing import Any

import pygame

from surefoot import Box, InvalidValueError
from surefoot._base import values
from surefoot._base.errors import brief
from surefoot.engines._extents import Extent

Area = tuple[float, float, float, float]
"""Left, top, width and height in pixels. Unlike a `Rect` it keeps fractions."""


@dataclass(frozen=True)
class Pixels:
    """`left` and `bottom` are the pixel at the level's origin."""

    tile_width: float
    tile_height: float
    left: float
    bottom: float

    def point(self, x: float, y: float) -> tuple[float, float]:
        # Rounded, so that standing on a whole pixel gives exactly that pixel.
        return (
            round(self.left + x * self.tile_width, 6),
            round(self.bottom - y * self.tile_height, 6),
        )

    def tiles(self, x: float, y: float) -> tuple[float, float]:
        return (x - self.left) / self.tile_width, (self.bottom - y) / self.tile_height

    def rect(self, x0: float, y0: float, x1: float, y1: float) -> pygame.Rect:
        """Each side is rounded, and not the size, so that neighbours meet with no seam."""
        left, top, right, bottom = map(round, (*self.point(x0, y1), *self.point(x1, y0)))
        return pygame.Rect(left, top, right - left, bottom - top)

    def extent(self, rect: pygame.Rect) -> Extent:
        """A rect in tiles."""
        return *self.tiles(*rect.bottomleft), *self.tiles(*rect.topright)

    def box(self, area: Area, **options: Any) -> Box:
        left, top, width, height = area
        x, y = self.tiles(left, top + height)
        return Box(x, y, width / self.tile_width, height / self.tile_height, **options)


def tile_sides(tile_size: Any) -> tuple[float, float]:
    sides = tile_size if hasattr(tile_size, "__len__") else (tile_size, tile_size)
    width, height = values.point("tile_size", sides)[:2]
    return values.number("tile_size", width, 0.001), values.number("tile_size", height, 0.001)


def area_of(thing: Any) -> Area:
    """Of a `Rect`, an `FRect`, anything that has a `rect`, or numbers that would make one."""
    try:
        parts = tuple(getattr(thing, "rect", thing))
        left, top, width, height = (*parts[0], *parts[1]) if len(parts) == 2 else parts
    except (TypeError, ValueError):
        raise InvalidValueError(
            f"expected a Rect, or a sprite that has a rect, not {brief(thing)}"
        ) from None
    left, top, width, height = (
        values.number("each number of a rect", part) for part in (left, top, width, height)
    )
    return min(left, left + width), min(top, top + height), abs(width), abs(height)


def has_rect(thing: object) -> bool:
    """Whether it is a rect, or a sprite."""
    return is_rect(thing) or is_rect(getattr(thing, "rect", None))


def is_rect(thing: object) -> bool:
    """Upstream pygame has no `FRect` to test for."""
    return hasattr(thing, "midbottom")
