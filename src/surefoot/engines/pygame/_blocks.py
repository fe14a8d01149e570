"""A running height map as blocks seen from above, where (x, y, z) is at column x and row z - y."""

import math
from collections.abc import Callable, Container, Iterator
from itertools import groupby
from typing import NamedTuple

import pygame

from surefoot import Shape, Simulation
from surefoot._world.outlines import prisms_of
from surefoot._world.rooms import OUTSIDE
from surefoot._world.units import to_tiles
from surefoot.engines._extents import Extent, ExtentIndex
from surefoot.engines.pygame._chunks import Chunks
from surefoot.engines.pygame._pixels import Pixels
from surefoot.engines.pygame._rect_sync import nearest_pixel

Vector = tuple[float, float, float]

SOLID_ROLES = ("solid", "one_way", "bumper")
COLUMN, EDITED_COLUMN = -1, -2
_FACE_OVER_HOLE = 1  # In tiles: how far below the lowest top a column is drawn.

_ABYSS = 8  # In tiles: how far below the lowest top a column hides what falls behind it.
_MOST_STRIPS = 512


class Block(NamedTuple):
    """A box in tiles. Its top is `north` high at `z0` and `south` high at `z1`.

    `owner` is its shape's id, or `COLUMN` or `EDITED_COLUMN`.
    """

    x0: float
    x1: float
    z0: float
    z1: float
    bottom: float
    north: float
    south: float
    owner: int

    @property
    def peak(self) -> float:
        return max(self.north, self.south)

    @property
    def first_row(self) -> float:
        return min(self.z0 - self.north, self.z1 - self.south)

    def top_at(self, z: float) -> float:
        return self.north + (self.south - self.north) * (z - self.z0) / (self.z1 - self.z0 or 1)

    def rect(self, pixels: Pixels, first_row: float, last_row: float) -> pygame.Rect:
        return pixels.rect(self.x0, -max(first_row, last_row), self.x1, -first_row)

    def outline(self, pixels: Pixels) -> pygame.Rect:
        return self.rect(pixels, self.first_row, self.z1 - self.bottom)

    def top(self, pixels: Pixels) -> pygame.Rect:
        return self.rect(pixels, self.z0 - self.north, self.z1 - self.south)

    def face(self, pixels: Pixels) -> pygame.Rect:
        return self.rect(pixels, self.z1 - self.south, self.z1 - self.bottom)

    def moved(self, offset: Vector) -> "Block":
        x, y, z = offset
        shifts = x, x, z, z, y, y, y
        x0, x1, z0, z1, *ys = (edge + shift for edge, shift in zip(self[:7], shifts, strict=True))
        return Block(x0, x1, z0, z1, ys[0], ys[1], ys[2], self.owner)


class Sight(NamedTuple):
    """A place that is seen, and whether it is on a top or on a face."""

    point: Vector
    is_top: bool


class BlockMap:
    """Finds the blocks that show in a rect, at a cost that does not depend on the level's size."""

    def __init__(
        self, simulation: Simulation, pixels: Pixels, edited: Container[tuple[int, int]]
    ) -> None:
        self._simulation, self._pixels, self._edited = simulation, pixels, edited
        tops = {top for row in simulation.level.heights or () for top in row}
        heights = [top for top in tops if top is not None] or [0.0]
        # The lowest and highest top that the level began with, and that it has ever had.
        self.original_range = self._lowest, self._highest = min(heights), max(heights)
        self._columns = Chunks(self._columns_and_rects)
        self._index: ExtentIndex[int] = ExtentIndex()
        self._extents: dict[int, Extent] = {}
        self._cut: dict[int, tuple[list[Block], list[pygame.Rect]]] = {}

    def column_changed(self, x: int, z: int) -> pygame.Rect | None:
        """Returns the pixels that may look different now, or None for all."""
        top = self.height_at(x, z)
        changed = self._pixels.rect(
            x - 1, self._lowest - _ABYSS - z - 2, x + 2, self._highest - z + 1
        )
        if top is None or self._lowest <= top <= self._highest:
            self._columns.forget(changed)
            return changed
        self._lowest, self._highest = min(self._lowest, top), max(self._highest, top)
        self._columns.forget()
        return None

    def shape_changed(self, number: int) -> None:
        """Index a shape by all that it covers, anywhere along its route."""
        self._cut.pop(number, None)
        if self._extents.pop(number, None):
            self._index.remove(number)
        shape = self._simulation.world.shapes.get(number)
        if shape and shape.name != OUTSIDE:
            x0, low, x1, high = seen_extent(shape)
            collider = self._simulation._level_state.surface_of(number)
            if collider and collider.path:
                side, plan = collider.path.bounds(False), collider.path.bounds(True)
                x0, x1 = x0 + to_tiles(side.x0), x1 + to_tiles(side.x1)
                low, high = low + to_tiles(side.v0 - plan.v1), high + to_tiles(side.v1 - plan.v0)
            self._extents[number] = x0, low, x1, high
            self._index.add(number, self._extents[number], number)

    def height_at(self, x: int, z: int) -> float | None:
        top: float | None = self._simulation._level_state.broadphase.tiles.cell(x, z)
        return top

    def shapes_in(self, rect: pygame.Rect) -> list[int]:
        return self._index.within(self._pixels.extent(rect))

    def columns_in(self, rect: pygame.Rect) -> Iterator[Block]:
        """The columns in `rect`, from north to south in each chunk. One may come twice."""
        for _, _, (blocks, rects) in self._columns.under(rect):
            yield from map(blocks.__getitem__, rect.collidelistall(rects))

    def solids_in(self, rect: pygame.Rect) -> Iterator[Block]:
        """The columns and the solid shapes, where they are drawn now."""
        yield from self.columns_in(rect)
        shapes = self._simulation.world.shapes
        for number in self.shapes_in(rect):
            if shapes[number].role in SOLID_ROLES:
                blocks, rects = self.cut(number)
                if any(offset := offset_of(self._simulation, number)):
                    yield from (block.moved(offset) for block in blocks)
                else:
                    yield from map(blocks.__getitem__, rect.collidelistall(rects))

    def cut(self, number: int) -> tuple[list[Block], list[pygame.Rect]]:
        """A shape's blocks where it was made, from north to south, and their outlines."""
        if number not in self._cut:
            shape = self._simulation.world.shapes[number]
            blocks = sorted(_blocks_of(shape, number, self._pixels), key=lambda block: block.z0)
            self._cut[number] = blocks, [block.outline(self._pixels) for block in blocks]
        return self._cut[number]

    def sight(self, column: float, row: float) -> Sight | None:
        """What is seen at a pixel. None in a hole."""
        x, up = self._pixels.tiles(column, row)
        blocks = self.solids_in(pygame.Rect(math.floor(column) - 1, math.floor(row) - 1, 3, 3))
        drawn = (self.as_drawn(block) for block in blocks if block.x0 <= x < block.x1)
        sights = filter(None, (_sight_on(block, x, -up) for block in drawn))
        return max(sights, key=lambda each: (each.point[2], each.is_top), default=None)

    def as_drawn(self, block: Block) -> Block:
        """A column beside a hole hides things far down, but only its face's top is drawn."""
        is_over_hole = block.owner < 0 and block.bottom < self._lowest
        return block._replace(bottom=self._foot_over_hole(block.south)) if is_over_hole else block

    def column_sight(
        self, x: int, row: float, height_at: Callable[[int, int], float | None]
    ) -> Sight | None:
        """What is seen at a row of one line of columns, whose heights `height_at` gives."""
        for z in reversed(self._zs(row - 1, row)):
            if (top := height_at(x, z)) is not None:
                south = height_at(x, z + 1)
                foot = self._foot_over_hole(top) if south is None else min(top, south)
                if sight := _sight_on(Block(x, x + 1, z, z + 1, foot, top, top, COLUMN), x, row):
                    return sight
        return None

    def _foot_over_hole(self, top: float) -> float:
        return min(top, self.original_range[0]) - _FACE_OVER_HOLE

    def _zs(self, first_row: float, last_row: float) -> range:
        """The z of every column that can show between two rows."""
        first = max(0, math.floor(first_row + self._lowest - _ABYSS) - 1)
        return range(first, min(self._simulation.level.size[1], int(last_row + self._highest) + 1))

    def _columns_and_rects(self, rect: pygame.Rect) -> tuple[list[Block], list[pygame.Rect]]:
        """The columns that show in a chunk, and their outlines. Like neighbours are one block."""
        left, low, right, high = self._pixels.extent(rect)
        xs = range(max(0, math.floor(left)), min(self._simulation.level.size[0], math.ceil(right)))
        blocks = []
        for z in self._zs(-high, -low):
            looks = [
                (self.height_at(x, z), self.height_at(x, z + 1), (x, z) in self._edited) for x in xs
            ]
            x = xs.start
            for (top, south, is_edited), run in groupby(looks):
                x0, x = x, x + len(list(run))
                if top is not None:
                    bottom = self._lowest - _ABYSS if south is None else min(top, south)
                    owner = EDITED_COLUMN if is_edited else COLUMN
                    blocks.append(Block(x0, x, z, z + 1, bottom, top, top, owner))
        blocks = [block for block in blocks if rect.colliderect(block.outline(self._pixels))]
        return blocks, [block.outline(self._pixels) for block in blocks]


def seen_extent(shape: Shape) -> Extent:
    """What a shape covers where it was made, in the tiles that art is measured in."""
    x0, y0, z0, x1, y1, z1 = shape.bounds
    return x0, y0 - z1, x1, y1 - z0


def offset_of(simulation: Simulation, number: int) -> Vector:
    """How far a shape is drawn from where it was made."""
    collider = simulation._level_state.surface_of(number)
    if collider is None or collider.path is None:
        return 0.0, 0.0, 0.0
    now, made = simulation.world.draw_position_of(number), simulation.world.shapes[number].bounds
    return now[0] - made[0], now[1] - made[1], now[2] - made[2]


def pixel_offset(offset: Vector, pixels: Pixels) -> tuple[int, int]:
    x, y, z = offset
    return nearest_pixel(x * pixels.tile_width), nearest_pixel((z - y) * pixels.tile_height)


def _blocks_of(shape: Shape, owner: int, pixels: Pixels) -> Iterator[Block]:
    """A ramp that rises east or west is cut into level strips, one pixel wide."""
    for prism in prisms_of(shape):
        x0, x1, z0, z1 = prism.x0, prism.x1, prism.z0, prism.z1
        is_banked = prism.tops[0] != prism.tops[1]
        count = min(math.ceil((x1 - x0) * pixels.tile_width), _MOST_STRIPS) if is_banked else 1
        for strip in range(count):
            west, east = (x0 + (x1 - x0) * each / count for each in (strip, strip + 1))
            north, south = (prism.top_at((west + east) / 2, z) for z in (z0, z1))
            yield Block(west, east, z0, z1, prism.y0, north, south, owner)


def _sight_on(block: Block, x: float, row: float) -> Sight | None:
    first, last = block.z0 - block.north, block.z1 - block.south
    if first <= row < last:
        z = block.z0 + (block.z1 - block.z0) * (row - first) / (last - first)
        return Sight((x, block.top_at(z), z), True)
    if last <= row < block.z1 - block.bottom:
        return Sight((x, block.z1 - row, block.z1), False)
    return None
