"""List everything in a level that can be stood on, climbed, bounced on or touched."""

from collections.abc import Iterator, Sequence

from surefoot import Move
from surefoot._search.surfaces import footprints
from surefoot._search.surfaces.borders import Borders
from surefoot._search.surfaces.floors import SPACING, Floors
from surefoot._search.surfaces.markers import Marker, sensor_for
from surefoot._search.surfaces.patch import Patch
from surefoot._search.surfaces.surface import DESTINATION, Surface, SurfaceKind, new_surface
from surefoot._search.surfaces.surface_map import SurfaceMap
from surefoot._search.surfaces.waters import Waters
from surefoot._search.variety import Variety, least_body
from surefoot._simulation.probe import ProbedLevel, Tuning, is_water
from surefoot._world import tiles
from surefoot._world.level import Level
from surefoot._world.shapes import Box, Shape
from surefoot._world.things import base_of
from surefoot._world.units import UNIT, to_units

_KINDS_BY_ROLE = {"ladder": SurfaceKind.LADDER, "bumper": SurfaceKind.BUMPER}
_SWIFT_CURRENT = 0.9  # The share of the swimming speed from which a current is one-way.
_DEEPEST = 16 * UNIT  # Of a height map's water. What is deeper is found by swimming there.


def scan(
    level: Level,
    tuning: Tuning,
    least: Tuning,
    moves: Sequence[Move],
    markers: Sequence[Marker],
    variety: Variety,
) -> tuple[ProbedLevel, SurfaceMap]:
    """The level with a sensor on each marker, and its surfaces. Floors are found by `least`."""
    sensed = (marker for marker in markers if marker.thing is None)
    sensors = [sensor_for(box) for marker in sensed for box in marker.boxes]
    probed = ProbedLevel(level, tuning, sensors, tuple(moves))
    surfaces: list[Surface] = []
    for name in ("destination", "death", "nowhere"):
        new_surface(surfaces, SurfaceKind.ENDING, name)
    probe, borders = probed.floor_probe(least, variety.shapes), _borders(tuning, least, variety)
    carries = any(_belt_speed(shape) or any(shape.wind) for shape in level.shapes)
    floors = Floors(probe, tuning, surfaces, level.is_height_map, carries, borders)
    swim_speeds = {each.swim_speed for each in (tuning.feel, *variety.feels)} - {0}
    swift = max(1, to_units(_SWIFT_CURRENT * min(swim_speeds, default=0) * tuning.dt))
    waters = Waters(probe, least, surfaces, borders, swift)
    found = SurfaceMap(surfaces, floors, waters, level.is_height_map)

    scanner = _Scanner(level, tuning, found)
    scanner.add_tiles()
    for index, shape in enumerate(level.shapes):
        scanner.add_shape(index, shape)
    for marker in markers:
        scanner.add_marker(marker)
    floors.find_all()
    if swim_speeds:
        waters.find_in(list(_water_areas(level, tuning)))

    found.has_action_rules = any(rule.when == "action" for rule in level.rules)
    found.has_ladders = any(surface.kind is SurfaceKind.LADDER for surface in surfaces)
    found.has_one_ways = any(shape.role == "one_way" for shape in level.shapes) or any(
        bits & tiles.ONE_WAY for bits in set(level._cells)
    )
    found.summit = max((surface.bounds.y1 for surface in surfaces if surface.patches), default=0)
    return probed, found


def _borders(tuning: Tuning, least: Tuning, variety: Variety) -> Borders:
    bodies = {least_body(each) for each in (tuning.feel, *variety.feels)} - {least_body(least.feel)}
    sizes = [(int(to_units(width / 2)), int(to_units(height))) for width, height in sorted(bodies)]
    return Borders(list(variety.borders), sizes, SPACING)


def _water_areas(level: Level, tuning: Tuning) -> Iterator[Patch]:
    """Where the feet are when the body's middle is in water, in the level or just outside it."""
    width, length = (to_units(side + 1) for side in level.size)
    for box in map(footprints.bounding_box, filter(is_water, level.shapes)):
        for at in footprints.patches_touching(box, -1, tuning, level.is_height_map):
            at.y0, at.y1 = at.y0 + tuning.height // 2, at.y1 - tuning.height // 2
            at.x0, at.x1 = max(at.x0, -UNIT), min(at.x1, width)
            at.z0, at.z1 = max(at.z0, -UNIT), min(at.z1, length)
            if not level.is_height_map:
                at.y1 = min(at.y1, length)
            at.y0 = max(at.y0, at.y1 - _DEEPEST if level.is_height_map else -UNIT)
            yield at


class _Scanner:
    """Adds to a map the surfaces that can be read off the level, with no walking."""

    def __init__(self, level: Level, tuning: Tuning, surface_map: SurfaceMap) -> None:
        self._level, self._tuning, self._map = level, tuning, surface_map

    def add_tiles(self) -> None:
        for role, kind in _KINDS_BY_ROLE.items():
            for group in footprints.tile_groups(self._level, tiles.BITS[role]):
                surface = new_surface(self._map.surfaces, kind, role)
                surface.anchor = footprints.middle_of_first(group)
                for column, row in group:
                    self._map.by_tile[tiles.BITS[role], column, row] = surface.id
                    self._cover(surface, Box(column, row, 1, 1))

    def add_shape(self, index: int, shape: Shape) -> None:
        box = footprints.bounding_box(shape)
        self._note_motion(index, shape, box)
        x, y, z = base_of(shape, self._level.is_height_map)
        if shape.role in _KINDS_BY_ROLE:
            kind, name = _KINDS_BY_ROLE[shape.role], shape.name or shape.role
            surface = new_surface(self._map.surfaces, kind, name)
            self._map.by_shape[index] = surface.id
            self._cover(surface, box)
        elif box.route and shape.role in ("solid", "one_way"):
            name = shape.name or "moving platform"
            surface = new_surface(self._map.surfaces, SurfaceKind.FLOOR, name)
            self._map.moving_floors[index] = surface.id
            for patch in self._patches(surface, box):
                patch.y0 = patch.y1  # Only its top is stood on.
                surface.add(patch)
            y = shape.bounds[4]
        else:
            return
        surface.moving_shape = index if box.route else -1
        surface.anchor = x, y, z

    def add_marker(self, marker: Marker) -> None:
        surface = new_surface(self._map.surfaces, SurfaceKind.MARKER, marker.name)
        surface.anchor, surface.moving_shape = marker.anchor, marker.moving_shape
        self._map.markers[surface.id] = marker
        for box in marker.boxes:
            if marker.thing is None:
                self._map.by_sensor[len(self._level.shapes) + len(self._map.by_sensor)] = surface.id
            self._cover(surface, box)
            if marker.ends_route:
                self._cover(self._map.surfaces[DESTINATION], box)

    def _note_motion(self, index: int, shape: Shape, box: Box) -> None:
        belt_speed = _belt_speed(shape)
        if not (box.route or belt_speed):
            return
        sweep = Surface(index, SurfaceKind.MARKER, shape.name)
        self._cover(sweep, box)
        if belt_speed:
            self._map.conveyors.append((sweep.bounds, belt_speed))
        if box.route:
            self._map.platform_speeds[index] = box.route.speed
            if shape.role != "zone":
                self._map.sweeps.append(sweep)

    def _cover(self, surface: Surface, box: Box) -> None:
        for patch in self._patches(surface, box):
            surface.add(patch)

    def _patches(self, surface: Surface, box: Box) -> Iterator[Patch]:
        return footprints.patches_touching(box, surface.id, self._tuning, self._level.is_height_map)


def _belt_speed(shape: Shape) -> float:
    assert isinstance(shape.conveyor, tuple)
    return sum(abs(speed) for speed in shape.conveyor)
