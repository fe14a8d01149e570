"""One layer of a Tiled or LDtk level as a height map, seen from above."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.request import Request, how_to_give
from surefoot._formats.roles.assign import Assignment, assign
from surefoot._formats.roles.leftovers import is_unexplained
from surefoot._formats.roles.things import Thing, inventory
from surefoot._formats.roles.words import words_of
from surefoot._formats.scene import Layer, Scene, Tile
from surefoot._formats.source import Reason, Source, summaries
from surefoot._formats.wording import tally
from surefoot._world.level import Level, LevelObject
from surefoot._world.limits import check_size
from surefoot._world.shapes import Box

_Heights = list[list[float | None]]
_NAMES = frozenset({"height", "heightmap", "elevation"})
_KEPT_ROLES = {"start", "goal"}


def height_layers(scene: Scene) -> list[Layer]:
    """The IntGrids, and the tile layers whose every tile has a height."""
    return [
        layer
        for layer in scene.layers
        if layer.kind == "intgrid"
        or (layer.tiles and all("height" in tile.label.properties for tile in layer.tiles.values()))
    ]


def build_height_map(scene: Scene, request: Request, file_format: str) -> Level:
    given = dict(request.roles or {})
    for role in sorted(given.keys() - request.project_wide - {"solid", "start", "goal"}):
        raise InvalidValueError(
            f"{role} cannot be selected in a height map. Give only solid (the layer that holds "
            "the heights), start and goal."
        )
    places = {role: each for role, each in given.items() if role in ("start", "goal")}
    assigned = assign(scene, replace(request, roles={"solid": (), **places}))
    layer = _chosen_layer(scene, given.get("solid", ()), assigned.things)
    scene = _on_grid_of(scene, layer)
    heights = _heights(scene, layer)
    # An object may be several things, one for each label of its shapes. One stands for them all.
    groups = groupby((each for each in assigned.things if each.item), lambda each: id(each.item))
    placed = [max(parts, key=assigned.roles.__contains__) for _, parts in groups]
    objects = {thing: each for thing in placed if (each := _object(scene, heights, thing))}
    notes = (*scene.notes, *assigned.notes, *_dropped(assigned, placed, objects))
    start = objects.get(assigned.start) if assigned.start else None
    goals = [_goal(scene, t, objects[t]) for t in assigned.having("goal") if t in objects]
    assigned.roles = {
        thing: roles
        for thing, roles in assigned.roles.items()
        if thing in objects and roles.keys() <= _KEPT_ROLES
    }
    unexplained = tuple(each for thing, each in objects.items() if is_unexplained(assigned, thing))
    is_guess = "solid" not in given
    what, why = f"layer {brief(layer.path)}", "it holds heights" if is_guess else "given"
    reasons = (
        Reason("solid", what, layer.counts.total(), why, is_guess),
        *(reason for reason in assigned.reasons() if reason.role in ("start", "goal")),
    )
    return Level(
        scene.size,
        heights=heights,
        shapes=goals,
        start=(start.x, start.y, start.z) if start else None,
        objects=list(objects.values()),
        name=scene.name,
        tile_size=scene.tile_size,
        _source=Source(
            file_format,
            scene.files,
            summaries(scene),
            reasons,
            notes,
            scene=scene,
            asides=scene.asides,
            unexplained=unexplained,
        ),
    )


def _dropped(
    assigned: Assignment, placed: Iterable[Thing], kept: Container[Thing]
) -> Iterator[str]:
    if lost := [thing.title for thing in placed if thing not in kept]:
        yield f"these have no ground under their middle, and were left out: {tally(lost)}"
    ignored: Counter[str] = Counter()
    for thing, roles in assigned.roles.items():
        for role in sorted(roles.keys() - (_KEPT_ROLES if thing.item else set())):
            ignored[f"{role} {brief(thing.title or thing.layer.path)}"] += thing.count
    if +ignored:
        yield f"a height map has only a start and a goal, so these were left out: {tally(+ignored)}"


def _chosen_layer(scene: Scene, names: tuple[str, ...], things: list[Thing]) -> Layer:
    layers = height_layers(scene)
    if not layers:
        raise InvalidValueError(
            "no layer holds heights. That takes an IntGrid, or tiles that each have a property "
            f"called height. {inventory(scene, things)}"
        )
    if names:
        wanted = {name.casefold() for name in names}
        found = [x for x in layers if wanted & {x.path.casefold(), x.label.name.casefold()}]
    else:
        found = [each for each in layers if _NAMES.intersection(words_of(each.path))] or layers
    if len(found) != 1:
        raise InvalidValueError(
            f"a height map is made of one of the layers "
            f"{', '.join(brief(each.path) for each in layers[:20])}. "
            f"Say which, such as: {how_to_give({'solid': layers[0].path})}"
        )
    return found[0]


def _on_grid_of(scene: Scene, layer: Layer) -> Scene:
    """The scene with one tile for each of the layer's cells."""
    if layer.kind != "intgrid":
        return replace(
            scene, origin=(scene.origin[0] + layer.offset[0], scene.origin[1] + layer.offset[1])
        )
    (chunk,) = layer.chunks
    size = chunk.width, len(chunk.cells) // (chunk.width or 1)
    check_size(*size)
    return replace(scene, size=size, tile_size=layer.cell_size, origin=layer.offset)


def _heights(scene: Scene, layer: Layer) -> _Heights:
    """An IntGrid's 0 is a height like any other. Where there is no tile, there is a hole."""
    tops = {value: _height(layer, tile) for value, tile in layer.tiles.items()}
    (columns, rows), (across, down) = scene.size, scene.tile_size
    heights: _Heights = [[0.0 if layer.kind == "intgrid" else None] * columns for _ in range(rows)]
    for left, top, value in layer.cells():
        x, z = round((left - scene.origin[0]) / across), round((top - scene.origin[1]) / down)
        if 0 <= x < columns and 0 <= z < rows:
            heights[z][x] = tops[value]
    return heights


def _height(layer: Layer, tile: Tile) -> float:
    height = tile.label.properties.get("height", tile.number)
    name = f"layer {brief(layer.path)}: the height of tile {tile.number}"
    return values.number(name, height, -values.MAX_COORDINATE, values.MAX_COORDINATE)


def _object(scene: Scene, heights: _Heights, thing: Thing) -> LevelObject | None:
    """The object, standing on the column under its middle. None if there is no such column."""
    if thing.item is None:
        return None
    x, y, width, depth = scene.rectangle_in_tiles(thing.item.frame.bounds)
    x, z = x + width / 2, scene.size[1] - y - depth / 2
    inside = 0 <= x < scene.size[0] and 0 <= z < scene.size[1]
    top = heights[int(z)][int(x)] if inside else None
    if top is None:
        return None
    label = thing.label
    return LevelObject(
        label.name or label.kind,
        x,
        top,
        z,
        width=width,
        kind=label.kind,
        layer=thing.layer.path,
        properties=dict(label.properties),
    )


def _goal(scene: Scene, thing: Thing, at: LevelObject) -> Box:
    _, _, width, depth = (side or 1 for side in scene.rectangle_in_tiles(next(thing.rectangles())))
    return Box(at.x - width / 2, at.y, width, 1, at.z - depth / 2, depth, role="goal", name=at.name)
