"""The public face of a running level: ask it about geometry, and change it."""

import math
from collections.abc import Mapping
from types import MappingProxyType

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._base.values import MAX_COORDINATE, Point
from surefoot._collision import raycast
from surefoot._collision.collider import LEVEL_EDGE
from surefoot._collision.hit import Hit
from surefoot._collision.level_state import LevelState
from surefoot._collision.platform_path import Offset, distance_between
from surefoot._collision.spatial_hash import Rect
from surefoot._world import tiles
from surefoot._world.level import LevelObject, check_shape, checked_height, checked_position
from surefoot._world.limits import check_steps
from surefoot._world.outlines import Bounds
from surefoot._world.shapes import Box, Shape, steps_in
from surefoot._world.things import object_key
from surefoot._world.units import bounds_in_units, to_tiles, to_units

_MAX_PLATFORM_SPEED = 10_000


class World:
    """A simulation's `world`. Changes hold from the next tick, and snapshots include them.

    A shape is chosen by its id, which for the level's own is its index in `level.shapes`, or by
    its name.
    """

    _level_state: LevelState

    def __init__(self, simulation: object) -> None:
        # Held so that a copy of the world takes its simulation along, which rebuilds it.
        self._simulation = simulation
        # How far drawing is from the tick before to this one.
        self._blend = 1.0

    def raycast(
        self, origin: Point, direction: Point, max_distance: float = math.inf
    ) -> Hit | None:
        """The first solid along a ray, or None. A ray that starts inside one hits at 0.

        One-way platforms stop it only from above. Zones and the level's side walls never do.
        """
        return raycast.cast_ray(self._level_state, origin, direction, max_distance)

    def cast_box(self, box: Box | int | str, motion: Point) -> Hit | None:
        """The first solid that a box would meet if it moved by `motion`, or None. Nothing moves.

        It slides freely along what it only touches, and hits at 0 if it starts inside a solid.
        One-way platforms stop it only from above, and the level's side walls stop it too. Given
        the id or name of one of the world's boxes, it casts that one from where it is now.

        >>> from surefoot import Level, Simulation
        >>> world = Simulation(Level.from_text("....#\\n#####")).world
        >>> hit = world.cast_box(Box(1, 1, 1, 1), (5, 0))
        >>> hit.distance, hit.normal, hit.tile
        (2.0, (-1.0, 0.0), (4, 1))
        """
        bounds = self._bounds(box)
        owner = raycast.NO_SHAPE if isinstance(box, Box) else self._find_box(box)
        return raycast.cast_box(self._level_state, bounds, motion, owner)

    def solid_at(self, x: float, y: float, z: float = 0) -> bool:
        """Whether a point is inside a solid. A top or right-hand surface is outside."""
        ux, uy, uz = map(to_units, values.point("the point", (x, y, z)))
        candidates = self._level_state.candidates_in(ux, uy, uz, ux + 1, uy + 1, uz + 1)
        return any(
            collider.overlaps(ux, uy, uz, ux + 1, uy + 1, uz + 1)
            for collider in candidates.solids + candidates.interiors
            if not (collider.one_way or collider.thin or collider.owner == LEVEL_EDGE)
        )

    def roles_at(self, x: float, y: float) -> frozenset[str]:
        """The roles that the whole tile at this point has now. Shapes are not tiles."""
        if self._level_state.has_depth:
            return frozenset()
        return tiles.roles_of(self._level_state.broadphase.tiles.cell(*_cell(x, y)))

    def height_at(self, x: float, z: float) -> float | None:
        """The top of a height map's column now. None over a hole or off the map."""
        self._require(has_depth=True, instead="Use raycast.")
        height: float | None = self._level_state.broadphase.tiles.cell(*_cell(x, z))
        return height

    def set_tile(self, x: float, y: float, role: str | None) -> None:
        """Change a tile of a side view. None empties it: `world.set_tile(*event.tile, None)`."""
        self._require(has_depth=False, instead="Use set_height.")
        if role is not None and not (isinstance(role, str) and role in tiles.BITS):
            raise InvalidValueError(unknown_name("role", role, tiles.BITS))
        self._level_state.set_cell(*self._cell_inside(x, y), tiles.BITS[role] if role else 0)

    def set_height(self, x: float, z: float, height: float | None) -> None:
        """Change a column of a height map. None makes a hole."""
        self._require(has_depth=True, instead="Use set_tile.")
        cell = self._cell_inside(x, z)
        self._level_state.set_cell(*cell, checked_height(height, *cell))

    @property
    def shapes(self) -> Mapping[int, Shape]:
        """The shapes that are there now, by id, as they were made. See `position_of`."""
        return MappingProxyType(self._level_state.shapes)

    @property
    def objects(self) -> list[LevelObject]:
        """Those of `level.objects` that are there now: the ones to draw."""
        state = self._level_state
        objects = enumerate(state.level.objects)
        return [each for index, each in objects if state.is_present(object_key(index))]

    def shapes_in(self, corner: Point, opposite: Point) -> list[int]:
        """The ids of the shapes that may be in a rectangle of the map, such as the part in view.

        The corners are (x, y), or (x, z) on a height map. Moving shapes near it are included.
        """
        a, b = values.point("corner", corner, 1e9), values.point("opposite", opposite, 1e9)
        v = -1 if self._level_state.has_depth else 1
        (x0, x1), (v0, v1) = (sorted((to_units(a[axis]), to_units(b[axis]))) for axis in (0, v))
        return self._level_state.broadphase.owners_in(Rect(x0, v0, x1, v1))

    @property
    def revision(self) -> int:
        """Changes whenever tiles, heights, `shapes` or `objects` may have: time to redraw them."""
        return self._level_state.revision

    def add(self, shape: Shape) -> int:
        """Add a shape, and return its id."""
        check_shape(shape, self._level_state.level)
        check_steps(self._level_state.steps + steps_in(shape))
        return self._level_state.add_shape(shape)

    def remove(self, shape: int | str) -> list[Shape]:
        """Remove a shape, or all that have a name. Returns them, ready to `add` again."""
        owners = self._find(shape)
        removed = [self.shapes[owner] for owner in owners]
        for owner in owners:
            self._level_state.remove_shape(owner)
        return removed

    def move(self, shape: int | str, to: Point, seconds: float = 0) -> None:
        """Move a box until its lowest corner is at `to`, carrying and pushing as it goes.

        It takes `seconds`, and at least one tick. This ends any route that the box had.
        """
        owner, level_state = self._find_box(shape), self._level_state
        left, bottom, back = map(to_units, level_state.shapes[owner].bounds[:3])
        x, y, z = values.in_space(checked_position("to", to, level_state.level))
        rate = level_state.tick_rate
        ticks = max(1, round(values.number("seconds", seconds, 0, 1e6) * rate))
        origin = self._offset(owner, level_state.tick)
        dz = to_units(z) - back if level_state.has_depth else 0
        target = to_units(x) - left, to_units(y) - bottom, dz
        if distance_between(origin, target) * rate / ticks > _MAX_PLATFORM_SPEED:
            raise InvalidValueError(
                f"that move is faster than {_MAX_PLATFORM_SPEED:,} tiles/s. "
                "Give it more seconds, or remove the box and add it at the new place."
            )
        before = self._offset(owner, max(0, level_state.tick - 1))
        level_state.move_box(owner, (level_state.tick, ticks, before, origin, target))

    def position_of(self, shape: int | str) -> tuple[float, float, float]:
        """The lowest corner of a shape at this tick."""
        return self._position(self._find_one(shape), 1.0)

    def draw_position_of(self, shape: int | str) -> tuple[float, float, float]:
        """The lowest corner of a shape between ticks, in step with characters' `draw_position`."""
        return self._position(self._find_one(shape), self._blend)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_level_state"}

    def _position(self, owner: int, blend: float) -> tuple[float, float, float]:
        tick = self._level_state.tick
        now, before = self._offset(owner, tick), self._offset(owner, max(0, tick - 1))
        x, y, z = (
            to_tiles(to_units(made) + b) + to_tiles(a - b) * (1.0 - blend)
            for made, a, b in zip(self.shapes[owner].bounds, before, now, strict=False)
        )
        return x, y, z

    def _offset(self, owner: int, tick: int) -> Offset:
        collider = self._level_state.surface_of(owner)
        return (
            (0, 0, 0)
            if collider is None or collider.path is None
            else collider.path.offset_at(tick)
        )

    def _find(self, shape: int | str) -> list[int]:
        if isinstance(shape, str):
            named = self._level_state.ids_by_name
            if shape not in named or not shape:
                raise InvalidValueError(unknown_name("shape", shape, sorted(named.keys() - {""})))
            return sorted(named[shape])
        owner = values.whole_number("a shape's id", shape, 0, 2**53)
        if owner not in self.shapes:
            raise InvalidValueError(f"there is no shape with the id {owner}. Was it removed?")
        return [owner]

    def _find_one(self, shape: int | str) -> int:
        owners = self._find(shape)
        if len(owners) > 1:
            raise InvalidValueError(
                f"{len(owners)} shapes are named {brief(shape)}. Use an id: {brief(owners)}."
            )
        return owners[0]

    def _find_box(self, shape: int | str) -> int:
        owner = self._find_one(shape)
        if not isinstance(box := self._level_state.shapes[owner], Box):
            raise InvalidValueError(
                f"only a Box can move or be used in a query, and this is a {type(box).__name__}"
            )
        return owner

    def _bounds(self, box: Box | int | str) -> Bounds:
        """Of a box, or of the world's box with this id or name, where it is now."""
        if isinstance(box, Box):
            return bounds_in_units(box.bounds)
        if not isinstance(box, str) and not hasattr(box, "__float__"):
            raise InvalidValueError(
                f"box must be a Box, or the id or name of one, not {brief(box)}"
            )
        owner = self._find_box(box)
        x0, y0, z0, x1, y1, z1 = bounds_in_units(self._level_state.shapes[owner].bounds)
        dx, dy, dz = self._offset(owner, self._level_state.tick)
        return x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz

    def _all_bounds(self, box: Box | int | str) -> list[Bounds]:
        """As `_bounds`, for a name that several boxes may share."""
        if isinstance(box, str):
            return [self._bounds(owner) for owner in self._find(box)]
        return [self._bounds(box)]

    def _cell_inside(self, x: float, v: float) -> tuple[int, int]:
        column, row = _cell(x, v)
        width, rows = self._level_state.size
        if not (0 <= column < width and 0 <= row < rows):
            raise InvalidValueError(f"({column}, {row}) is outside the {width} x {rows} level")
        return column, row

    def _require(self, has_depth: bool, instead: str) -> None:
        if self._level_state.has_depth != has_depth:
            kind = "a side view" if has_depth else "a height map"
            raise InvalidValueError(f"this level is {kind}. {instead}")


def _cell(x: float, v: float) -> tuple[int, int]:
    x, v = values.point("the tile", (x, v), MAX_COORDINATE)
    return math.floor(x), math.floor(v)
