"""List everything in a level that can be stood on, climbed, bounced on or touched."""

import math
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from surefoot._collision import tile_colliders
from surefoot._collision.collider import Collider
from surefoot._collision.level_state import LevelState
from surefoot._collision.platform_path import path_along
from surefoot._motion.feel_per_tick import Tuning
from surefoot._world import tiles
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import Box, Route, Shape
from surefoot._world.units import UNIT, to_units
from surefoot.check import _places as places
from surefoot.check._atlas import Atlas
from surefoot.check._floors import Floors
from surefoot.check._places import FINISH, Patch, Place, new_place

Cell = tuple[int, int]

_KINDS = {"ladder": places.LADDER, "bumper": places.BUMPER, "goal": places.GOAL}
_MOST_PATCHES_A_LEG = 64


def route_of(shape: Shape) -> Route | None:
    return shape.route if isinstance(shape, Box) else None


class Survey:
    """`level_state` has a zone on each object and goal, so that the tick senses them."""

    def __init__(self, level: Level, tuning: Tuning) -> None:
        self._level, self._tuning = level, tuning
        self._places: list[Place] = []
        for name in ("the goal", "death", "nowhere"):
            new_place(self._places, places.ENDING, name)
        self._zones: list[Box] = []
        self._by_shape: dict[int, int] = {}
        self._by_tile: dict[tuple[int, int, int], int] = {}
        self._moving_floors: dict[int, int] = {}
        # Where each moving shape can be met, with its id as the index, and how often it repeats.
        self.movers: list[Place] = []
        self.periods: dict[int, int] = {}
        self.conveyors: list[tuple[Patch, float]] = []
        self._list_tiles()
        self._list_shapes()
        self._list_objects()

        rate = round(tuning.rate)
        self.level_state = LevelState(level.replace(shapes=[*level.shapes, *self._zones]), rate)
        # A zone low down must not deepen the level.
        self.level_state.bottom = LevelState(level, rate).bottom
        still = self.level_state
        if still.has_movers:
            still = LevelState(
                level.replace(shapes=[s for s in level.shapes if not route_of(s)]), rate
            )
        self.atlas = atlas = Atlas(self._places, Floors(still, tuning, self._places))
        atlas.by_shape, atlas.by_tile = self._by_shape, self._by_tile
        atlas.moving_floors = self._moving_floors
        atlas.has_ladders = any(place.kind == places.LADDER for place in self._places)
        atlas.has_one_ways = any(shape.role == "one_way" for shape in level.shapes) or any(
            bits & tiles.ONE_WAY for bits in set(level._cells)
        )
        for collider, x0, x1 in _tops(still):
            atlas.floors.survey(collider, x0, x1)
        atlas.summit = max((place.bounds.y1 for place in self._places if place.patches), default=0)

    def _list_tiles(self) -> None:
        for role, kind in _KINDS.items():
            for group in _groups(set(_cells_with(self._level, tiles.BITS[role]))):
                place = new_place(self._places, kind, "" if kind == places.GOAL else role)
                place.anchor = group[0][0] + 0.5, float(group[0][1]), 0.0
                for column, row in group:
                    self._by_tile[tiles.BITS[role], column, row] = place.index
                    self._add_box(place, Box(column, row, 1, 1))

    def _list_shapes(self) -> None:
        for owner, shape in enumerate(self._level.shapes):
            x, y, z, right, top, front = shape.bounds
            box = Box(x, y, right - x, top - y, z, front - z, route=route_of(shape))
            self._note_motion(owner, shape, box)
            if shape.role in _KINDS:
                kind = _KINDS[shape.role]
                name = shape.name or ("" if kind == places.GOAL else shape.role)
                place = new_place(self._places, kind, name)
                self._by_shape[owner] = place.index
                self._add_box(place, box)
            elif box.route and shape.role in ("solid", "one_way"):
                place = new_place(self._places, places.FLOOR, shape.name or "moving platform")
                self._moving_floors[owner] = place.index
                for patch in self._patches(place, box):
                    patch.y0 = patch.y1
                    place.add(patch)
                y = top
            else:
                continue
            place.mover = owner if box.route else -1
            place.anchor = (x + right) / 2, y, (z + front) / 2 if self._level.is_height_map else 0.0

    def _note_motion(self, owner: int, shape: Shape, box: Box) -> None:
        swept = Place(owner, places.OBJECT, shape.name)
        assert isinstance(shape.conveyor, tuple)
        if box.route or any(shape.conveyor):
            for patch in self._patches(swept, box):
                swept.add(patch)
        if any(shape.conveyor):
            self.conveyors.append((swept.bounds, sum(map(abs, shape.conveyor))))
        if box.route and shape.role != "zone":
            self.movers.append(swept)
            rate, has_depth = round(self._tuning.rate), self._level.is_height_map
            self.periods[owner] = path_along(box.route, rate, has_depth).period

    def _list_objects(self) -> None:
        """Not those that are part of the terrain, as spikes and platforms are."""
        terrain = {"", *(shape.name for shape in self._level.shapes if shape.role != "zone")}
        for thing in self._level.objects:
            if (thing.name or thing.kind) not in terrain:
                place = new_place(self._places, places.OBJECT, thing.name or thing.kind)
                place.anchor = thing.x, thing.y, thing.z
                self._add_box(place, _box_of(thing))

    def _add_box(self, place: Place, box: Box) -> None:
        for patch in self._patches(place, box):
            place.add(patch)
        if place.kind == places.GOAL:
            finish = self._places[FINISH]
            for patch in self._patches(finish, box):
                finish.add(patch)
        if place.kind in (places.GOAL, places.OBJECT):
            self._by_shape[len(self._level.shapes) + len(self._zones)] = place.index
            self._zones.append(_as_zone(box))

    def _patches(self, place: Place, box: Box) -> Iterator[Patch]:
        """Where the feet are when the body touches `box`, all along its route."""
        half, height = self._tuning.half_width, self._tuning.height
        x0, y0, z0, x1, y1, z1 = map(to_units, box.bounds)
        for offset in _offsets(box.route):
            dx, dy, dz = map(to_units, offset)
            near, far = (z0 + dz - half, z1 + dz + half) if self._level.is_height_map else (0, 0)
            left, right = x0 + dx - half, x1 + dx + half
            yield Patch(place.index, left, y0 + dy - height, near, right, y1 + dy, far)


def _box_of(thing: LevelObject) -> Box:
    """An object with no size takes up a tile, as it does when it is made the goal."""
    width, height = thing.width or 1, thing.height or 1
    return Box(thing.x - width / 2, thing.y, width, height, thing.z - width / 2, width)


def _as_zone(box: Box) -> Box:
    """A hair larger, so that touching counts for what is solid too."""
    hair = 1 / UNIT
    corner = (max(low - hair, -1e6) for low in (box.x, box.y, box.z))
    size = (min(side + 2 * hair, 1e6) for side in (box.width, box.height, box.depth))
    (x, y, z), (width, height, depth) = corner, size
    return Box(x, y, width, height, z, depth, role="zone", route=box.route)


def _offsets(route: Route | None) -> Iterator[tuple[float, ...]]:
    """Points along a route, about half a tile apart."""
    origin = (0.0, 0.0, 0.0)
    yield origin
    if route is not None:
        stops = [origin, *((*stop, 0.0)[:3] for stop in route.offsets), *[origin][: route.loop]]
        for here, there in pairwise(stops):
            longest = max(abs(b - a) for a, b in zip(here, there, strict=True))
            count = min(math.ceil(2 * longest), _MOST_PATCHES_A_LEG)
            for step in range(1, count + 1):
                yield tuple(a + (b - a) * step / count for a, b in zip(here, there, strict=True))


def _cells_with(level: Level, bit: int) -> Iterator[Cell]:
    marked = level._cells.translate(bytes(bool(bits & bit) for bits in range(256)))
    for found in re.finditer(b"\x01", marked):
        row, column = divmod(found.start(), level.size[0])
        yield column, row


def _groups(cells: set[Cell]) -> Iterator[list[Cell]]:
    """The cells that share sides, lowest first."""
    for first in sorted(cells, key=lambda cell: cell[::-1]):
        if first in cells:
            cells.remove(first)
            group = [first]
            for x, y in group:
                beside = sorted(cells & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
                cells.difference_update(beside)
                group += beside
            yield group


def _tops(level_state: LevelState) -> Iterator[tuple[Collider, int, int]]:
    """Each collider that might be stood on, with the stretch of it that no solid tile covers."""
    level = level_state.scenery.level
    for row, tops in enumerate(level.heights or ()):
        for collider in tile_colliders.cut_columns([list(tops)], 0, row):
            yield collider, collider.x0, collider.x1
    width = level.size[0]
    for row in range(level.size[1] if level._cells else 0):
        cells = level._cells[row * width : (row + 1) * width]
        above = level._cells[(row + 1) * width : (row + 2) * width].ljust(width, b"\0")
        for collider in filter(_is_floor, tile_colliders.cut_tiles([cells, above], 0, row)):
            column = collider.x0 // UNIT
            for covered, run in groupby(
                b & tiles.SOLID for b in above[column : collider.x1 // UNIT]
            ):
                first, column = column, column + len(list(run))
                if not covered:
                    yield collider, first * UNIT, column * UNIT
    for colliders in level_state.colliders.values():
        for collider in filter(_is_floor, colliders):
            # What lies far outside the level is found only if it is landed on.
            yield collider, max(collider.x0, -UNIT), min(collider.x1, (width + 1) * UNIT)


def _is_floor(collider: Collider) -> bool:
    blocks = bool(collider.role & (tiles.SOLID | tiles.ONE_WAY))
    return blocks and collider.corners is None and collider.x1 > collider.x0
