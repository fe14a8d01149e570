"""A level: everything that a simulation starts from. It never changes."""

import dataclasses
import math
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from typing import Any, Self

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._base.frozen_map import NOTHING, FrozenMap
from surefoot._base.values import MAX_COORDINATE, Point
from surefoot._world import tiles
from surefoot._world.limits import MAX_SIDE, check_size, check_steps
from surefoot._world.rooms import OUTSIDE, Room
from surefoot._world.rules import Rule
from surefoot._world.shapes import Box, Polygon, Polyline, Ramp, Shape, checked_points, steps_in
from surefoot._world.text_map import Roles, TextMap, read_text_map


@dataclass(frozen=True)
class LevelObject:
    """Something placed in a level for the game's own use: a coin, an enemy, a sign.

    `x`, `y` and `z` are the centre of its base, in tiles, like a character's position.
    `points` are the corners of one that was drawn as a line or a polygon, such as a patrol path.
    On a height map they are (x, y, z), and its footprint is `width` along x by `depth` along z.

    `id` is its editor's. `references` has, for each property that refers to other objects, their
    ids. `shapes` are those of the level's shapes that it became.
    """

    name: str
    x: float
    y: float
    z: float = 0.0
    _: KW_ONLY
    width: float = 0.0
    height: float = 0.0
    depth: float = 0.0
    kind: str = ""
    layer: str = ""
    points: Sequence[Sequence[float]] = ()
    properties: Mapping[str, Any] = field(default_factory=dict, hash=False)
    # Left out of ==, so that an object from a file still equals one that was made by hand.
    id: str = field(default="", compare=False)
    references: Mapping[str, Sequence[str]] = field(default=NOTHING, compare=False)
    shapes: Sequence[Shape] = field(default=(), compare=False)

    def __post_init__(self) -> None:
        for name in ("name", "kind", "layer"):
            values.instance(name, getattr(self, name), str)
        for name in ("x", "y", "z", "width", "height", "depth"):
            low = -MAX_COORDINATE if len(name) == 1 else 0
            checked = values.number(name, getattr(self, name), low, MAX_COORDINATE)
            values.settle(self, **{name: checked})
        values.settle(self, points=checked_points("points", self.points, fewest=0))
        for name in ("properties", "references"):
            values.instance(name, getattr(self, name), Mapping)
        values.settle(
            self,
            id=_checked_id(self.id),
            references=FrozenMap(
                (values.text("each name in references", name), _checked_ids(ids))
                for name, ids in self.references.items()
            ),
            shapes=values.sequence("shapes", self.shapes, "shapes"),
        )
        for shape in self.shapes:
            values.instance("each of shapes", shape, Shape)


def _checked_id(given: object) -> str:
    """Tiled's ids are numbers, and LDtk's are text."""
    return str(given) if type(given) is int else values.text("an id", given)


def _checked_ids(given: object) -> tuple[str, ...]:
    listed = [given] if isinstance(given, str | int) else given
    return tuple(map(_checked_id, values.sequence("each of references", listed, "ids")))


def drawn_shapes(level: "Level") -> list[tuple[int, Shape]]:
    """Each with its id: all but the unseen walls between a height map's rooms."""
    return [(number, each) for number, each in enumerate(level.shapes) if each.name != OUTSIDE]


def box_of(thing: LevelObject, *, role: str = "solid", name: str = "") -> Box:
    """The box that an object fills. An object with no size fills a tile."""
    width, height = thing.width or 1, thing.height or 1
    depth = thing.depth or min(width, 1)
    x, z = thing.x - width / 2, thing.z - depth / 2
    return Box(x, thing.y, width, height, z, depth, role=role, name=name)


@dataclass(frozen=True, repr=False)
class Level:
    """A side view, or a height map when it has `heights`.

    `size` is in tiles: (width, height) of a side view, (width, depth) of a height map. `start`
    is where the feet begin: (x, y), or (x, y, z) on a height map. `tile_size` is in pixels, where
    the level's file gave one. Without `side_walls`, characters can leave at the sides.

    >>> Level((20, 10), shapes=[Box(0, 0, 20, 1)], start=(2, 1)).size
    (20, 10)
    """

    size: tuple[int, int]
    _: KW_ONLY
    shapes: Sequence[Shape] = ()
    start: Sequence[float] | None = None
    objects: Sequence[LevelObject] = ()
    name: str = ""
    side_walls: bool = True
    tile_size: tuple[float, float] | None = None
    heights: Sequence[Sequence[float | None]] | None = None
    rules: Sequence[Rule] = ()
    rooms: Sequence[Room] = ()
    # One byte of `tiles` bits for each cell, bottom row first; empty when there are no tiles.
    _cells: bytes = b""
    # What a file's reader knows beyond the geometry: layers, pictures, the editor's coordinates.
    # For a grid given in code, a tuple of notes.
    _source: Any = field(default=None, compare=False)

    def __post_init__(self) -> None:
        sides = values.sequence("size", self.size, "two whole numbers")
        size = tuple(values.whole_number("each side of size", side, 1, MAX_SIDE) for side in sides)
        if len(size) != 2:
            raise InvalidValueError(f"size must be two whole numbers, not {len(size)}")
        check_size(*size)
        if self._cells and len(self._cells) != size[0] * size[1]:
            raise InvalidValueError("a level with tiles cannot change its size")
        values.instance("name", self.name, str)
        values.settle(
            self,
            size=size,
            heights=None if self.heights is None else _checked_heights(self.heights, size),
            shapes=values.sequence("shapes", self.shapes, "shapes"),
            objects=values.sequence("objects", self.objects, "LevelObjects"),
            rules=values.sequence("rules", self.rules, "Rules"),
            rooms=values.sequence("rooms", self.rooms, "Rooms"),
            side_walls=values.flag("side_walls", self.side_walls),
            start=None if self.start is None else checked_position("start", self.start, self),
        )
        for shape in self.shapes:
            check_shape(shape, self)
        check_steps(sum(map(steps_in, self.shapes)))
        for name, kind in (("objects", LevelObject), ("rules", Rule), ("rooms", Room)):
            for each in getattr(self, name):
                values.instance(f"each of {name}", each, kind)

    @classmethod
    def from_text(
        cls,
        text: str,
        roles: Roles | None = None,
        *,
        shapes: Iterable[Shape] = (),
        start: Point | None = None,
    ) -> Self:
        r"""A side view drawn in characters, one for each tile.

        `#` solid, `-` one-way, `/` and `\` slopes, `H` ladder, `^` hazard, `B` bumper, `P` start,
        `G` goal, `.` or space empty. `roles` replaces that legend, and what it omits is empty.

        >>> Level.from_text("P..G\n####").start
        (0.5, 1.0)
        """
        return cls._from_map(read_text_map(text, roles), shapes, start)

    @classmethod
    def from_grid(
        cls,
        grid: Iterable[Any],
        roles: Mapping[str, Any] | None = None,
        *,
        shapes: Iterable[Shape] = (),
        start: Point | None = None,
    ) -> Self:
        """A side view from a game's own data, in which y runs down.

        `grid` is rows of values, top row first: lists, strings or a NumPy array. Or it maps cells,
        as (x, y) or "x;y", to values. `roles` gives each role its values, and the rest are empty.
        Without it, characters are as in `from_text`, and numbers are solid but for -1, or else 0.

        >>> Level.from_grid([[9, 0, 0], [1, 1, 2]], {"solid": [1, 2], "start": 9}).start
        (0.5, 1.0)
        >>> Level.from_grid({"0;1": "grass", "2;1": "grass"}).size
        (3, 2)
        """
        if isinstance(grid, str):
            return cls.from_text(grid, roles, shapes=shapes, start=start)
        # Imported late, as most games never need it.
        from surefoot._world.value_grid import read_value_grid

        return cls._from_map(read_value_grid(grid, roles), shapes, start)

    @classmethod
    def _from_map(cls, drawn: TextMap, shapes: Iterable[Shape], start: Point | None) -> Self:
        return cls(
            drawn.size,
            shapes=drawn.boxes + values.sequence("shapes", shapes, "shapes"),
            start=drawn.start if start is None else values.point("start", start),
            _cells=drawn.cells,
            _source=drawn.notes or None,
        )

    @classmethod
    def from_heights(
        cls,
        heights: Iterable[Iterable[float | None]],
        *,
        shapes: Iterable[Shape] = (),
        start: Point | None = None,
    ) -> Self:
        """A height map: `heights[z][x]` is the top of a column, and None is a hole.

        >>> Level.from_heights([[0, 0, 1], [0, None, 2]]).size
        (3, 2)
        """
        rows = [
            values.sequence(f"heights[{z}]", row, "numbers")
            for z, row in enumerate(values.sequence("heights", heights, "rows"))
        ]
        if not rows or not rows[0]:
            raise InvalidValueError("heights is empty. Give at least one row of numbers.")
        return cls(
            (len(rows[0]), len(rows)),
            heights=rows,
            shapes=values.sequence("shapes", shapes, "shapes"),
            start=None if start is None else values.point("start", start),
        )

    @property
    def is_height_map(self) -> bool:
        """Whether it has `heights`. If not, it is a side view."""
        return self.heights is not None

    def roles_at(self, x: float, y: float) -> frozenset[str]:
        """The roles of the whole tile that holds this point. Shapes are not tiles."""
        column, row = math.floor(values.number("x", x)), math.floor(values.number("y", y))
        inside = self._cells and 0 <= column < self.size[0] and 0 <= row < self.size[1]
        return tiles.roles_of(self._cells[row * self.size[0] + column] if inside else 0)

    def replace(self, **changes: Any) -> Self:
        """A copy with some fields changed: `level.replace(start=(3, 1))`."""
        known = [each.name for each in dataclasses.fields(self)]
        for name in changes.keys() - known:
            public = (each for each in known if not each.startswith("_"))
            raise InvalidValueError(unknown_name("field", name, public))
        return dataclasses.replace(self, **changes)

    @cached_property
    def _fingerprint(self) -> int:
        """Equal for levels of equal geometry, in any process."""
        geometry = repr((self.size, self.side_walls, self.heights, self.shapes))
        # A field that shapes gained later counts only where it is set, so old snapshots still fit.
        for unset in (", auto_jump=True", ", wind=(0.0, 0.0)", ", feel={}"):
            geometry = geometry.replace(unset, "")
        if self.rules:
            geometry += repr((self.rules, [(o.name, o.x, o.y, o.z) for o in self.objects]))
        return zlib.crc32(self._cells, zlib.crc32(geometry.encode()))

    def __repr__(self) -> str:
        kind = "height map" if self.is_height_map else "side view"
        name = f" {self.name!r}" if self.name else ""
        return f"<Level{name}: {kind}, {self.size[0]} x {self.size[1]}, {len(self.shapes)} shapes>"


def checked_position(name: str, given: object, level: Level) -> tuple[float, ...]:
    """A place in `level`: (x, y) in a side view, (x, y, z) on a height map."""
    place = values.point(name, given)
    if not level.is_height_map:
        return place[:2]
    if len(place) != 3:
        raise InvalidValueError(f"on a height map {name} needs three numbers: (x, y, z), y up")
    return place


def check_shape(shape: Shape, level: Level) -> None:
    """Refuse a shape that has no meaning in this kind of level."""
    if not isinstance(shape, Box | Ramp | Polygon | Polyline):
        raise InvalidValueError(
            f"a shape must be a Box, Ramp, Polygon or Polyline, not a {type(shape).__name__}"
        )
    if level.is_height_map and isinstance(shape, Polygon | Polyline):
        raise InvalidValueError("polygons and polylines are for side views. Use a Box or a Ramp.")
    if not level.is_height_map and isinstance(shape, Ramp) and shape.rises.endswith("z"):
        raise InvalidValueError("in a side view a ramp rises towards '+x' or '-x'")


def _checked_heights(given: object, size: tuple[int, ...]) -> tuple[tuple[float | None, ...], ...]:
    rows = values.sequence("heights", given, "rows")
    if len(rows) != size[1]:
        raise InvalidValueError(f"heights has {len(rows)} rows, but size says {size[1]}")
    checked = []
    for z, row in enumerate(rows):
        tops = values.sequence(f"heights[{z}]", row, "numbers")
        if len(tops) != size[0]:
            raise InvalidValueError(
                f"heights[{z}] has {len(tops)} columns, not {size[0]}. "
                "Make the rows equal; None is a hole."
            )
        checked.append(tuple(checked_height(top, x, z) for x, top in enumerate(tops)))
    return tuple(checked)


def checked_height(top: object, x: int, z: int) -> float | None:
    """The top of one column, or None for a hole."""
    if top is None or (type(top) is float and abs(top) <= MAX_COORDINATE):
        return top
    return values.number(f"heights[{z}][{x}]", top, -MAX_COORDINATE, MAX_COORDINATE)
