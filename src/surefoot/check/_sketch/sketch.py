"""What the sketches of both worlds share. A sketch only guesses: the real tick has the last say."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, Protocol

from surefoot import Level, Shape
from surefoot._search.surfaces.footprints import Cell, bounding_box, offsets_along
from surefoot._world.level import box_of
from surefoot._world.rooms import ENTRANCE, EXIT
from surefoot._world.things import ThingIndex
from surefoot.check._report import Area, Vector

Content = str | float | None
"""A tile's role, or "empty". On a height map, a column's height, or None for a hole."""

Edits = Mapping[Cell, Content]

MOST_EDITS = 40
"""No way that needs more edits than this is looked for."""


class Leap(NamedTuple):
    """The highest ledge and the widest gap that a feel clears, in tiles."""

    ledge: float
    gap: float


class Crossing(NamedTuple):
    """With `edits`, a character might get from `takeoff`, which it can reach, to `landing`."""

    takeoff: Vector
    landing: Vector
    edits: Edits


class Obstacle(NamedTuple):
    """Something between two places.

    `level` is a wall's top, which is infinite if there is no way over it, or the underside of a
    low ceiling. An overhang is in the way of a jump, and a roof or a floor of a climb or a drop.
    """

    kind: Literal["wall", "hazard", "ceiling", "overhang", "roof", "floor"]
    position: Vector
    level: float = math.inf


class Sketch(Protocol):
    def edits_needed(self, sources: Sequence[Area], targets: Sequence[Area]) -> float:
        """The fewest that would lead from one to the other. Infinite if none would."""

    def break_in_way(self, sources: Sequence[Area], targets: Sequence[Area]) -> Crossing | None:
        """The two sides of the first thing to be mended, on the way that needs fewest edits."""

    def crossings(self, sources: Sequence[Area], targets: Sequence[Area]) -> Iterator[Crossing]:
        """Ways past that first thing, each with an edit or more, the likeliest first."""

    def lids(self, pit: Sequence[Area]) -> Iterator[Edits]:
        """Ways to cover a narrow pit, so that nobody falls in."""

    def obstacle_between(self, takeoff: Vector, landing: Vector) -> Obstacle | None: ...


def area_at(position: Vector) -> Area:
    return *position, *position


def nearest_in(area: Area, position: Vector) -> Vector:
    x, y, z = (min(max(position[i], area[i]), area[i + 3]) for i in range(3))
    return x, y, z


def distance_to(area: Area, position: Vector) -> float:
    return math.dist(nearest_in(area, position), position)


def gap_between(one: Area, other: Area) -> float:
    return math.hypot(*(max(0, one[i] - other[i + 3], other[i] - one[i + 3]) for i in range(3)))


def bounds_of(areas: Iterable[Area]) -> Area:
    x0, y0, z0, x1, y1, z1 = zip(*areas, strict=True)
    return min(x0), min(y0), min(z0), max(x1), max(y1), max(z1)


def middles_within(low: float, high: float) -> range:
    """The cells whose middles are in a span, or if there is none, the cell of its own middle."""
    middle = math.floor((low + high) / 2)
    return range(math.ceil(low - 0.5), math.floor(high - 0.5) + 1) or range(middle, middle + 1)


def swept_bounds(shape: Shape) -> Iterator[Area]:
    """Where a shape is, all along its route."""
    box = bounding_box(shape)
    x0, y0, z0, x1, y1, z1 = box.bounds
    for dx, dy, dz in offsets_along(box.route):
        yield x0 + dx, y0 + dy, z0 + dz, x1 + dx, y1 + dy, z1 + dz


def kept_areas(level: Level) -> Iterator[Area]:
    """What no edit may bury or undermine: the start, goals, objects, and things with rules."""
    if level.start is not None:
        x, y, z = (*level.start, 0.0)[:3]
        yield x, y, z, x, y + 1, z
    for each in level.objects:
        if not each.shapes or each.name in (EXIT, ENTRANCE):
            yield box_of(each).bounds
    things = ThingIndex(level)
    for index, shape in enumerate(level.shapes):
        if shape.role == "goal" or things.has_rules(things.key_of_shape.get(index, index)):
            yield shape.bounds


def is_in_a_room(level: Level, cell: Cell) -> bool:
    """A world has no tiles between its rooms. Any other level is one room."""
    up = 2 if level.is_height_map else 1
    return not level.rooms or any(
        room.bounds[0] <= cell[0] + 0.5 <= room.bounds[3]
        and room.bounds[up] <= cell[1] + 0.5 <= room.bounds[up + 3]
        for room in level.rooms
    )
