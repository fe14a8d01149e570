"""What a height map's art shows: which pieces are whose, and what an edited column looks like."""

import math
from collections.abc import Callable, Container, Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from surefoot import Level, LevelObject, Shape
from surefoot._formats.source import source_of
from surefoot.engines._extents import ExtentIndex, grown, middle_of
from surefoot.engines.pygame._blocks import SOLID_ROLES, BlockMap, Sight, seen_extent
from surefoot.engines.pygame._images import clear_surface
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._plain_blocks import ground_colour, rock_colour
from surefoot.engines.pygame._scenery import NEARBY
from surefoot.engines.pygame._tile_art import Piece, TileArt

_STRIPS = 4  # Per tile. An edited column is repainted in strips, as its height may be a fraction.


class Standee(NamedTuple):
    """A tile object. `piece` is where it is drawn, and `shapes` are the ids of its own."""

    piece: Piece
    thing: LevelObject
    shapes: list[int]


def standees_of(level: Level, art: TileArt) -> Iterator[Standee]:
    source = source_of(level)
    things = {id(item): thing for item, thing in source.placed}
    shapes = ExtentIndex(
        ((*shape.bounds[0:3:2], *shape.bounds[3:6:2]), number)
        for number, shape in enumerate(level.shapes if art.objects else ())
    )
    for piece in art.objects:
        if thing := things.get(id(piece.item)):
            if not (source.scene and source.scene.is_painted):  # It was drawn on its footprint.
                piece = piece._replace(sprite=piece.sprite._replace(y=piece.sprite.y + thing.y))
            near = shapes.within(grown((thing.x, thing.z) * 2, max(thing.width, thing.depth) / 2))
            yield Standee(piece, thing, [n for n in near if _is_part_of(level.shapes[n], thing)])


def tiles_of(shape: Shape, art: TileArt) -> list[Piece]:
    """The tiles painted where a solid is: those of its class, or else the uppermost decoration."""
    x0, low, x1, high = seen_extent(shape)
    pieces = art.pieces_in((x0, low, x1, high)) if shape.role in SOLID_ROLES else []
    uppermost = {}
    for piece in pieces:
        x, y = middle_of(piece.extent)
        if piece.is_tile and x0 < x < x1 and low < y < high:
            is_named = piece.tile and shape.name and piece.tile.label.kind == shape.name
            if is_named or (piece.layer.storey is None and piece.layer_order > art.ground_order):
                uppermost[math.floor(x), math.floor(y)] = piece.key
    keys = set(uppermost.values())  # The tiles that LDtk stacks in one cell share a key.
    return [piece for piece in pieces if piece.key in keys]


class ColumnPatcher:
    """Repaints edited columns with art from the nearest top or face that the map had."""

    def __init__(
        self,
        level: Level,
        blocks: BlockMap,
        pixels: Pixels,
        paint_art: Callable[[pygame.Surface, pygame.Rect], None],
    ) -> None:
        self._level, self._blocks, self._pixels, self._paint_art = level, blocks, pixels, paint_art
        self._example = lru_cache(4_096)(self._find_example)

    def patch(self, image: pygame.Surface, rect: pygame.Rect, xs: Container[int]) -> None:
        """Repaint where the lines of columns at `xs` no longer look as they were painted."""
        left, low, right, high = self._pixels.extent(rect)
        for x in filter(xs.__contains__, range(math.floor(left), math.ceil(right))):
            for strip in range(math.floor(-high * _STRIPS), math.ceil(-low * _STRIPS)):
                row = (strip + 0.5) / _STRIPS
                now = self._blocks.column_sight(x, row, self._blocks.height_at)
                if now != self._blocks.column_sight(x, row, self._original):
                    place = self._strip(x, row).move(-rect.x, -rect.y)
                    image.fill((0, 0, 0, 0), place.clip(image.get_rect()))
                    if now:
                        image.blit(self._picture(now, place.size), place)

    def _picture(self, sight: Sight, size: tuple[int, int]) -> pygame.Surface:
        (x, y, z), picture = sight.point, clear_surface(size)
        picture.fill(ground_colour(y, self._blocks) if sight.is_top else rock_colour(y))
        wanted = (math.floor(z), y) if sight.is_top else (math.floor(z) - 1, None)
        if example := self._example(int(x), *wanted):
            row = example[1] + (z if sight.is_top else -y) % 1
            self._paint_art(picture, self._strip(example[0], row))
        return picture

    def _find_example(self, x: int, z: int, y: float | None) -> tuple[int, float] | None:
        """The column and first row of a whole tile of art that is in plain view near a column.

        It is the top whose height is closest to `y`, or with None the nearest face.
        """
        cells = ((x + dx, z + dz) for dx, dz in NEARBY)
        tops = [(*cell, top) for cell in cells if (top := self._original(*cell)) is not None]
        is_top, lowest = y is not None, self._blocks.original_range[0]
        if y is not None:
            tops.sort(key=lambda each: abs(each[2] - y))
        for near_x, near_z, top in tops:
            row = near_z - top + (not is_top)
            sight = self._blocks.column_sight(near_x, row + 0.9, self._original)
            if sight and sight.is_top == is_top and math.ceil(sight.point[2]) == near_z + 1:
                if sight.point[1] >= lowest:  # A face over a hole may be blank.
                    return near_x, row
        return None

    def _original(self, x: int, z: int) -> float | None:
        width, depth = self._level.size
        heights = self._level.heights
        return heights[z][x] if heights and 0 <= x < width and 0 <= z < depth else None

    def _strip(self, x: int, row: float) -> pygame.Rect:
        return self._pixels.rect(x, -row - 0.5 / _STRIPS, x + 1, -row + 0.5 / _STRIPS)


def _is_part_of(shape: Shape, thing: LevelObject) -> bool:
    x0, y0, z0, x1, y1, z1 = shape.bounds
    across, south = (x0 + x1) / 2 - thing.x, (z0 + z1) / 2 - thing.z
    is_inside = abs(across) <= thing.width / 2 and abs(south) <= thing.depth / 2
    return is_inside and shape.name == thing.name and y0 - 0.01 <= thing.y <= y1 + 0.01
