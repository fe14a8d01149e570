"""Join the openings on two sides of a border whose rooms were set apart, by teleports.

Behind each opening is an alcove, one tile deep. A character that reaches into it is sent to the
opening on the other side, before any wall has slowed it.
"""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from surefoot._formats.rooms.bounds import Plot
from surefoot._formats.scene import RoomBorder, Scene
from surefoot._simulation.world import World
from surefoot._world.level import LevelObject
from surefoot._world.rooms import ENTRANCE, EXIT
from surefoot._world.rules import Rule

DOORWAY_RULE = Rule(EXIT, teleport="@to")
_STEP = 0.5  # On a height map, the most by which the ground may differ across a border.
_TALL = 64.0  # On a height map, so that no jump clears an exit.
_CHOICES = 8  # How many openings, to each side of the nearest, one may be joined to.
_JUST_INSIDE = 0.01
_FLOOR_SAMPLES = 16  # Per tile.


class _Edge(NamedTuple):
    """One side of a room. It lies across `axis`, which is 0 for x, and faces `out`: 1 or -1."""

    room: str
    plot: Plot
    axis: int
    out: int

    @property
    def span(self) -> tuple[float, float]:
        return self.plot[1 - self.axis], self.plot[3 - self.axis]

    def point(self, along: float, beyond: float) -> tuple[float, float]:
        across = self.plot[self.axis + 2 * (self.out > 0)] + self.out * beyond
        return (along, across) if self.axis else (across, along)


class Opening(NamedTuple):
    """A part of an edge. `ground` is its height on a height map, and None in a side view."""

    edge: _Edge
    low: float
    high: float
    ground: float | None = None

    @property
    def alcove(self) -> Plot:
        xs, vs = zip(self.edge.point(self.low, 0), self.edge.point(self.high, 1), strict=True)
        return Plot(min(xs), min(vs), max(xs), max(vs))


Doorway = tuple[Opening, Opening]


def find_doorways(
    scene: Scene, plots: Mapping[str, Plot], world: World, from_above: bool
) -> Iterator[Doorway]:
    rooms = {room.name: room for room in scene.rooms}
    for border in scene.borders:
        out = -1 if border.axis and not from_above else 1  # In a side view y runs up.
        first = _Edge(border.first, plots[border.first], border.axis, out)
        second = _Edge(border.second, plots[border.second], border.axis, -out)
        openings = _column_openings if from_above else _side_openings
        ours, theirs = list(openings(first, world)), list(openings(second, world))
        slide = second.span[0] - first.span[0]
        if border.is_placed:
            along = 1 - border.axis
            moved = rooms[border.second].moved(along) - rooms[border.first].moved(along)
            slide = moved / scene.tile_size[along] * (-1 if along and not from_above else 1)
        for doorway in _paired(ours, theirs, slide, border):
            alcoves = (opening.alcove for opening in doorway)
            if not any(alcove.overlaps(plot) for alcove in alcoves for plot in plots.values()):
                yield doorway


def doorway_objects(doorways: Sequence[Doorway]) -> Iterator[LevelObject]:
    for number, doorway in enumerate(doorways):
        for side, (start, end) in enumerate((doorway, doorway[::-1])):
            entrance = f"{ENTRANCE} {2 * number + side}"
            yield _exit(start, entrance)
            yield LevelObject(ENTRANCE, *_arrival(end), id=entrance)


def _side_openings(edge: _Edge, world: World) -> Iterator[Opening]:
    """Runs of open tiles. In a side wall, a run counts only if it has a floor, and starts there."""

    def is_open(along: float) -> bool:
        return not world.solid_at(*edge.point(along, -_JUST_INSIDE))

    first, last = edge.span
    cells = [first + index for index in range(math.floor(last - first + 0.5))]
    for opens, run in groupby(cells, lambda cell: is_open(cell + 0.5)):
        low, *rest = run
        high = min(low + 1 + len(rest), last)
        if opens and edge.axis:
            yield Opening(edge, low, high)
        elif opens:
            below = (low + 0.5 - index / _FLOOR_SAMPLES for index in range(_FLOOR_SAMPLES + 1))
            floor = next((y for y in below if not is_open(y - _JUST_INSIDE)), None)
            if floor is not None and floor >= first:
                yield Opening(edge, floor, high)


def _column_openings(edge: _Edge, world: World) -> Iterator[Opening]:
    """One for each column that is ground, and not a wall along the edge."""
    for cell in range(*map(round, edge.span)):
        x, z = edge.point(cell + 0.5, -0.5)
        top, inner = world.height_at(x, z), world.height_at(*edge.point(cell + 0.5, -1.5))
        if top is not None and (inner is None or top <= inner + _STEP):
            if not world.solid_at(x, top + _STEP, z):
                yield Opening(edge, cell, cell + 1, top)


def _paired(
    ours: list[Opening], theirs: list[Opening], slide: float, border: RoomBorder
) -> Iterator[Doorway]:
    """Openings that face each other. In a linear layout the others join too, nearest first.

    `slide` is how much further along their edge a place is than along ours.
    """

    def gap(doorway: Doorway) -> float:
        a, b = doorway
        return max(a.low + slide, b.low) - min(a.high + slide, b.high)

    pairs = []
    for a in ours:
        nearest = bisect_left(theirs, a.low + slide, key=lambda b: b.low)
        pairs += [(a, b) for b in theirs[max(0, nearest - _CHOICES) : nearest + _CHOICES]]
    if border.is_placed:
        pairs = [
            (a, b)
            for a, b in pairs
            if gap((a, b)) < 0 and abs((a.ground or 0) - (b.ground or 0)) <= _STEP
        ]
    taken: set[Opening] = set()
    for doorway in sorted(pairs, key=gap):
        if taken.isdisjoint(doorway):
            taken.update(doorway)
            yield doorway


def _exit(opening: Opening, entrance: str) -> LevelObject:
    x0, v0, x1, v1 = opening.alcove
    if opening.ground is None:
        y, z, height, depth = v0, 0.0, v1 - v0, 0.0
    else:
        y, z, height, depth = opening.ground, (v0 + v1) / 2, _TALL, v1 - v0
    return LevelObject(
        EXIT,
        (x0 + x1) / 2,
        y,
        z,
        width=x1 - x0,
        height=height,
        depth=depth,
        references={"to": [entrance]},
    )


def _arrival(opening: Opening) -> tuple[float, ...]:
    """Where the feet arrive: just inside the room."""
    edge, middle = opening.edge, (opening.low + opening.high) / 2
    if opening.ground is not None:
        x, z = edge.point(middle, -0.5)
        return x, opening.ground, z
    if edge.axis == 0:
        return edge.point(opening.low, -0.5)
    return edge.point(middle, -1 if edge.out > 0 else 0)
