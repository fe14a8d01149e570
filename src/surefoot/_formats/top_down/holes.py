"""Take away the columns under the tiles, IntGrid values and objects that are called holes."""

from collections.abc import Iterator
from dataclasses import replace

from surefoot._formats.roles.things import Thing
from surefoot._formats.scene import Layer, Rectangle, Scene
from surefoot._formats.top_down.footprints import rectangles_of
from surefoot._formats.top_down.ground import Ground
from surefoot._formats.top_down.labels import is_hole
from surefoot._formats.wording import Doubts

_CUT = "these are called holes, so each column whose middle they cover was taken away"
_MISSED = "these are called holes, but cover the middle of no column, so they take none away"


def without_holes(scene: Scene, ground: Ground, holes: list[Thing], doubts: Doubts) -> Ground:
    """`holes` are objects, and cells that have the name only from their layer."""
    cut: set[tuple[int, int]] = set()
    values = {(thing.layer, thing.value) for thing in holes}
    for layer in (each for each in scene.layers if each.kind != "art"):
        own = {v for v, tile in layer.tiles.items() if (layer, v) in values or is_hole(tile.label)}
        size = (layer.cell_size[0] / scene.tile_size[0], layer.cell_size[1] / scene.tile_size[1])
        for left, top, value in layer.cells() if own else ():
            area = (*scene.to_cells(left, top), *size)
            for column in _columns(ground, layer, area) if value in own else ():
                cut.add(column)
                doubts.add("" if layer in ground.layers else _CUT, layer.path)
    for thing in holes:
        if thing.item:
            frame = thing.item.frame.mapped(scene.to_cells)
            areas = rectangles_of(replace(frame, closed=True), covering=True, budget=ground.lookups)
            found = {column for area in areas for column in _columns(ground, thing.layer, area)}
            doubts.add(_CUT if found else _MISSED, thing.called)
            cut |= found
    for x, z in cut:
        ground.heights[z][x] = None
    return replace(ground)  # A copy, to drop what was cached from the old heights.


def _columns(ground: Ground, layer: Layer, area: Rectangle) -> Iterator[tuple[int, int]]:
    """The x and z of those that the editor shows in this area of a layer."""
    for x, row in ground.middles_in(area):
        y = ground.shown_at(x, row) if layer.storey is None else layer.storey
        z = row + (ground.shift(y or 0) if layer.storey is None else layer.storey)
        if y is not None and (found := ground.top_at(x, z)) is not None and found <= y:
            yield int(x), int(z)
