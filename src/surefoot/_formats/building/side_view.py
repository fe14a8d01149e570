"""Build a side view from a scene and its roles."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.building.cell_geometry import CellRoles, place_cells
from surefoot._formats.building.framing import framed, framing_notes
from surefoot._formats.building.moving_platforms import Movers
from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import stacked
from surefoot._formats.roles.assignment import Assignment
from surefoot._formats.roles.leftovers import is_unexplained, leftover_notes
from surefoot._formats.roles.ruled import split_ruled
from surefoot._formats.roles.things import Thing, by_layer
from surefoot._formats.roles.words import Hint, allows_auto_jump, names_only_terrain
from surefoot._formats.scene import Item, Layer, Outline, Rectangle, Scene
from surefoot._formats.source import Source, summaries
from surefoot._formats.top_down.labels import length_in
from surefoot._formats.wording import Doubts
from surefoot._formats.zones import NO_EFFECT, ZoneEffect
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import MAX_VERTICES, Box, Polygon, Polyline, Ramp, Shape
from surefoot._world.tiles import SLOPE_RISES

_POINTS = "these are points, so nothing touches them"


def build_level(scene: Scene, assigned: Assignment, file_format: str, scaling: float = 1) -> Level:
    scene = framed(scene, assigned)
    split_ruled(assigned)
    movers = Movers(scene, assigned, scaling)
    budgets, doubts = Budgets(), Doubts()
    cells = bytearray(scene.size[0] * scene.size[1])
    shapes = _cell_shapes(scene, assigned, cells, budgets, doubts)
    own_shapes: dict[Thing, list[Shape]] = {}
    for thing in assigned.things:
        for role in _solid_roles(assigned, thing) if thing.item else ():
            effect = assigned.zones.get(thing, NO_EFFECT)
            made = list(map(effect.given_to, _item_shapes(scene, thing, role, movers)))
            if surface := _surface(thing, doubts):
                made = [replace(shape, **surface) for shape in made]
            shapes += map(budgets.counted, made)
            own_shapes.setdefault(thing, []).extend(made)
            doubts.add("" if made else _POINTS, thing.called)
    objects = list(_objects(scene, assigned, own_shapes, budgets))
    leftovers, asides = leftover_notes(assigned)
    notes = [*scene.notes, *assigned.notes, *framing_notes(scene, assigned), *movers.notes()]
    return Level(
        scene.size,
        shapes=shapes,
        start=_feet(scene, next(assigned.start.rectangles())) if assigned.start else None,
        objects=[each for _, each in objects],
        name=scene.name,
        tile_size=None if file_format == "csv" else scene.tile_size,
        _cells=bytes(cells) if cells.count(0) < len(cells) else b"",
        _source=Source(
            file_format,
            scene.files,
            summaries(scene),
            assigned.reasons(),
            (*notes, *doubts.notes(), *leftovers),
            scene=scene,
            asides=(*scene.asides, *asides),
            unexplained=tuple(each for thing, each in objects if is_unexplained(assigned, thing)),
        ),
    )


def _cell_shapes(
    scene: Scene, assigned: Assignment, cells: bytearray, budgets: Budgets, doubts: Doubts
) -> list[Shape]:
    """Put whole tiles in `cells`, and make shapes of the other cells that have a role."""
    outlines: list[tuple[str, Outline]] = []
    special: list[Shape] = []
    zones: list[Shape] = []
    for layer, things in by_layer(assigned.roles).items():
        by_surface: dict[tuple[tuple[str, Any], ...], dict[int, CellRoles]] = {}
        named: dict[int, Thing] = {}
        for thing in things:
            if thing.value is not None:
                own = _solid_roles(assigned, thing)
                pairs = ((role, thing.outlines) for role in own if role != "zone")
                roles = by_surface.setdefault(tuple(_surface(thing, doubts).items()), {})
                roles.setdefault(thing.value, []).extend(pairs)
                named |= {thing.value: thing} if "zone" in own else {}
        if roles := by_surface.pop((), {}):
            outlines += place_cells(scene, layer, roles, cells, budgets)
        # A whole tile has no room for a surface of its own, so these become shapes.
        for surface, roles in by_surface.items():
            budgets.cells.spend(sum(len(chunk.cells) for chunk in layer.chunks))
            for role, outline in place_cells(scene, layer, roles, None, budgets):
                special.append(replace(_shape(scene, outline, role), **dict(surface)))
        if named:
            zones += _tile_zones(scene, layer, named, assigned.zones, budgets)
    return [_shape(scene, outline, role) for role, outline in outlines] + special + zones


def _surface(thing: Thing, doubts: Doubts) -> dict[str, Any]:
    """The keywords of a shape that its properties set. A 0, as in an unset field, sets none."""
    surface: dict[str, Any] = {} if allows_auto_jump(*thing.labels) else {"auto_jump": False}
    for name in ("grip", "throw_height"):
        label = next((each for each in thing.labels if each.get(name)), None)
        try:
            if label and (number := length_in(label, name)):
                own: dict[str, Any] = {name: number}
                surface[name] = getattr(Box(0, 0, 1, 1, **own), name)
        except InvalidValueError as error:
            doubts.add(f"a property was ignored, as {error}", thing.called, thing.count)
    return surface


def _solid_roles(assigned: Assignment, thing: Thing) -> list[str]:
    """The roles that make geometry."""
    return [role for role in assigned.roles.get(thing, ()) if role != "start"]


def _tile_zones(
    scene: Scene,
    layer: Layer,
    things: dict[int, Thing],
    effects: dict[Thing, ZoneEffect],
    budgets: Budgets,
) -> Iterator[Shape]:
    """Whole cells, joined where they can be, and named after their tile or else their layer."""
    (left, top), (width, height) = layer.offset, layer.cell_size
    names = {
        value: (
            thing.label.name or thing.label.kind or layer.label.name or str(thing.number),
            effects.get(thing, NO_EFFECT),
        )
        for value, thing in things.items()
    }
    runs = []
    for chunk in layer.chunks:
        for row, values in chunk.rows():
            column = chunk.column
            for name, run in groupby(map(names.get, values)):
                length = len(list(run))
                if name is not None:
                    runs.append((column, row, length, name))
                column += length
    for column, row, across, down, (called, effect) in stacked(
        sorted(runs, key=lambda run: run[1])
    ):
        budgets.shapes.spend()
        area = left + column * width, top + row * height, across * width, down * height
        yield effect.given_to(Box(*scene.rectangle_in_tiles(area), role="zone", name=called))


def _item_shapes(scene: Scene, thing: Thing, role: str, movers: Movers) -> list[Shape]:
    item, name = thing.item, thing.label.name or thing.label.kind
    assert item is not None
    try:
        if role in SLOPE_RISES:
            place = scene.rectangle_in_tiles(item.frame.bounds)
            return [Ramp(*place, rises=SLOPE_RISES[role], name=name)]
        if moving := movers.box(thing, role, name):
            return [moving]
        outlines = _outlines(scene, item, role, thing.outlines)
        return [_shape(scene, outline, role, name) for outline in outlines]
    except InvalidValueError as error:
        left, top, *_ = item.frame.bounds
        raise InvalidValueError(
            f"layer {brief(thing.layer.path)}, the object at {scene.spell(left, top)}: {error}"
        ) from None


def _outlines(
    scene: Scene, item: Item, role: str, of_tile: tuple[Outline, ...]
) -> tuple[Outline, ...]:
    if len(set(item.frame.points)) > 1:
        return of_tile or (item.frame,)
    if role not in ("goal", "hazard", "bumper", "zone"):
        return ()
    (x, y), (width, height) = item.frame.points[0], scene.tile_size
    return (Outline.around((x - width / 2, y - height / 2, width, height)),)


def _shape(scene: Scene, outline: Outline, role: str, name: str = "") -> Shape:
    if role == "moving_platform":  # It has no route, so it waits for the game to move it.
        return Box(*scene.rectangle_in_tiles(outline.bounds), name=name or role)
    if outline.is_box:
        return Box(*scene.rectangle_in_tiles(outline.bounds), role=role, name=name)
    points = [scene.to_tiles(*point) for point in outline.points]
    kind = Polygon if outline.closed and len(points) > 2 else Polyline
    return kind(points, role=role, name=name)


def _feet(scene: Scene, rectangle: Rectangle) -> tuple[float, float]:
    left, top, width, height = rectangle
    return scene.to_tiles(left + width / 2, top + height)


def _objects(
    scene: Scene, assigned: Assignment, own_shapes: dict[Thing, list[Shape]], budgets: Budgets
) -> Iterator[tuple[Thing, LevelObject]]:
    """Every object but plain terrain, and the tiles that are things to pick up."""
    referred_to = {key for item in scene.items() for _, key in item.label.references if key}
    for layer, things in by_layer(assigned.things).items():
        for _, group in groupby(things, lambda thing: id(thing.item)):
            parts = list(group)
            thing = max(parts, key=lambda part: part in assigned.roles)
            roles = {role for part in parts for role in assigned.roles.get(part, ())}
            if not thing.item:
                continue
            is_terrain = bool(roles & {"solid", "one_way"})
            is_wanted = thing in assigned.ruled or thing.item.id in referred_to
            if is_wanted or not is_terrain or not _is_plain(thing.item):
                budgets.objects.spend()
                shapes = [shape for part in parts for shape in own_shapes.get(part, ())]
                yield thing, _object(scene, thing, thing.item.frame.bounds, shapes)
        loose = [t for t in things if assigned.hint(t) is Hint.PICKUP and t not in assigned.roles]
        pickups = {thing.value: thing for thing in loose if not thing.item}
        budgets.objects.spend(sum(thing.count for thing in pickups.values()))
        for left, top, value in layer.cells() if pickups else ():
            if thing_here := pickups.get(value):
                budgets.properties.spend(len(thing_here.label.properties))
                yield thing_here, _object(scene, thing_here, (left, top, *layer.cell_size))


def _is_plain(item: Item) -> bool:
    return not (item.is_entity or item.label.properties) and names_only_terrain(item.label)


def _object(
    scene: Scene, thing: Thing, rectangle: Rectangle, shapes: Sequence[Shape] = ()
) -> LevelObject:
    _, _, width, height = scene.rectangle_in_tiles(rectangle)
    frame = thing.item.frame if thing.item else None
    is_drawn = frame and not frame.is_box and 1 < len(frame.points) <= MAX_VERTICES
    drawn = frame.points if frame and is_drawn else ()
    return LevelObject(
        thing.label.name or thing.label.kind,
        *_feet(scene, rectangle),
        width=width,
        height=height,
        kind=thing.label.kind,
        layer=thing.layer.path,
        points=[scene.to_tiles(*point) for point in drawn],
        properties=dict(thing.label.properties),
        id=thing.item.id if thing.item else "",
        references=thing.label.referred_ids,
        shapes=shapes,
    )
