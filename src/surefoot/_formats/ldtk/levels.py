"""One LDtk level and its layers, as a scene."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from surefoot._base.errors import brief
from surefoot._formats.json_node import Node, check_nesting
from surefoot._formats.limits import Budgets
from surefoot._formats.scene import (
    Chunk,
    Item,
    Label,
    Layer,
    Outline,
    Picture,
    Pixel,
    Rectangle,
    Scene,
    Tile,
)


class LdtkLevelReader:
    def __init__(self, project: Node, path: Path) -> None:
        self._path = path
        self._budgets = Budgets()
        self._default_grid = project.integer("defaultGridSize", 16, low=1)
        definitions = project.child("defs")
        self._layers, self._tilesets, self._entities = (
            {each.integer("uid", 0): each for each in definitions.children(key)}
            for key in ("layers", "tilesets", "entities")
        )

    def scene(self, level: Node) -> Scene:
        if "layerInstances" not in level:
            raise level.error("it has no layers: layerInstances is missing")
        self._budgets.layers.spend(len(level.items("layerInstances")))
        nodes = [
            node.called(f"{level.where or 'the level'}, layer {brief(node.text('__identifier'))}")
            for node in level.children("layerInstances")
        ]
        # The tile size is provisional, until it is known which layer holds the solids.
        grids = Counter(node.integer("__gridSize", low=1) for node in nodes)
        grid = max(
            grids, key=lambda g: (g == self._default_grid, grids[g]), default=self._default_grid
        )
        width, height = (level.integer(key, low=1) for key in ("pxWid", "pxHei"))
        return Scene(
            (math.ceil(width / grid), math.ceil(height / grid)),
            (grid, grid),
            tuple(layer for node in reversed(nodes) for layer in self._read_layer(node)),
            name=level.text("identifier"),
            pixel_size=(width, height),
            properties=_properties(level.children("fieldInstances")),
            defined=tuple(
                Label(each.text("identifier"), each.text("identifier"), tags=_tags(each, "tags"))
                for each in self._entities.values()
            ),
        )

    def _read_layer(self, node: Node) -> Iterator[Layer]:
        grid = node.integer("__gridSize", low=1)
        definition = self._layers.get(node.integer("layerDefUid", 0), Node({}))
        layer = Layer(
            Label(node.text("__identifier")),
            "art",
            opacity=node.number("__opacity", 1) * node.flag("visible", True),
            offset=(node.number("__pxTotalOffsetX", 0), node.number("__pxTotalOffsetY", 0)),
            cell_size=(grid, grid),
            has_parallax=any(definition.number(f"parallaxFactor{axis}", 0) for axis in "XY"),
        )
        kind = node.text("__type", None)
        if kind == "Entities":
            self._budgets.objects.spend(len(node.items("entityInstances")))
            items = (self._entity(each, layer) for each in node.children("entityInstances"))
            yield replace(layer, kind="objects", items=tuple(items))
            return
        drawn = self._tile_layer(node, layer)
        if kind == "IntGrid":
            yield self._int_grid(node, layer, definition)
        yield drawn if kind == "IntGrid" else replace(drawn, kind="tiles")

    def _int_grid(self, node: Node, layer: Layer, definition: Node) -> Layer:
        width, height = node.integer("__cWid", low=0), node.integer("__cHei", low=0)
        self._budgets.cells.spend(width * height)
        cells = node.cells("intGridCsv", width * height)
        groups = {
            group.integer("uid"): (group.text("identifier"),)
            for group in definition.children("intGridValuesGroups")
        }
        labels = dict.fromkeys(sorted(set(cells) - {0}), Label())
        self._budgets.tile_kinds.spend(
            len(labels) + len(groups) + len(definition.items("intGridValues"))
        )
        for index, value in enumerate(definition.children("intGridValues"), 1):
            tags = groups.get(value.integer("groupUid", 0), ())
            labels[value.integer("value", index, 1)] = Label(value.text("identifier"), tags=tags)
        tiles = {number: Tile(number, labels[number]) for number in sorted(labels)}
        return replace(layer, kind="intgrid", chunks=(Chunk(0, 0, width, cells),), tiles=tiles)

    def _tile_layer(self, node: Node, layer: Layer) -> Layer:
        """Tiles may stack and lie off the grid, so each is a chunk of one cell."""
        tileset = self._tilesets.get(node.integer("__tilesetDefUid", -1), Node({}))
        tags: dict[int, list[str]] = {}
        for tag in tileset.children("enumTags"):
            self._budgets.properties.spend(1 + len(tag.items("tileIds")))
            for number in tag.cells("tileIds", len(tag.items("tileIds"))):
                tags.setdefault(number, []).append(tag.text("enumValueId"))
        image = node.file("__tilesetRelPath", self._path) if "__tilesetRelPath" in node else None
        grid = node.integer("__gridSize")
        side = tileset.integer("tileGridSize", grid)
        keys: dict[tuple[float, ...], int] = {}
        chunks, tiles = [], {}
        for each in (*node.children("autoLayerTiles"), *node.children("gridTiles")):
            (column, dx), (row, dy) = (divmod(int(place), grid) for place in each.pair("px"))
            (left, top), flips, number = (
                each.pair("src"),
                each.integer("f", 0),
                each.integer("t", 0),
            )
            key = keys.setdefault((left, top, flips, number, dx, dy), len(keys))
            if key not in tiles:
                self._budgets.tile_kinds.spend(1 + len(tags.get(number, ())))
                source, place = (int(left), int(top), side, side), (dx, dy, side, side)
                flip_x, flip_y = bool(flips & 1), bool(flips & 2)
                picture = Picture(image, source, place, flip_x, flip_y) if image else None
                tiles[key] = Tile(label=Label(tags=tuple(tags.get(number, ()))), picture=picture)
            chunks.append(Chunk(column, row, 1, (key,)))
        return replace(layer, chunks=tuple(chunks), tiles=tiles)

    def _entity(self, node: Node, layer: Layer) -> Item:
        name = node.text("__identifier")
        node = node.called(f"{node.where}, entity {brief(name)}")
        definition = self._entities.get(node.integer("defUid", -1), Node({}))
        width = node.number("width", definition.number("width", 0), low=0)
        height = node.number("height", definition.number("height", 0), low=0)
        (x, y), pivot = node.pair("px"), node.pair("__pivot", (0, 0))
        position = layer.offset[0] + x, layer.offset[1] + y
        place = position[0] - pivot[0] * width, position[1] - pivot[1] * height, width, height
        # A pivot on the right or bottom edge belongs to the cell before that edge.
        grid = layer.cell_size[0]
        cell = (x - (pivot[0] == 1)) // grid, (y - (pivot[1] == 1)) // grid
        fields = list(node.children("fieldInstances"))
        properties = _properties(fields)
        tags = _tags(node, "__tags") or _tags(definition, "tags")
        self._budgets.properties.spend(len(properties) + len(tags))
        return Item(
            Label(name, name, properties, tags, tuple(_references(fields))),
            Outline.around(place),
            picture=self._entity_picture(node.child("__tile"), place),
            id=node.text("iid"),
            position=position,
            waypoints=tuple(_waypoints(fields, cell, grid)),
            is_entity=True,
        )

    def _entity_picture(self, tile: Node, place: Rectangle) -> Picture | None:
        tileset = self._tilesets.get(tile.integer("tilesetUid", -1), Node({}))
        if "relPath" not in tileset or "w" not in tile:
            return None
        x, y, width, height = (tile.integer(key) for key in "xywh")
        image = tileset.file("relPath", self._path)
        return Picture(image, (x, y, width, height), place)


def _properties(fields: Iterable[Node]) -> dict[str, object]:
    properties = {each.text("__identifier"): each.content.get("__value") for each in fields}
    check_nesting(properties)
    return properties


def _values(field: Node) -> list[Node]:
    """The objects that a field holds, whether it is an array or not."""
    value = field.content.get("__value")
    held = value if isinstance(value, list) else [value]
    return [Node(each, field.where) for each in held if isinstance(each, dict)]


def _references(fields: list[Node]) -> Iterator[tuple[str, str]]:
    for field in fields:
        name, held = field.text("__identifier"), _values(field)
        yield from ((name, each.text("entityIid")) for each in held if "entityIid" in each)
        if not held and re.search(r"\b(EntityRef|Point)\b", field.text("__type")):
            yield name, ""


def _waypoints(fields: list[Node], cell: Pixel, grid: float) -> Iterator[tuple[str, Pixel]]:
    """A Point is a cell of the layer's grid, so it is measured from the entity's own `cell`."""
    for field in fields:
        for point in (each for each in _values(field) if "cx" in each):
            across, down = point.number("cx") - cell[0], point.number("cy") - cell[1]
            yield field.text("__identifier"), (across * grid, down * grid)


def _tags(node: Node, key: str) -> tuple[str, ...]:
    return tuple(tag for tag in node.items(key) if isinstance(tag, str))
