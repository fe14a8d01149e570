"""How large an infinite map is."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

from surefoot._formats.scene import Item, Layer, Pixel, Scene
from surefoot._world.limits import check_size


def fitted_around(scene: Scene, corners: Iterable[Pixel]) -> Scene:
    """The scene, with the origin and size of the fewest whole cells that hold these pixels."""
    across, down = scene.tile_size
    xs, ys = zip(*[(x / across, y / down) for x, y in corners] or [(0, 0)], strict=True)
    left, top = math.floor(min(xs)), math.floor(min(ys))
    size = max(math.ceil(max(xs)) - left, 1), max(math.ceil(max(ys)) - top, 1)
    check_size(*size)
    return replace(scene, size=size, origin=(left * across, top * down))


def cell_corners(layer: Layer, offset: Pixel = (0, 0)) -> Iterator[Pixel]:
    """Two corners of the box around each chunk's filled cells."""
    across, down = layer.cell_size
    for chunk in layer.chunks:
        rows = ((y, bytes(map(layer.tiles.__contains__, cells))) for y, cells in chunk.rows())
        spans = [(y, row.index(1), row.rindex(1)) for y, row in rows if 1 in row]
        if spans:
            ys, firsts, lasts = zip(*spans, strict=True)
            for column, row in ((min(firsts), ys[0]), (max(lasts) + 1, ys[-1] + 1)):
                yield offset[0] + (chunk.column + column) * across, offset[1] + row * down


def item_corners(item: Item) -> tuple[Pixel, Pixel]:
    left, top, width, height = item.frame.bounds
    return (left, top), (left + width, top + height)
