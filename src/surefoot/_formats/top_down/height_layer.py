"""Read the columns from one layer that holds every height."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.request import Selectors, how_to_give
from surefoot._formats.roles.words import words_of
from surefoot._formats.scene import Layer, Scene, Tile
from surefoot._formats.top_down.ground import Heights
from surefoot._formats.top_down.labels import is_hole, length_in
from surefoot._formats.wording import some
from surefoot._world.limits import check_size

_NAMES = frozenset({"height", "heightmap", "elevation"})
# In a layer of heights, these too mean that there is no column.
_BLANKS = (("empty",), ("none",), ("nothing",), ("gap",))


def height_layers(scene: Scene) -> list[Layer]:
    """The IntGrids, and the tile layers whose every tile has a height or is a hole."""
    return [layer for layer in scene.layers if layer.kind == "intgrid" or _has_heights(layer)]


def is_named_for_heights(layer: Layer) -> bool:
    return not _NAMES.isdisjoint(words_of(layer.path))


def is_called(layer: Layer, name: str) -> bool:
    return name.casefold() in (layer.path.casefold(), layer.label.name.casefold())


def chosen_layers(scene: Scene, layers: list[Layer], solids: Selectors) -> list[Layer]:
    """The one that is given as solid, or else the one that is named for heights.

    In a world it may be several of one name, as when only some rooms hide theirs.
    """
    given = [layer for layer in layers if any(is_called(layer, name) for name in solids)]
    found = list(filter(is_named_for_heights, given or layers)) or given or layers
    if len({layer.path for layer in found} if scene.rooms else found) != 1:
        raise InvalidValueError(
            f"a height map is made of one of the layers "
            f"{', '.join(brief(each.path) for each in layers[:20])}. "
            f"Say which, such as: {how_to_give({'solid': layers[0].path})}"
        )
    if len({layer.cell_size for layer in found}) > 1:
        raise InvalidValueError(
            f"the rooms' layers {brief(found[0].path)} have grids of different sizes, and a height "
            "map has one grid. Give every room the same tile size."
        )
    return found


def on_grid_of(scene: Scene, layer: Layer) -> Scene:
    """The scene with one tile for each of the layer's cells."""
    if layer.kind != "intgrid":
        return replace(
            scene, origin=(scene.origin[0] + layer.offset[0], scene.origin[1] + layer.offset[1])
        )
    if scene.rooms and scene.pixel_size:
        (width, height), (across, down) = scene.pixel_size, layer.cell_size
        size = math.ceil(width / across), math.ceil(height / down)
    else:
        (chunk,) = layer.chunks
        size = chunk.width, len(chunk.cells) // (chunk.width or 1)
    check_size(*size)
    return replace(scene, size=size, tile_size=layer.cell_size, origin=layer.offset)


def heights_in(scene: Scene, layers: list[Layer]) -> Heights:
    """An IntGrid's 0 is a height like any other. Where there is no tile, there is a hole."""
    columns, rows = scene.size
    heights: Heights = [[None] * columns for _ in range(rows)]
    for layer in layers:
        tops = {value: _height(layer, tile) for value, tile in layer.tiles.items()}
        blank = 0.0 if layer.kind == "intgrid" else None
        left, top = map(round, scene.to_cells(*layer.offset))
        for chunk in layer.chunks:
            for row, values in chunk.rows():
                for x, value in enumerate(values, left + chunk.column):
                    if 0 <= x < columns and 0 <= top + row < rows:
                        heights[top + row][x] = tops.get(value, blank)
    return heights


def missing_heights(scene: Scene) -> str:
    """What a layer that is named for heights lacks, if there is one."""
    for layer in filter(is_named_for_heights, scene.layers):
        if tiles := some(dict.fromkeys(str(tile.number) for tile in _without_height(layer))):
            return (
                f"in layer {brief(layer.path)}, the tiles with these global ids have no property "
                f"called height: {tiles}. Give them one in their tileset, or the class hole."
            )
    return ""


def misnamed_values(layers: list[Layer]) -> Iterator[str]:
    """A note if an IntGrid value's name, such as Level_0, is not the height that it gives."""
    names = dict.fromkeys(
        f"{tile.label.name[:40]} is {tile.number}"
        for layer in layers
        for value, tile in layer.tiles.items()
        if layer.counts[value] and (found := re.search(r"\d{1,6}$", tile.label.name[-40:]))
        if int(found[0]) != tile.number
    )
    if names:
        yield f"a height is the IntGrid's value, and not the number in its name: {some(names)}"


def _without_height(layer: Layer) -> list[Tile]:
    tiles = layer.tiles.values()
    return [tile for tile in tiles if tile.label.get("height") is None and not is_hole(tile.label)]


def _has_heights(layer: Layer) -> bool:
    has_any = any(tile.label.get("height") is not None for tile in layer.tiles.values())
    return has_any and not _without_height(layer)


def _height(layer: Layer, tile: Tile) -> float | None:
    if is_hole(tile.label) or words_of(tile.label.name) in _BLANKS:
        return None
    try:
        height = length_in(tile.label, "height")
    except InvalidValueError as error:
        raise InvalidValueError(f"layer {brief(layer.path)}, tile {tile.number}: {error}") from None
    return tile.number if height is None and layer.kind == "intgrid" else height
