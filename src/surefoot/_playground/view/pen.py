"""Draw in tiles, with y up, on a surface of pixels."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

from surefoot._playground.view.colours import INK, Colour
from surefoot.engines._extents import Extent

Point = Sequence[float]
# Halves always round up, despite float noise, so that what moves by whole pixels keeps its shape.
_HALF = 0.5 + 1e-3
_SPARE = 64  # Pixels around the surface that are kept when clipping, to hide the cut.


class Pen:
    """`origin` is the pixel at which (0, 0) lies. What is far off the surface costs nothing."""

    def __init__(self, surface: pygame.Surface, scale: float, origin: tuple[int, int]) -> None:
        self.surface, self.scale, self.origin = surface, scale, origin
        self._limits = surface.get_rect().inflate(2 * _SPARE, 2 * _SPARE)

    @property
    def area(self) -> Extent:
        """What the surface shows."""
        (x, y), (width, height), scale = self.origin, self.surface.get_size(), self.scale
        return -x / scale, (y - height) / scale, (width - x) / scale, y / scale

    @property
    def corner(self) -> tuple[int, int]:
        """The surface's top left, as a pixel counted from (0, 0)."""
        return -self.origin[0], -self.origin[1]

    def pixel(self, point: Point) -> tuple[int, int]:
        x, y = self.origin
        across, up = point[0] * self.scale + _HALF, point[1] * self.scale + _HALF
        return x + math.floor(across), y - math.floor(up)

    def rect(self, area: Extent) -> pygame.Rect:
        limits = self._limits
        (left, bottom), (right, top) = self.pixel(area[:2]), self.pixel(area[2:])
        left, right = (min(max(x, limits.left), limits.right) for x in (left, right))
        top, bottom = (min(max(y, limits.top), limits.bottom) for y in (top, bottom))
        return pygame.Rect(left, top, max(1, right - left), max(1, bottom - top))

    def columns(self, left: float, right: float, step: float = 1.0) -> list[float]:
        """Where a pattern repeats from `left` to `right`, as far as the surface shows it."""
        return _repeats(left, right, step, self.area[0], self.area[2])

    def rows(self, low: float, high: float, step: float = 1.0) -> list[float]:
        return _repeats(low, high, step, self.area[1], self.area[3])

    def box(self, area: Extent, colour: Colour, radius: float = 0, outline: float = 0) -> None:
        rect, corner = self.rect(area), round(radius * self.scale)
        pygame.draw.rect(self.surface, colour, rect, border_radius=corner)
        if outline:
            pygame.draw.rect(self.surface, INK, rect, self._width(outline), corner)

    def place(self, sprite: "AnchoredSprite", point: Point) -> None:
        self.surface.blit(sprite.image, sprite.rect_at(self.pixel(point)))

    def shade(self, area: Extent, light: Colour) -> None:
        """Darken what is there, as if under this light."""
        rect = self.rect(area).clip(self.surface.get_rect())
        if rect:
            self.surface.fill(light, rect, pygame.BLEND_RGB_MULT)

    def oval(self, centre: Point, rx: float, ry: float, colour: Colour, outline: float = 0) -> None:
        if outline:
            self.oval(centre, rx + outline, ry + outline, INK)
        rect = pygame.Rect(0, 0, self._width(2 * rx), self._width(2 * ry))
        rect.center = self.pixel(centre)
        if rect.colliderect(self._limits):
            pygame.draw.ellipse(self.surface, colour, rect)

    def dot(self, centre: Point, radius: float, colour: Colour, outline: float = 0) -> None:
        self.oval(centre, radius, radius, colour, outline)

    def polygon(self, points: Sequence[Point], colour: pygame.typing.ColorLike) -> None:
        pixels: Sequence[Point] = [self.pixel(point) for point in points]
        limits = self._limits
        if not all(map(limits.collidepoint, pixels)):
            for side in ((0, limits.left, 1), (0, limits.right, -1)):
                pixels = _cut(pixels, *side)
            for side in ((1, limits.top, 1), (1, limits.bottom, -1)):
                pixels = _cut(pixels, *side)
        if len(pixels) > 2:
            pygame.draw.polygon(self.surface, colour, pixels)

    def tint(self, points: Sequence[Point], colour: Colour, opacity: int) -> None:
        """A see-through polygon. Two that share an upright or a level side do not overlap."""
        across, up = zip(*points, strict=True)
        rect = self.rect((min(across), min(up), max(across), max(up)))
        sheet = self.sheet(rect)
        sheet.polygon(points, (*colour, opacity))
        self.surface.blit(sheet.surface, rect)

    def sheet(self, rect: pygame.Rect) -> "Pen":
        """A pen on a clear surface, which lies over part of this one."""
        origin = self.origin[0] - rect.x, self.origin[1] - rect.y
        return Pen(pygame.Surface(rect.size, pygame.SRCALPHA), self.scale, origin)

    def line(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round ends, as wide at any angle."""
        pixels = self._width(width)
        for a, b in pairwise(map(self.pixel, points)):
            if not (ends := self._limits.clipline(a, b)):
                continue
            if pixels <= 2 or ends[0] == ends[1]:
                pygame.draw.line(self.surface, colour, *ends, pixels)
                continue
            start, end = map(pygame.Vector2, ends)
            side = (end - start).rotate(90).normalize() * (pixels - 1) / 2
            corners = [start + side, end + side, end - side, start - side]
            pygame.draw.polygon(self.surface, colour, corners)
            for centre in (start, end):
                pygame.draw.circle(self.surface, colour, centre, pixels / 2)

    def inked_polygon(self, points: Sequence[Point], colour: Colour, outline: float) -> None:
        self.line([*points, points[0]], INK, 2 * outline)
        self.polygon(points, colour)

    def inked_line(self, points: Sequence[Point], colour: Colour, width: float, ink: float) -> None:
        self.line(points, INK, width + 2 * ink)
        self.line(points, colour, width)

    def _width(self, tiles: float) -> int:
        return max(1, round(tiles * self.scale))


class AnchoredSprite(NamedTuple):
    """A picture, and its pixel that stands on the ground."""

    image: pygame.Surface
    anchor: tuple[int, int]

    def rect_at(self, pixel: tuple[int, int]) -> pygame.Rect:
        return self.image.get_rect(topleft=(pixel[0] - self.anchor[0], pixel[1] - self.anchor[1]))


def painted(
    size: tuple[int, int],
    scale: float,
    origin: tuple[int, int],
    paint: Callable[[Pen], None],
    supersampling: int,
) -> pygame.Surface:
    """Paint `supersampling` times too large and shrink, which smooths the edges."""
    large = pygame.Surface((size[0] * supersampling, size[1] * supersampling), pygame.SRCALPHA)
    large.fill((*INK, 0))
    paint(Pen(large, scale * supersampling, (origin[0] * supersampling, origin[1] * supersampling)))
    return large if supersampling == 1 else pygame.transform.smoothscale(large, size)


def sprite(area: Extent, scale: float, paint: Callable[[Pen], None]) -> AnchoredSprite:
    left, low, right, high = (round(edge * scale) for edge in area)
    size, anchor = (max(1, right - left), max(1, high - low)), (-left, high)
    return AnchoredSprite(painted(size, scale, anchor, paint, 3 if max(size) < 200 else 1), anchor)


def corners_of(area: Extent) -> list[Point]:
    left, low, right, high = area
    return [(left, low), (right, low), (right, high), (left, high)]


def _repeats(first: float, last: float, step: float, low: float, high: float) -> list[float]:
    skipped = max(0, math.floor((low - first) / step) - 1)
    count = math.ceil((min(last, high + step) - first) / step - 1e-6)
    return [first + index * step for index in range(skipped, count)]


def _cut(points: Sequence[Point], axis: int, limit: float, way: int) -> list[Point]:
    """The part of a polygon on one side of a limit."""
    kept: list[Point] = []
    for a, b in pairwise([*points, *points[:1]]):
        before, after = (a[axis] - limit) * way, (b[axis] - limit) * way
        if before >= 0:
            kept.append(a)
        if before * after < 0:
            share = before / (before - after)
            kept.append((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))
    return kept
