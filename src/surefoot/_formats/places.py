"""Say where things are in a level: starts and goals in, the editor's own coordinates out."""

import math
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from numbers import Integral
from typing import NamedTuple

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._base.values import Point
from surefoot._formats.scene import Pixel, RoomArea, Scene
from surefoot._formats.source import Reason, source_of, with_source
from surefoot._world import tiles
from surefoot._world.level import Level, box_of
from surefoot._world.shapes import Box
from surefoot._world.text_map import find_runs

Where = str | int | Point
"""A selector, an edge, a point in the editor's coordinates ("320,96"), or a point in tiles.

In a world, "Cellar:320,96" is a point in that room's own pixels.
"""

EDGES = ("left", "right", "top", "bottom")
_NUMBER = r"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)\s*"
_POINT = re.compile(rf"{_NUMBER}(?:,{_NUMBER}){{1,2}}")
_POINT_IN_ROOM = re.compile(rf"(?!(.*/)?value:).+:{_NUMBER},{_NUMBER}")  # value:1,2 is a selector.
_WITHOUT_GOAL = bytes(bits & ~tiles.GOAL for bits in range(256))
# How far an edge's goal reaches past the level, so that nothing gets round it.
_BEYOND = 64.0


class EditorPosition(NamedTuple):
    """A position as the level's author sees it.

    `unit` is "pixels" (y down), "cells" (x is the column and y the line, both from 1) or "tiles"
    (Surefoot's own; on a height map y holds z). In a world, pixels are those of the room that
    `label` names.
    """

    x: float
    y: float
    unit: str
    label: str


def editor_position(level: Level, x: float, y: float, z: float = 0.0) -> EditorPosition:
    """Where feet at (x, y, z) are in the level's own editor."""
    source = source_of(level)
    if lines := source.row_lines:
        # The 1e-4 absorbs rounding, so that feet on a tile count as in the cell above it.
        row = math.floor(z) if level.is_height_map else len(lines) - 1 - math.floor(y + 1e-4)
        nearest = min(max(row, 0), len(lines) - 1)
        column, line = math.floor(x) + 1, lines[nearest] + row - nearest
        return EditorPosition(column, line, "cells", f"line {line}, column {column}")
    if scene := source.scene:
        (across, down), where = _pixel_of(level, scene, x, y, z), ""
        if scene.rooms:
            room = _room_at(level, x, y, z)
            across, down, where = across - room.shift[0], down - room.shift[1], f" in {room.name}"
        label = f"{across:.0f}, {down:.0f} px{where}"
        return EditorPosition(round(across), round(down), "pixels", label)
    x, y, z = (round(each, 2) + 0.0 for each in (x, y, z))
    if level.is_height_map:
        return EditorPosition(x, z, "tiles", f"x {x:.10g}, y {y:.10g}, z {z:.10g}")
    return EditorPosition(x, y, "tiles", f"x {x:.10g}, y {y:.10g}")


def _room_at(level: Level, x: float, y: float, z: float = 0.0) -> RoomArea:
    """Of a level that joins rooms, the one that shows feet at (x, y, z), or else the nearest."""
    scene = source_of(level).scene
    assert scene is not None
    across, down = _pixel_of(level, scene, x, y, z)
    # Feet on the border between two floors belong to the upper one.
    return scene.nearest_room(across + 0.001, down + (0.001 if level.is_height_map else -0.001))


def _pixel_of(level: Level, scene: Scene, x: float, y: float, z: float) -> Pixel:
    up = scene.size[1] - (z - y if scene.is_painted else z) if level.is_height_map else y
    return scene.to_pixels(x, up)


def with_start(level: Level, where: Where) -> Level:
    """`level` with its start at a point, or at the first thing that a selector matches."""
    if _is_selector(where):
        box = _matches(level, "start", str(where))[0]
        start: tuple[float, ...] = (box.x + box.width / 2, box.y, box.z + box.depth / 2)
    else:
        start = _feet(level, "start", where)
    return _explained(level.replace(start=start), "start", where, 1)


def with_goal(level: Level, where: Where, *, keep_others: bool = False) -> Level:
    """`level` with its goal at a point, along an edge, or on all that a selector matches."""
    if isinstance(where, str) and where.lower() in EDGES:
        goals = [_edge(level, where.lower())]
    elif _is_selector(where):
        goals = _matches(level, "goal", str(where))
    else:
        goals = [_around(level, *_feet(level, "goal", where))]
    if keep_others:
        return level.replace(shapes=[*level.shapes, *goals])
    others = [shape for shape in level.shapes if shape.role != "goal"]
    objects = [
        replace(each, shapes=[shape for shape in each.shapes if shape.role != "goal"])
        if any(shape.role == "goal" for shape in each.shapes)
        else each
        for each in level.objects
    ]
    level = level.replace(
        shapes=others + goals, objects=objects, _cells=level._cells.translate(_WITHOUT_GOAL)
    )
    return _explained(level, "goal", where, len(goals))


def check_start_room(level: Level) -> None:
    """Refuse a level whose start is not in the room that was asked for."""
    scene = source_of(level).scene
    if scene and scene.start_room:
        if level.start is None or _room_at(level, *level.start).name != scene.start_room:
            raise InvalidValueError(
                f"the start is not in the room {brief(scene.start_room)}. Give one in its own "
                f'pixels, such as: --start "{scene.start_room}:40,24"'
            )


def is_place(role: str, selector: str) -> bool:
    """Whether a start or a goal is given as a point or an edge, and so selects nothing."""
    is_edge = role == "goal" and selector.lower() in EDGES
    return is_edge or (role in ("start", "goal") and not _is_selector(selector))


def standing_at(level: Level, point: tuple[float, ...]) -> tuple[float, ...]:
    """`point` as feet. On a height map, (x, z) stands on top of its column."""
    if level.heights is None or len(point) == 3:
        return point
    x, z = point
    inside = 0 <= x < level.size[0] and 0 <= z < level.size[1]
    top = level.heights[int(z)][int(x)] if inside else None
    if top is None:
        raise InvalidValueError(
            f"there is no ground at x {x:g}, z {z:g}. Choose another place, or give (x, y, z)."
        )
    return x, top, z


def _is_selector(where: Where) -> bool:
    if isinstance(where, str):
        return not (_POINT.fullmatch(where) or _POINT_IN_ROOM.fullmatch(where))
    return isinstance(where, Integral)


def _feet(level: Level, role: str, where: Where) -> tuple[float, ...]:
    if not isinstance(where, str):
        return standing_at(level, values.point(role, where))
    room, _, numbers = where.rpartition(":")
    point = values.point(role, [float(part) for part in numbers.split(",")], limit=1e12)
    source, (width, height) = source_of(level), level.size
    if len(point) == 3:
        return point
    if source.scene and source.scene.rooms:
        point = _in_room(source.scene, room, point, f"the {role} {where}")
    elif room:
        raise InvalidValueError(
            f"the {role} {where} names a room, and no rooms were joined. Give {numbers}, or open "
            "a world with --rooms (in Python, load_rooms)."
        )
    if lines := source.row_lines:
        x, y = math.floor(point[0]) - 0.5, float(len(lines) - bisect_right(lines, point[1]))
        inside = 0 < x < width and lines[0] <= point[1] < lines[-1] + 1
        extent = f"COLUMN,LINE, from 1,{lines[0]} to {width},{lines[-1]}"
        y = height - y - 0.5 if level.is_height_map else y
    else:
        x, y = point
        if scene := source.scene:
            x, y = scene.to_cells(x, y) if level.is_height_map else scene.to_tiles(x, y)
        inside = 0 <= x <= width and 0 <= y <= height + _BEYOND
        far = (width, 0, height) if level.is_height_map else (width, height)
        low, high = editor_position(level, 0, 0), editor_position(level, *far)
        top, bottom = sorted((low.y, high.y))
        extent = f"X,Y in {low.unit}, from {low.x:.0f},{top:.0f} to {high.x:.0f},{bottom:.0f}"
    if not inside:
        raise InvalidValueError(f"the {role} {where} is outside the level. Give {extent}.")
    if level.heights and source.scene and source.scene.is_painted:
        from surefoot._formats.top_down.ground import Ground

        drawn = Ground(list(map(list, level.heights)), is_painted=True).drawn_at(x, y)
        if drawn is None:
            raise InvalidValueError(
                f"no top is drawn at the {role} {where}. Choose another place, or give (x, y, z)."
            )
        y += drawn
    return standing_at(level, (x, y))


def _in_room(scene: Scene, name: str, point: tuple[float, ...], what: str) -> Pixel:
    """The scene's pixel for one of a room's own, or with no room's name for one of the world's."""
    rooms = [room for room in scene.rooms if room.name == name]
    rooms = rooms or [room for room in scene.rooms if room.name.casefold() == name.casefold()]
    if name and not rooms:
        raise InvalidValueError(unknown_name("room", name, (room.name for room in scene.rooms)))
    rooms = rooms or [room for room in scene.rooms if room.name == scene.start_room]
    for room in rooms or scene.rooms:
        x, y = (point[i] + (room.shift[i] if rooms else room.moved(i)) for i in (0, 1))
        if not room.distance_to(x, y):
            return x, y
    room = (rooms or scene.rooms)[0]
    (left, top, width, height), (dx, dy) = room.area, room.shift
    raise InvalidValueError(
        f"{what} is outside {'the' if rooms else 'every'} room. Give ROOM:X,Y in a room's own "
        f"pixels, such as from {room.name}:{left - dx:g},{top - dy:g} to "
        f"{room.name}:{left + width - dx:g},{top + height - dy:g}."
    )


def _around(level: Level, x: float, y: float, z: float = 0.0) -> Box:
    """A goal of one tile, standing at a point."""
    return Box(x - 0.5, y, 1, 1, z - 0.5 if level.is_height_map else 0, role="goal")


def _edge(level: Level, edge: str) -> Box:
    left, first, width, length = _extent(level)
    if level.heights is None:
        x, y, across, up = {
            "left": (0, 0, 1, length + _BEYOND),
            "right": (width - 1, 0, 1, length + _BEYOND),
            "top": (0, length - 1, width, 1),
            "bottom": (0, 0, width, 1),
        }[edge]
        return Box(left + x, first + y, across, up, role="goal", name=edge)
    x, z, across, deep = {
        "left": (0, 0, 1, length),
        "right": (width - 1, 0, 1, length),
        "top": (0, 0, width, 1),
        "bottom": (0, length - 1, width, 1),
    }[edge]
    tops = [top for top in set().union(*level.heights) if top is not None] or [0.0]
    up = min(max(tops) - min(tops) + _BEYOND, values.MAX_COORDINATE)
    return Box(left + x, min(tops), across, up, first + z, deep, role="goal", name=edge)


def _extent(level: Level) -> tuple[float, float, float, float]:
    """The lowest x and y (or z), and the size. A world may have wall all around its rooms."""
    if not (source_of(level).scene and level.rooms):
        return 0, 0, *level.size
    v = 2 if level.is_height_map else 1
    x0, v0 = (min(room.bounds[axis] for room in level.rooms) for axis in (0, v))
    x1, v1 = (max(room.bounds[axis + 3] for room in level.rooms) for axis in (0, v))
    return x0, v0, x1 - x0, v1 - v0


def _matches(level: Level, role: str, selector: str) -> list[Box]:
    """A goal box on each thing that `selector` names."""
    found = list(_objects_named(level, selector))
    if source_of(level).scene is None:
        found += _shapes_named(level, selector)
    found = found or list(_drawn(level, selector)) or list(_shapes_named(level, selector))
    if found:
        return found
    names = sorted(({o.name for o in level.objects} | {s.name for s in level.shapes}) - {""})
    choices = f"one of the names {', '.join(map(brief, names[:20]))}, or " if names else ""
    edges = f", or an edge ({', '.join(EDGES)})" if role == "goal" else ""
    raise InvalidValueError(
        f"{role} is given as {brief(selector)}, which matches nothing. "
        f"Give {choices}a point such as 2,12{edges}."
    )


def _objects_named(level: Level, selector: str) -> Iterator[Box]:
    wanted = selector.casefold()
    for thing in level.objects:
        if wanted and wanted in (thing.name.casefold(), thing.kind.casefold()):
            box = box_of(thing, role="goal", name=thing.name)
            yield box if level.is_height_map else replace(box, z=0, depth=1)


def _shapes_named(level: Level, selector: str) -> Iterator[Box]:
    for shape in level.shapes:
        if selector and selector.casefold() == shape.name.casefold():
            x, y, z, right, top, front = shape.bounds
            if shape.role in ("solid", "one_way"):  # One cannot be inside it, so stand on it.
                y, top = top, top + 1
            yield Box(x, y, right - x, top - y, z, front - z or 1, role="goal", name=shape.name)


def _drawn(level: Level, selector: str) -> Iterator[Box]:
    source = source_of(level)
    if source.scene and not level.is_height_map:
        from surefoot._formats.roles.selectors import selected_rectangles

        for rectangle in selected_rectangles(source.scene, selector):
            x, y, width, height = source.scene.rectangle_in_tiles(rectangle)
            yield Box(x - (0 if width else 0.5), y, width or 1, height or 1, role="goal")
    elif len(selector) == 1:
        for row, run in find_runs(list(source.rows), selector):
            for column in range(*run.span()):
                yield _around(level, column + 0.5, len(source.rows) - 1 - row)


def _explained(level: Level, role: str, where: Where, count: int) -> Level:
    others = tuple(reason for reason in source_of(level).reasons if reason.role != role)
    what = where if isinstance(where, str) else brief(where)
    return with_source(level, reasons=(*others, Reason(role, what, count, "given")))
