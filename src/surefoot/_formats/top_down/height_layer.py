"""Read the columns from one layer that holds every height."""

from dataclasses import replace

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats.request import Selectors, how_to_give
from surefoot._formats.roles.words import words_of
from surefoot._formats.scene import Layer, Scene, Tile
from surefoot._formats.top_down.ground import Heights
from surefoot._formats.top_down.labels import is_hole, length_in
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


def chosen_layer(layers: list[Layer], solids: Selectors) -> Layer:
    """The one that is given as solid, or else the one that is named for heights."""
    given = [layer for layer in layers if any(is_called(layer, name) for name in solids)]
    found = list(filter(is_named_for_heights, given or layers)) or given or layers
    if len(found) != 1:
        raise InvalidValueError(
            f"a height map is made of one of the layers "
            f"{', '.join(brief(each.path) for each in layers[:20])}. "
            f"Say which, such as: {how_to_give({'solid': layers[0].path})}"
        )
    return found[0]


def on_grid_of(scene: Scene, layer: Layer) -> Scene:
    """The scene with one tile for each of the layer's cells."""
    if layer.kind != "intgrid":
        return replace(
            scene, origin=(scene.origin[0] + layer.offset[0], scene.origin[1] + layer.offset[1])
        )
    (chunk,) = layer.chunks
    size = chunk.width, len(chunk.cells) // (chunk.width or 1)
    check_size(*size)
    return replace(scene, size=size, tile_size=layer.cell_size, origin=layer.offset)


def heights_in(scene: Scene, layer: Layer) -> Heights:
    """An IntGrid's 0 is a height like any other. Where there is no tile, there is a hole."""
    tops = {value: _height(layer, tile) for value, tile in layer.tiles.items()}
    columns, rows = scene.size
    heights: Heights = [[0.0 if layer.kind == "intgrid" else None] * columns for _ in range(rows)]
    for left, top, value in layer.cells():
        x, z = map(round, scene.to_cells(left, top))
        if 0 <= x < columns and 0 <= z < rows:
            heights[z][x] = tops[value]
    return heights


def _has_heights(layer: Layer) -> bool:
    labels = [tile.label for tile in layer.tiles.values()]
    others = [label for label in labels if label.get("height") is None]
    return len(others) < len(labels) and all(map(is_hole, others))


def _height(layer: Layer, tile: Tile) -> float | None:
    if is_hole(tile.label) or words_of(tile.label.name) in _BLANKS:
        return None
    try:
        height = length_in(tile.label, "height")
    except InvalidValueError as error:
        raise InvalidValueError(f"layer {brief(layer.path)}, tile {tile.number}: {error}") from None
    return tile.number if height is None and layer.kind == "intgrid" else height
