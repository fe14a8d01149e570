"""Where the rooms of a joined scene are, in tiles."""

import math
from typing import NamedTuple

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.scene import RoomArea, Scene


class Plot(NamedTuple):
    """A rectangle of the map, in tiles. `v` is y in a side view, and z on a height map."""

    x0: float
    v0: float
    x1: float
    v1: float

    def overlaps(self, other: "Plot") -> bool:
        return (
            self.x0 < other.x1 and other.x0 < self.x1 and self.v0 < other.v1 and other.v0 < self.v1
        )


def side_plot(scene: Scene, room: RoomArea) -> Plot:
    left, top, width, height = room.area
    return Plot(*scene.to_tiles(left, top + height), *scene.to_tiles(left + width, top))


def column_plots(scene: Scene) -> list[Plot]:
    """Each room's columns. They are whole tiles, so all rooms must be on one grid."""
    plots, first = [], scene.rooms[0]
    for room in scene.rooms:
        if any((room.area[i] - first.area[i]) % scene.tile_size[i] for i in (0, 1)):
            raise InvalidValueError(
                f"the room {brief(room.name)} is off the grid of {brief(first.name)}, and a height "
                "map has one grid. Move it by part of a tile, until their cells line up."
            )
        x, z = (round(room.area[i] / scene.tile_size[i]) for i in (0, 1))
        width, depth = (math.ceil(room.area[i + 2] / scene.tile_size[i]) for i in (0, 1))
        plots.append(Plot(x, z, x + width, z + depth))
    return plots
