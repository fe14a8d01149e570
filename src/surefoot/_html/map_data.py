"""A level's geometry as plain data. Positions are (x, y, z) in tiles."""

from collections.abc import Iterable
from itertools import chain, groupby
from typing import Any

from surefoot import Box, Level, Polyline
from surefoot._collision.platform_path import path_along
from surefoot._formats.source import source_of
from surefoot._world import tiles
from surefoot._world.level import drawn_shapes
from surefoot._world.outlines import prisms_of, side_outline
from surefoot._world.rooms import ENTRANCE, EXIT
from surefoot._world.shapes import Route, Shape
from surefoot._world.things import NamedThing, ThingIndex, base_of
from surefoot._world.units import to_tiles

Data = dict[str, Any]


def rounded(numbers: Iterable[float]) -> list[float]:
    return [round(each, 3) for each in numbers]


def map_data(level: Level, tick_rate: int) -> Data:
    """`cells` are runs of (value, count): a side view's bits from the bottom row, or heights."""
    cells = chain.from_iterable(level.heights) if level.heights else level._cells
    index = ThingIndex(level)
    ruled = {
        key
        for trigger in index.triggers()
        for key in (trigger.thing.key, *trigger.removes, *trigger.adds, *trigger.toggles)
    }
    ruled_shapes = {number for key in ruled for number in index.things[key].shapes}
    return {
        "size": level.size,
        "isHeightMap": level.is_height_map,
        "isWalledWorld": bool(level.rooms and source_of(level).scene),
        "bits": tiles.BITS,
        "cells": [(value, sum(1 for _ in run)) for value, run in groupby(cells)],
        "shapes": [
            _shape(level, number, each, tick_rate) | {"hasRule": number in ruled_shapes}
            for number, each in drawn_shapes(level)
        ],
        "things": [
            _thing(level, thing) | {"hasRule": key in ruled}
            for key, thing in index.things.items()
            if (thing.object or key in ruled) and thing.name not in (EXIT, ENTRANCE)
        ],
        "rooms": [{"name": room.name, "area": room.bounds} for room in level.rooms],
    }


def _shape(level: Level, number: int, shape: Shape, tick_rate: int) -> Data:
    """`faces` are its outline from the side, or its tops from above."""
    if level.is_height_map:
        faces = [
            [rounded((x, top, z)) for (x, z), top in zip(prism.corners, prism.tops, strict=True)]
            for prism in prisms_of(shape)
        ]
    else:
        faces = [[rounded((x, y, 0)) for x, y in side_outline(shape)]]
    data = {"id": number, "role": shape.role, "faces": faces, "area": rounded(shape.bounds)}
    if isinstance(shape, Box) and shape.route:
        data["travel"] = _travel(shape.route, tick_rate, level.is_height_map)
    return data | {"isLine": isinstance(shape, Polyline)}


def _travel(route: Route, tick_rate: int, has_depth: bool) -> Data:
    path = path_along(route, tick_rate, has_depth)
    segments = [
        {
            "start": each.start,
            "ticks": each.ticks,
            "from": rounded(map(to_tiles, (each.x, each.y, each.z))),
            "by": rounded(map(to_tiles, (each.dx, each.dy, each.dz))),
        }
        for each in path.segments
    ]
    return {"period": path.period, "headStart": path.head_start, "segments": segments}


def _thing(level: Level, thing: NamedThing) -> Data:
    """`id` is an object's key, which is negative, or a lone shape's id."""
    if each := thing.object:
        (x, y, z), height = (each.x, each.y, each.z), each.height
    else:
        shape = level.shapes[thing.key]
        (x, y, z), height = base_of(shape, level.is_height_map), shape.bounds[4] - shape.bounds[1]
    middle = y if level.is_height_map else y + (height or 1) / 2
    return {"id": thing.key, "name": thing.name, "at": rounded((x, middle, z))}
