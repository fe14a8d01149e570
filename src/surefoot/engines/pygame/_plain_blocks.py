"""Paint a height map's columns and shapes as plain shaded blocks."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import pygame

from surefoot.engines.pygame._blocks import Block, BlockMap
from surefoot.engines.pygame._pixels import Pixels

# From the lowest top to the highest.
_GROUND = [pygame.Color(each) for each in ("#3f7d58", "#6aa85c", "#b0c76e", "#eadfa8")]
_ROCK = pygame.Color("#80634e")
_DARK, _LIGHT = pygame.Color("#1c1830"), pygame.Color("white")
_FULL_RANGE = 4  # In tiles. A flatter map uses only the first of the colours.


def paint_columns(
    image: pygame.Surface,
    rect: pygame.Rect,
    blocks: BlockMap,
    pixels: Pixels,
    paint_top: Callable[[pygame.Surface, pygame.Rect, Block], None],
) -> None:
    """Higher is lighter, a line runs along every drop, and higher ground shades its east side.

    `paint_top` may cover a column's top with art, which then gets the lines too.
    """
    line = _line_width(pixels)
    for run in blocks.columns_in(rect):
        top, z = run.north, int(run.z0)
        _paint_rock(image, rect, blocks.as_drawn(run), pixels)
        colour = ground_colour(top, blocks)
        for x in range(int(run.x0), int(run.x1)):
            column = run._replace(x0=x, x1=x + 1)
            cell = _within(column.top(pixels), rect)
            _fill(image, colour.lerp(_LIGHT, 0.05 * ((x + z) % 2)), cell)
            if (west := blocks.height_at(x - 1, z)) is not None and west > top:
                _fill(image, colour.lerp(_DARK, 0.25), (*cell.topleft, cell.w // 4, cell.h))
            paint_top(image, rect, column)
            for (dx, dz), edge in _edges(cell, line).items():
                beside = blocks.height_at(x + dx, z + dz)
                if beside is None or beside < top:
                    _fill(image, colour.lerp(*((_LIGHT, 0.4) if dz > 0 else (_DARK, 0.6))), edge)


def paint_shape(
    image: pygame.Surface, rect: pygame.Rect, blocks: Iterable[Block], colour: Any, pixels: Pixels
) -> None:
    """`image` shows the pixels in `rect`. The higher parts of stairs and ramps are lighter."""
    blocks, colour, line = list(blocks), pygame.Color(colour), _line_width(pixels)
    low, high = min(each.bottom for each in blocks), max(each.peak for each in blocks)
    for block in blocks:
        top, face = _within(block.top(pixels), rect), _within(block.face(pixels), rect)
        _fill(image, colour.lerp(_DARK, 0.5), face)
        band = 1 if block.north != block.south else max(1, top.h)
        for row in range(max(0, top.top), min(rect.h, top.bottom), band):
            y = block.north + (block.south - block.north) * (row - top.top) / top.h
            shade = 0.3 * min(max((high - y) / (high - low or 1), 0), 1)
            _fill(
                image, colour.lerp(_DARK, shade), (top.x, row, top.w, min(band, top.bottom - row))
            )
        for (dx, dz), edge in _edges(top, line).items():
            if dz or len(blocks) == 1:
                _fill(image, colour.lerp(*((_LIGHT, 0.35) if dz > 0 or dx else (_DARK, 0.5))), edge)


def ground_colour(top: float, blocks: BlockMap) -> pygame.Color:
    low, high = blocks.original_range
    share = (top - low) / max(high - low, _FULL_RANGE)
    place = min(max(share, 0), 0.999) * (len(_GROUND) - 1)
    return _GROUND[int(place)].lerp(_GROUND[int(place) + 1], place % 1)


def rock_colour(y: float) -> pygame.Color:
    """In bands one tile high, which can be counted."""
    return _ROCK.lerp(_DARK, 0.15 + 0.12 * (math.floor(y) % 2))


def _paint_rock(image: pygame.Surface, rect: pygame.Rect, block: Block, pixels: Pixels) -> None:
    _, low, _, high = pixels.extent(rect)
    first, last = max(block.bottom, low + block.z1), min(block.south, high + block.z1)
    for y in range(math.floor(first), math.ceil(last)):
        band = block._replace(bottom=max(y, block.bottom), south=min(y + 1, block.south))
        _fill(image, rock_colour(y), _within(band.face(pixels), rect))


def _edges(rect: pygame.Rect, line: int) -> dict[tuple[int, int], pygame.Rect]:
    """By the way, in x and z, that each faces."""
    across, down = min(line, rect.w), min(line, rect.h)
    return {
        (0, 1): pygame.Rect(rect.left, rect.bottom - down, rect.w, down),
        (0, -1): pygame.Rect(rect.left, rect.top, rect.w, down),
        (-1, 0): pygame.Rect(rect.left, rect.top, across, rect.h),
        (1, 0): pygame.Rect(rect.right - across, rect.top, across, rect.h),
    }


def _fill(image: pygame.Surface, colour: pygame.Color, area: Any) -> None:
    # Unclipped, `fill` would slide a rect that starts off the surface onto it.
    image.fill(colour, image.get_rect().clip(area))


def _within(area: pygame.Rect, rect: pygame.Rect) -> pygame.Rect:
    return area.move(-rect.x, -rect.y)


def _line_width(pixels: Pixels) -> int:
    return max(1, round(pixels.tile_width / 20))
