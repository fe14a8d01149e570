"""Tilesets: what each tile is called, its collision shapes, and where its picture is."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from surefoot._base.errors import brief
from surefoot._formats.json_node import Node
from surefoot._formats.scene import Colour, Label, Outline, Picture, Pixel, Rectangle, Tile
from surefoot._formats.tiled.documents import Documents, refuse_onward_reference
from surefoot._formats.tiled.outlines import outline_of, placing

_FLIP_X, _FLIP_Y, _TRANSPOSED = 1 << 31, 1 << 30, 1 << 29
_ID_BITS = (1 << 28) - 1


class Tileset:
    """One sheet cut into tiles, or a collection of images."""

    def __init__(self, node: Node, path: Path, documents: Documents) -> None:
        self._node = node
        self._path = path
        self._documents = documents
        self._tiles = dict(_tile_nodes(node))
        self._size = node.number("tilewidth", 0, low=0), node.number("tileheight", 0, low=0)
        self._sheet = node.file("image", path) if node.text("image") else None
        # Without class defaults, for a tile object, whose class may differ from its tile's.
        self.own_labels = {number: self._label(tile) for number, tile in self._tiles.items()}
        self.labels = {
            number: documents.labels.with_defaults(label, "tile")
            for number, label in self.own_labels.items()
        }
        self.fits_grid = node.text("tilerendersize") == "grid"
        self._keeps_aspect = node.text("fillmode") == "preserve-aspect-fit"
        offset = node.child("tileoffset")
        self.offset = offset.number("x", 0), offset.number("y", 0)

    @property
    def anchor(self) -> Pixel:
        """Where a tile object's position lies in it, as shares of its width and height."""
        alignment = self._node.text("objectalignment").replace("unspecified", "") or "bottomleft"
        return (
            0 if "left" in alignment else 1 if "right" in alignment else 0.5,
            0 if "top" in alignment else 1 if "bottom" in alignment else 0.5,
        )

    def has(self, number: int) -> bool:
        return number in self._tiles or number < self._node.integer("tilecount", _ID_BITS)

    def size_of(self, number: int, gid: int, default: Pixel) -> Pixel:
        """The size of the tile's picture, as `gid` turns it."""
        width, height = self._natural_size(number, default)
        return (height, width) if gid & _TRANSPOSED else (width, height)

    def tile(self, number: int, gid: int, place: Rectangle) -> Tile:
        """The tile, flipped as `gid` says and stretched over `place`."""
        flip_x, flip_y, transposed = (bool(gid & bit) for bit in (_FLIP_X, _FLIP_Y, _TRANSPOSED))
        if self._keeps_aspect:
            place = _fitted(self.size_of(number, gid, place[2:]), place)
        left, top, width, height = place
        natural = self._natural_size(number, (width or 1, height or 1))

        def fit(x: float, y: float) -> Pixel:
            u, v = x / natural[0], y / natural[1]
            u, v = (v, u) if transposed else (u, v)
            return left + width * (1 - u if flip_x else u), top + height * (1 - v if flip_y else v)

        image, source = self._image(number)
        key = colour_key(self._tiles.get(number, self._node)) or colour_key(self._node)
        return Tile(
            gid & _ID_BITS,
            self.labels.get(number) or Label(),
            tuple(outline.mapped(fit) for outline in self._outlines(number)),
            Picture(image, source, place, flip_x, flip_y, transposed, colour_key=key)
            if image
            else None,
        )

    def _natural_size(self, number: int, default: Pixel) -> Pixel:
        width, height = self._size
        if tile := self._tiles.get(number):
            width = tile.number("width", 0, 0) or tile.number("imagewidth", width, 0)
            height = tile.number("height", 0, 0) or tile.number("imageheight", height, 0)
        return width or default[0], height or default[1]

    def _label(self, tile: Node) -> Label:
        # A class or property that all of a tile's collision shapes share describes the tile.
        shapes = list(map(self._shape_label, _shape_nodes(tile)))
        shared = [(shape.kind, shape.properties) for shape in shapes]
        base = None
        if shared and shared.count(shared[0]) == len(shared):
            base = Label(properties=shapes[0].properties, tags=(shapes[0].kind,))
        return self._documents.labels.own(tile, base=base)

    def _shape_label(self, shape: Node) -> Label:
        return self._documents.labels.with_defaults(self._documents.labels.own(shape), "object")

    def _outlines(self, number: int) -> Iterator[Outline]:
        for shape in _shape_nodes(self._tiles[number]) if number in self._tiles else ():
            self._documents.budgets.vertices.spend(4)
            outline = outline_of(shape, self._documents.budgets)
            # A line that ends where it began is filled here. In a map it may fence a room in.
            if len(outline.points) > 3 and outline.points[0] == outline.points[-1]:
                outline = Outline(outline.points[:-1])
            if len(outline.points) > 1:
                label = self._shape_label(shape)
                outline = outline if label == Label() else replace(outline, label=label)
                yield outline.mapped(placing(shape, (0, 0)))

    def _image(self, number: int) -> tuple[Path | None, tuple[int, int, int, int] | None]:
        tile = self._tiles.get(number)
        if tile and tile.text("image"):
            x, y, width, height = (tile.integer(key, 0) for key in ("x", "y", "width", "height"))
            source = (x, y, width, height) if width and height else None
            return tile.file("image", self._path), source
        width, height = map(int, self._size)
        margin, spacing = self._node.integer("margin", 0), self._node.integer("spacing", 0)
        usable = self._node.integer("imagewidth", 0) - margin + spacing
        columns = self._node.integer("columns", 0) or usable // max(width + spacing, 1)
        if columns <= 0 or not width or not height:
            return None, None
        row, column = divmod(number, columns)
        left, top = margin + column * (width + spacing), margin + row * (height + spacing)
        return self._sheet, (left, top, width, height)


class Tilesets:
    """The tilesets of a map or a template, found by global tile id."""

    def __init__(
        self, entries: list[Node], path: Path, documents: Documents, shared: dict[Path, Tileset]
    ) -> None:
        self.strays: set[int] = set()
        self.by_first_id: dict[int, Tileset] = {}
        self._blank = Tileset(Node({}), path, documents)
        for entry in entries:
            entry = entry.called(f"tileset {brief(entry.text('name') or entry.text('source'))}")
            if "source" in entry:
                file, node = documents.open(entry.file("source", path), "tileset")
                refuse_onward_reference(node, "source")
                tileset = shared[file] = shared.get(file) or Tileset(node, file, documents)
            else:
                tileset = Tileset(entry, path, documents)
            self.by_first_id[entry.integer("firstgid", 1, low=0)] = tileset
        self._first_ids = sorted(self.by_first_id)

    def find(self, gid: int) -> tuple[Tileset, int]:
        """The tileset that holds a tile, and the tile's number in it."""
        index = bisect_right(self._first_ids, gid & _ID_BITS) - 1
        if index >= 0:
            first = self._first_ids[index]
            tileset, number = self.by_first_id[first], (gid & _ID_BITS) - first
            if tileset.has(number):
                return tileset, number
        self.strays.add(gid & _ID_BITS)
        return self._blank, 0

    def in_cell(self, gid: int, cell_size: Pixel) -> Tile:
        """A tile as a layer holds it. A large one grows up and to the right from its cell."""
        tileset, number = self.find(gid)
        width, height = cell_size if tileset.fits_grid else tileset.size_of(number, gid, cell_size)
        left, top = tileset.offset
        return tileset.tile(number, gid, (left, top + cell_size[1] - height, width, height))


def is_empty(gid: int) -> bool:
    return not gid & _ID_BITS


def colour_key(node: Node) -> Colour | None:
    """The colour that an image treats as transparent. XML writes it with no #."""
    found = re.fullmatch(r"#?(?:[0-9a-fA-F]{2})?([0-9a-fA-F]{6})", node.text("transparentcolor"))
    if not found:
        return None
    red, green, blue = bytes.fromhex(found[1])
    return red, green, blue


def _fitted(size: Pixel, frame: Rectangle) -> Rectangle:
    """The largest rectangle with the proportions of `size` in the middle of `frame`."""
    left, top, across, down = frame
    scale = min(across / size[0], down / size[1])
    width, height = size[0] * scale, size[1] * scale
    return left + (across - width) / 2, top + (down - height) / 2, width, height


def _shape_nodes(tile: Node) -> Iterator[Node]:
    return tile.child("objectgroup").children("objects")


def _tile_nodes(tileset: Node) -> Iterator[tuple[int, Node]]:
    if isinstance(tileset.content.get("tiles"), dict) or "tileproperties" in tileset:
        # Before Tiled 1.2, JSON kept tiles and their properties in two tables, by id.
        tiles, properties = Node({}, tileset.where), tileset.child("tileproperties")
        if tileset.content.get("tiles"):
            tiles = tileset.child("tiles")
        for key in tiles.content | properties.content:
            content = {**tiles.child(key).content, "properties": properties.child(key).content}
            yield Node({"id": key}, tileset.where).integer("id"), replace(tiles, content=content)
    else:
        for tile in tileset.children("tiles"):
            yield tile.integer("id"), tile
