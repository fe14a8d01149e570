"""Sort a level's shapes and objects by how they are drawn, and file them by place."""

from collections.abc import Iterator

from surefoot import Box, Level, Ramp, Shape, World
from surefoot._playground.extents import around
from surefoot._playground.view.materials import MARKERS, is_animated, material_of, moves
from surefoot._playground.view.projection import Projection
from surefoot._world import tiles
from surefoot._world.level import drawn_shapes
from surefoot.engines._extents import Extent, ExtentIndex


class DrawIndex:
    """Finds what to draw in an area of the screen, which is given in tiles."""

    def __init__(self, level: Level, project: Projection) -> None:
        self._project = project
        # Solids first, so that they never cover a ladder or a hazard.
        shapes = sorted(drawn_shapes(level), key=lambda each: each[1].role != "solid")
        self._all = ExtentIndex((self._area(shape), (key, shape)) for key, shape in shapes)
        self._redrawn = ExtentIndex(
            (self._area(shape), (key, shape))
            for key, shape in shapes
            if is_animated(shape) or material_of(shape) in MARKERS
        )
        self.objects = ExtentIndex(
            (around(*self._project(thing.x, thing.y, thing.z), 1), (index, thing))
            for index, thing in enumerate(level.objects)
        )
        self.goal_tiles = ExtentIndex((around(x, y, 1), (x, y, 0.0)) for x, y in _goal_tiles(level))

    def shapes(self, area: Extent, world: World) -> Iterator[tuple[int, Shape]]:
        present = world.shapes
        return (each for each in self._all.within(area) if each[0] in present)

    def scenery(self, area: Extent, world: World) -> Iterator[Shape]:
        """The shapes that look the same in every frame."""
        for _, shape in self.shapes(area, world):
            if not is_animated(shape) and material_of(shape) not in MARKERS:
                yield shape

    def animated(self, area: Extent, world: World) -> Iterator[tuple[int, Shape]]:
        for key, shape in self._redrawn.within(area):
            if key in world.shapes and material_of(shape) not in MARKERS:
                yield key, shape

    def is_built_on(self, x: float, y: float, world: World) -> bool:
        """Whether a lasting box or ramp of a side view is at a point."""
        return any(
            isinstance(shape, Box | Ramp)
            and material_of(shape) in ("earth", "stone", "ice", "belt")
            for _, shape in self.shapes(around(x, y, 0), world)
            if not moves(shape)
        )

    def markers(self, area: Extent) -> Iterator[tuple[int, Shape]]:
        return (each for each in self._redrawn.within(area) if material_of(each[1]) in MARKERS)

    def _area(self, shape: Shape) -> Extent:
        """All that it covers, anywhere along its route."""
        x0, y0, z0, x1, y1, z1 = shape.bounds
        route = shape.route if isinstance(shape, Box) else None
        offsets = [(0.0, 0.0, 0.0), *((*stop, 0.0) for stop in (route.offsets if route else ()))]
        lows = [self._project(x0 + each[0], y0 + each[1], z1 + each[2]) for each in offsets]
        highs = [self._project(x1 + each[0], y1 + each[1], z0 + each[2]) for each in offsets]
        across, up = zip(*lows, *highs, strict=True)
        return min(across), min(up), max(across), max(up)


def _goal_tiles(level: Level) -> Iterator[tuple[float, float]]:
    """The foot of each stack of goal tiles, found in the bytes as a level may have millions."""
    is_goal = level._cells.translate(bytes(bool(bits & tiles.GOAL) for bits in range(256)))
    index, width = -1, level.size[0]
    while (index := is_goal.find(1, index + 1)) >= 0:
        if index < width or not is_goal[index - width]:
            yield index % width + 0.5, index // width
