"""A level's goals and objects, as markers for the search to touch."""

from collections.abc import Iterator

from surefoot._search.context import SearchContext
from surefoot._search.surfaces import footprints
from surefoot._search.surfaces.markers import Marker
from surefoot._search.surfaces.surface import DESTINATION, Surface
from surefoot._world import tiles
from surefoot._world.level import Level, box_of
from surefoot._world.rooms import ENTRANCE, EXIT
from surefoot._world.shapes import Box
from surefoot._world.things import base_of


def markers_of(level: Level) -> list[Marker]:
    """The goals end a route, and so are the search's destination."""
    return [*_goals(level), *_objects(level)]


def has_goal(context: SearchContext) -> bool:
    return bool(context.surfaces[DESTINATION].patches)


def is_goal(context: SearchContext, surface: Surface) -> bool:
    marker = context.surface_map.markers.get(surface.id)
    return marker is not None and marker.ends_route


def _goals(level: Level) -> Iterator[Marker]:
    for group in footprints.tile_groups(level, tiles.GOAL):
        boxes = [Box(column, row, 1, 1) for column, row in group]
        yield Marker("", boxes, footprints.middle_of_first(group), ends_route=True)
    for index, shape in enumerate(level.shapes):
        if shape.role == "goal":
            box = footprints.bounding_box(shape)
            anchor = base_of(shape, level.is_height_map)
            moving_shape = index if box.route else -1
            yield Marker(shape.name, [box], anchor, ends_route=True, moving_shape=moving_shape)


def _objects(level: Level) -> Iterator[Marker]:
    """Not those that are part of the terrain, as spikes and platforms are."""
    terrain = {"", EXIT, ENTRANCE, *(shape.name for shape in level.shapes if shape.role != "zone")}
    for thing in level.objects:
        if (name := thing.name or thing.kind) not in terrain:
            yield Marker(name, [box_of(thing)], (thing.x, thing.y, thing.z))
