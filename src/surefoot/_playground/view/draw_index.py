"""Sort a level's shapes and objects by how they are drawn, and file them by place."""

from collections.abc import Iterable, Iterator

from surefoot import Box, Level, Ramp, Shape, World
from surefoot._playground.rule_looks import RuleLooks
from surefoot._playground.view.materials import MARKERS, is_animated, materials_of, moves
from surefoot._playground.view.projection import Projection
from surefoot._world import tiles
from surefoot._world.level import box_of
from surefoot._world.things import NamedThing
from surefoot.engines._extents import Extent, ExtentIndex, around


class DrawIndex:
    """Finds what to draw in an area of the screen, which is given in tiles."""

    def __init__(self, level: Level, looks: RuleLooks, project: Projection) -> None:
        self._project = project
        self.materials = materials = materials_of(level, looks)
        # Solids first, so that they never cover a ladder or a hazard.
        shapes = sorted(enumerate(level.shapes), key=lambda each: each[1].role != "solid")

        def filed(chosen: Iterable[tuple[int, Shape]]) -> ExtentIndex[tuple[int, Shape]]:
            return ExtentIndex((self._area(shape), (key, shape)) for key, shape in chosen)

        self._all = filed(shapes)
        self._animated = filed(
            (key, shape)
            for key, shape in shapes
            if is_animated(shape, materials[key]) and materials[key] not in MARKERS
        )
        self.goals = filed(each for each in shapes if each[1].role == "goal")
        self.winds = filed(each for each in shapes if any(each[1].wind))
        self.ruled = ExtentIndex(
            (self._area_of_thing(each.thing, level), each) for each in looks.things.values()
        )
        self.objects = ExtentIndex(
            (around(*self._project(thing.x, thing.y, thing.z), 1), (index, thing))
            for index, thing in enumerate(level.objects)
        )
        self.goal_tiles = ExtentIndex((around(x, y, 1), (x, y, 0.0)) for x, y in _goal_tiles(level))

    def shapes(self, area: Extent, world: World) -> Iterator[tuple[int, Shape]]:
        present = world.shapes
        return (each for each in self._all.within(area) if each[0] in present)

    def scenery(self, area: Extent, world: World) -> Iterator[tuple[Shape, str]]:
        """The shapes that look the same in every frame, each with its material."""
        for key, shape in self.shapes(area, world):
            material = self.materials[key]
            if not is_animated(shape, material) and material not in MARKERS:
                yield shape, material

    def animated(self, area: Extent, world: World) -> Iterator[tuple[int, Shape]]:
        return (each for each in self._animated.within(area) if each[0] in world.shapes)

    def is_built_on(self, x: float, y: float, world: World) -> bool:
        """Whether a box or ramp that never moves or goes is at a point of a side view."""
        return any(
            isinstance(shape, Box | Ramp)
            and self.materials[key] in ("earth", "stone", "ice", "belt")
            for key, shape in self.shapes(around(x, y, 0), world)
            if not moves(shape)
        )

    def _area_of_thing(self, thing: NamedThing, level: Level) -> Extent:
        shapes = [level.shapes[owner] for owner in thing.shapes]
        if thing.object and not shapes:
            shapes = [box_of(thing.object)]
        lefts, lows, rights, highs = zip(*map(self._area, shapes), strict=True)
        return min(lefts), min(lows), max(rights), max(highs)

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
