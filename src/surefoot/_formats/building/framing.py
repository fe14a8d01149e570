"""Settle a scene's size and tile size by its roles, and say what does not fit them."""

import math
from collections.abc import Iterator
from dataclasses import replace

from surefoot._base.errors import InvalidValueError
from surefoot._formats.extent import cell_corners, fitted_around, item_corners
from surefoot._formats.roles.assignment import Assignment
from surefoot._formats.roles.things import by_layer
from surefoot._formats.roles.words import Hint
from surefoot._formats.scene import Item, Pixel, RoomArea, Scene
from surefoot._formats.wording import Doubts
from surefoot._world.limits import check_size

_UNBOUNDED = {"hazard", "zone"}
_SOLID = (Hint.COLLISION, Hint.GROUND, Hint.MATERIAL)

_OUTSIDE = "these lie beyond the walls at the level's sides"
_PARALLAX = "these layers have parallax, which was ignored, though what is on them has a role"
_SPILLS = "these reach into another room than their own, and act there too"


def framed(scene: Scene, assigned: Assignment) -> Scene:
    if scene.pixel_size:
        return _on_grid_of_solids(scene, scene.pixel_size, assigned)
    return _grown(scene, assigned) if scene.is_infinite else scene


def _grown(scene: Scene, assigned: Assignment) -> Scene:
    """An infinite map, grown to hold its objects and its shifted layers.

    Hazards, zones and backdrops do not count, as they are often drawn far wider than the level.
    """
    corners = [scene.origin, scene.to_pixels(scene.size[0], 0)]
    for layer in by_layer(assigned.roles):
        corners += cell_corners(layer, layer.offset) if any(layer.offset) else ()
    for thing in assigned.things:
        roles = assigned.roles.get(thing, {}).keys()
        counts = roles - _UNBOUNDED if roles else assigned.hint(thing) is not Hint.PASSABLE
        corners += item_corners(thing.item) if thing.item and counts else ()
    if assigned.start:  # It needs room to stand between the side walls.
        left, top, width, _ = next(assigned.start.rectangles())
        corners += [(left + (width + side * scene.tile_size[0]) / 2, top) for side in (-1, 1)]
    try:
        return fitted_around(scene, corners)
    except InvalidValueError:
        return replace(
            scene, notes=(*scene.notes, "some objects are too far off to be in the level")
        )


def _on_grid_of_solids(scene: Scene, pixels: Pixel, assigned: Assignment) -> Scene:
    """Where each layer has a grid of its own, one tile is a cell of the grid with the solids.

    Of several, it is the project's default grid if that has any terrain, and else the largest.
    """
    terrain = assigned.having("solid") or assigned.having("one_way")
    grids = {thing.layer.cell_size for thing in terrain if not thing.item}
    named = {
        t.layer.cell_size for t in assigned.things if not t.item and assigned.hint(t) in _SOLID
    }
    tile = scene.tile_size if scene.tile_size in grids | named or not grids else max(grids)
    columns, rows = (math.ceil(pixels[axis] / tile[axis]) for axis in (0, 1))
    check_size(columns, rows)
    grids |= {layer.cell_size for layer in scene.layers if layer.kind == "intgrid"}
    notes = scene.notes
    if others := ", ".join(f"{side:g}" for side, _ in sorted(grids - {tile})):
        notes += (f"one tile is {tile[0]:g} pixels, though some layers have a grid of {others}",)
    return replace(scene, size=(columns, rows), tile_size=tile, notes=notes)


def framing_notes(scene: Scene, assigned: Assignment) -> Iterator[str]:
    across, down = scene.tile_size
    if across != down:
        yield f"tiles of {across:g} x {down:g} pixels count as square, so the level is stretched"
    doubts, rooms = Doubts(), {room.name: room for room in scene.rooms}
    for thing, roles in assigned.roles.items():
        if roles and thing.count and thing.layer.has_parallax:
            doubts.add(_PARALLAX, thing.layer.path, thing.count)
        if roles and thing.item and (room := rooms.get(thing.item.room)):
            doubts.add(_SPILLS if _spills(scene, thing.item, room) else "", thing.called)
        if thing.item and roles.keys() - _UNBOUNDED:
            x, _, width, _ = scene.rectangle_in_tiles(thing.item.frame.bounds)
            if x > scene.size[0] or x + width < 0:
                doubts.add(_OUTSIDE, thing.called)
    yield from doubts.notes()


def _spills(scene: Scene, item: Item, own: RoomArea) -> bool:
    """Whether an object reaches into another room."""
    left, top, width, height = item.frame.bounds
    if not own.distance_to(left, top) and not own.distance_to(left + width, top + height):
        return False
    others = (room.area for room in scene.rooms if room is not own)
    return any(
        x < left + width and left < x + w and y < top + height and top < y + h
        for x, y, w, h in others
    )
