# compiled by mypyc
"""A level with the changes made to it while running."""

from collections.abc import Mapping
from typing import Any, Final

from surefoot._collision import shape_colliders
from surefoot._collision.collider import Collider
from surefoot._collision.platform_path import Offset, PlatformPath, Segment, path_along
from surefoot._collision.spatial_hash import Rect, SpatialHash
from surefoot._collision.tile_grid import TileGrid
from surefoot._world.level import Level
from surefoot._world.shapes import Box, Shape
from surefoot._world.units import FAR, UNIT, to_units

# ("tile", column, row): its bits or height. ("shape", id): the shape, or None once removed.
# ("glide", id): the last move that the game asked of it. ("count",): the ids given out.
# ("bottom",): the level's bottom, where edits have lowered it.
Key = tuple[Any, ...]
Edits = Mapping[Key, Any]
# The tick when it begins, its length in ticks, and the offsets a tick before, then, and after.
Glide = tuple[int, int, Offset, Offset, Offset]

_AS_IN_LEVEL: Final[Any] = object()
_ROAM: Final = 8 * UNIT  # Room around a platform that the game moves, so that it is rarely refiled.
ABYSS: Final = 4 * UNIT  # How far below its lowest top a height map ends.


class Scenery:
    """Edits are one flat mapping over the level, so a snapshot costs nothing for its size."""

    def __init__(self, level: Level, tick_rate: int) -> None:
        self.level = level
        self.tick_rate = tick_rate
        self.shapes: dict[int, Shape] = {}
        self.colliders: dict[int, list[Collider]] = {}
        self.edits: dict[Key, Any] = {}
        self.has_movers = False
        self._frozen: Edits | None = {}
        self._has_depth: bool = level.is_height_map
        self.grid = TileGrid(level)
        self._index: SpatialHash[Collider] = SpatialHash()
        self._edges = (
            shape_colliders.level_edges(level.size, self._has_depth) if level.side_walls else []
        )
        for owner, shape in enumerate(level.shapes):
            self._put_shape(owner, shape)
        self._bottom = self._find_bottom()

    def gather(self, x0: int, v0: int, x1: int, v1: int) -> list[Collider]:
        """Every collider that can ever reach into a rectangle of the map. `v` is y, or z."""
        found = self.grid.find(x0, v0, x1, v1)
        for edge in self._edges:
            is_near = not self._has_depth or (edge.z0 < v1 and v0 < edge.z1)
            if is_near and edge.x0 < x1 and x0 < edge.x1:
                found.append(edge)
        return found + self._index.find(Rect(x0, v0, x1, v1))

    def edit(self, key: Key, value: Any) -> bool:
        """Make one change. True when colliders gathered before it are no longer the right ones."""
        self._frozen = None
        was_added = key[0] == "shape" and value is None and key[1] >= len(self.level.shapes)
        is_put_back = key[0] == "tile" and value == self.grid.original(key[1], key[2])
        if value is _AS_IN_LEVEL or was_added or is_put_back:
            self.edits.pop(key, None)
        else:
            self.edits[key] = value
        if key[0] == "tile":
            cell = self.grid.original(key[1], key[2]) if value is _AS_IN_LEVEL else value
            self.grid.change(key[1], key[2], cell)
        elif key[0] == "shape":
            if value is None:
                self.edits.pop(("glide", key[1]), None)
            self._rebuild(key[1])
        elif key[0] == "glide":
            return self._rebuild(key[1]) if value is _AS_IN_LEVEL else self._glide(key[1], value)
        return key[0] in ("tile", "shape")

    def frozen_edits(self) -> Edits:
        if self._frozen is None:
            self._frozen = dict(self.edits)
        return self._frozen

    def restore(self, saved: Edits) -> bool:
        """Go back to `frozen_edits` of another time. True as for `edit`."""
        if saved is self._frozen:
            return False
        outdated = False
        # In reverse order of name, a shape comes before its glide.
        for key in sorted(self.edits.keys() | saved.keys(), reverse=True):
            value = saved.get(key, _AS_IN_LEVEL)
            if value != self.edits.get(key, _AS_IN_LEVEL):
                outdated |= self.edit(key, value)
        self._frozen = saved
        return outdated

    def bottom(self) -> int:
        """The height below which a character has fallen out."""
        return int(self.edits.get(("bottom",), self._bottom))

    def bottom_under(self, owner: int) -> int:
        """Where the level would have to end, for a shape to be inside it wherever it goes."""
        lowest = FAR
        for collider in self.colliders[owner]:
            stops = [(0, 0, 0)] if collider.path is None else collider.path.stops()
            lowest = min(lowest, collider.y0 - collider.offset_y + min([y for _, y, _ in stops]))
        return lowest - ABYSS if self._has_depth else lowest

    def owners_in(self, x0: int, v0: int, x1: int, v1: int) -> list[int]:
        return sorted({collider.owner for collider in self._index.find(Rect(x0, v0, x1, v1))})

    def next_id(self) -> int:
        return int(self.edits.get(("count",), len(self.level.shapes)))

    def _rebuild(self, owner: int) -> bool:
        self.shapes.pop(owner, None)
        for rank in range(len(self.colliders.pop(owner, ()))):
            self._index.remove((owner << 16) + rank)
        original = self.level.shapes[owner] if owner < len(self.level.shapes) else None
        shape = self.edits.get(("shape", owner), original)
        if shape is not None:
            self._put_shape(owner, shape)
            if ("glide", owner) in self.edits:
                self._glide(owner, self.edits["glide", owner])
        return True

    def _put_shape(self, owner: int, shape: Shape) -> None:
        self.shapes[owner] = shape
        self.colliders[owner] = shape_colliders.cut_shape(
            shape, owner, self._has_depth, self.tick_rate
        )
        for rank, collider in enumerate(self.colliders[owner]):
            if isinstance(shape, Box) and shape.route is not None:
                collider.path = path_along(shape.route, self.tick_rate, self._has_depth)
                self.has_movers = True
            self._index.add((owner << 16) + rank, collider, self._entry(collider, 0))

    def _glide(self, owner: int, glide: Glide) -> bool:
        self.has_movers = True
        start, ticks, before, origin, target = glide
        # The tick before is kept, as drawing still shows the way from there.
        path = PlatformPath(
            [Segment(start - 1, 1, before, origin), Segment(start, ticks, origin, target)], 0, 0
        )
        outdated = False
        for rank, collider in enumerate(self.colliders[owner]):
            was_moving = collider.path is not None
            collider.path = path
            collider.tick = -2  # Not the tick before any, so that it seeks afresh.
            key = (owner << 16) + rank
            if not (was_moving and self._index.rect_of(key).contains(self._entry(collider, 0))):
                self._index.remove(key)
                self._index.add(key, collider, self._entry(collider, _ROAM))
                outdated = True
        return outdated

    def _entry(self, collider: Collider, room: int) -> Rect:
        """Its place on the map over the whole of its path."""
        stops = [(0, 0, 0)] if collider.path is None else collider.path.stops()
        xs = [x - collider.offset_x for x, _, _ in stops]
        vs = [
            z - collider.offset_z if self._has_depth else y - collider.offset_y for _, y, z in stops
        ]
        v0, v1 = (collider.z0, collider.z1) if self._has_depth else (collider.y0, collider.y1)
        x0, x1 = collider.x0 + min(xs) - room, collider.x1 + max(xs) + room
        return Rect(x0, v0 + min(vs) - room, x1, v1 + max(vs) + room)

    def _find_bottom(self) -> int:
        lows = [self.bottom_under(owner) for owner in self.colliders]
        if self.level.heights is None:
            return min([0, *lows])
        tops = (top for row in self.level.heights for top in row if top is not None)
        return min([to_units(min(tops, default=0.0)) - ABYSS, *lows])
