"""A Tiled map and its layers, as a scene."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path

from surefoot._base.errors import InvalidValueError, brief
from surefoot._formats import limits
from surefoot._formats.extent import cell_corners, fitted_around, item_corners
from surefoot._formats.json_node import Node
from surefoot._formats.other_formats import other_format
from surefoot._formats.scene import Chunk, Item, Label, Layer, Outline, Picture, Scene, Tile
from surefoot._formats.tiled.cells import decode_cells
from surefoot._formats.tiled.documents import Documents
from surefoot._formats.tiled.objects import ObjectReader
from surefoot._formats.tiled.tilesets import colour_key, is_empty
from surefoot._world.limits import check_size


def read_map(root: Node, path: Path) -> Scene:
    kind, orientation = root.text("type", "map"), root.text("orientation", "orthogonal")
    if kind in ("tileset", "template"):
        raise InvalidValueError(f"this is a Tiled {kind}, not a map. Open the map that uses it.")
    if kind != "map":
        raise other_format(f"not a Tiled map: it holds a {brief(kind)}")
    if orientation != "orthogonal":
        raise InvalidValueError(
            f"the map's orientation is {brief(orientation)}. Surefoot reads only orthogonal maps, "
            "not isometric, staggered or hexagonal ones."
        )
    return _MapReader(root.called("the map"), path).scene()


class _MapReader:
    def __init__(self, root: Node, path: Path) -> None:
        self._root = root
        self._path = path
        self._is_infinite = root.flag("infinite")
        smallest = 0 if self._is_infinite else 1
        self._size = root.integer("width", low=smallest), root.integer("height", low=smallest)
        if not self._is_infinite:
            check_size(*self._size)
        self._cell_size = root.integer("tilewidth", low=1), root.integer("tileheight", low=1)
        self._documents = Documents(path)
        self._budgets = self._documents.budgets
        self._objects = ObjectReader(root, path, self._documents, self._cell_size)
        self._tiles: dict[int, Tile] = {}

    def scene(self) -> Scene:
        self._count(self._root, depth=0)
        layers = tuple(self._layers(self._root, Layer(Label(), "group"), ()))
        tilesets, project = self._objects.tilesets, self._documents.project
        labels = self._documents.labels
        own = labels.with_defaults(labels.own(self._root, typed=False), "map")
        notes = list(project.notes)
        if strays := ", ".join(map(str, sorted(tilesets.strays)[:5])):
            notes.append(f"some tile ids are in no tileset: {strays}")
        scene = Scene(
            self._size,
            self._cell_size,
            layers,
            is_infinite=self._is_infinite,
            properties=own.properties,
            defined=tuple(
                label
                for tileset in dict.fromkeys(tilesets.by_first_id.values())
                for label in tileset.labels.values()
            ),
            files=self._documents.paths,
            notes=tuple(notes),
            asides=tuple(
                f"class defaults were read from {path}"
                for path in project.files[-1:]
                if project.classes
            ),
        )
        if not self._is_infinite:
            return scene
        corners = [corner for layer in layers for corner in cell_corners(layer)]
        return fitted_around(scene, corners or chain(*map(item_corners, scene.items())))

    def _count(self, parent: Node, depth: int) -> None:
        """Hold what the layers declare against the limits, before any of it is decoded."""
        if depth > limits.MAX_NESTING:
            limits.refuse("levels of nesting", limits.MAX_NESTING)
        self._budgets.layers.spend(len(parent.items("layers")))
        for node in _layer_nodes(parent):
            self._budgets.objects.spend(len(node.items("objects")))
            if node.text("type") == "tilelayer":
                for _, width, height in self._holders(node):
                    self._budgets.cells.spend(width * height)
            self._count(node, depth + 1)

    def _layers(self, parent: Node, group: Layer, groups: tuple[Label, ...]) -> Iterator[Layer]:
        for node in _layer_nodes(parent):
            x, y = group.offset
            labels = self._documents.labels
            layer = Layer(
                labels.with_defaults(labels.own(node, typed=False), "layer"),
                "group",
                groups,
                group.opacity * node.number("opacity", 1) * node.flag("visible", True),
                (x + node.number("offsetx", 0), y + node.number("offsety", 0)),
                self._cell_size,
                has_parallax=group.has_parallax
                or any(node.number(key, 1) != 1 for key in ("parallaxx", "parallaxy")),
            )
            match node.text("type", None):
                case "group":
                    yield from self._layers(node, layer, (*groups, layer.label))
                case "tilelayer":
                    yield self._tile_layer(node, layer)
                case "objectgroup":
                    items = (self._objects.read(o, layer.offset) for o in node.children("objects"))
                    is_sorted = node.text("draworder") != "index"
                    yield replace(layer, kind="objects", items=tuple(items), sorts_items=is_sorted)
                case "imagelayer":
                    yield replace(layer, kind="art", items=tuple(self._backdrop(node, layer)))
                case other:
                    raise node.error(f"unknown type of layer {brief(other)}")

    def _holders(self, node: Node) -> Iterator[tuple[Node, int, int]]:
        """The layer's chunks, or else the layer itself, each with its width and height."""
        data = node.content.get("data")
        is_blank = not (data.strip() if isinstance(data, str) else data)
        is_chunked = "chunks" in node or (self._is_infinite and is_blank)
        for holder in node.children("chunks") if is_chunked else [node]:
            width, height = self._size
            yield holder, holder.integer("width", width, 0), holder.integer("height", height, 0)

    def _tile_layer(self, node: Node, layer: Layer) -> Layer:
        chunks = tuple(
            Chunk(
                holder.integer("x", 0),
                holder.integer("y", 0),
                width,
                decode_cells(node, holder, width * height),
            )
            for holder, width, height in self._holders(node)
        )
        gids: set[int] = set()
        for chunk in chunks:
            gids.update(chunk.cells)
        self._budgets.tile_kinds.spend(len(gids))
        for gid in gids.difference(self._tiles):
            if not is_empty(gid):
                self._tiles[gid] = self._objects.tilesets.in_cell(gid, self._cell_size)
        tiles = {gid: self._tiles[gid] for gid in sorted(gids) if gid in self._tiles}
        self._budgets.properties.spend(sum(len(tile.label.properties) for tile in tiles.values()))
        return replace(layer, kind="tiles", chunks=chunks, tiles=tiles)

    def _backdrop(self, node: Node, layer: Layer) -> Iterator[Item]:
        place = (*layer.offset, node.number("imagewidth", 0), node.number("imageheight", 0))
        if node.text("image") and place[2] and place[3]:
            picture = Picture(
                node.file("image", self._path), None, place, colour_key=colour_key(node)
            )
            yield Item(layer.label, Outline.around(place), picture=picture)


def _layer_nodes(parent: Node) -> Iterator[Node]:
    return (node.called(f"layer {brief(node.text('name'))}") for node in parent.children("layers"))
