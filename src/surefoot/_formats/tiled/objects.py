"""Tiled's objects: shapes, tile objects, and the templates that they inherit from."""

from dataclasses import replace
from pathlib import Path

from surefoot._base.errors import brief
from surefoot._formats.json_node import Node
from surefoot._formats.scene import Item, Label, Outline, Pixel
from surefoot._formats.tiled.documents import Documents, refuse_onward_reference
from surefoot._formats.tiled.outlines import outline_of, placing
from surefoot._formats.tiled.tilesets import Tileset, Tilesets

_FORMS = {"polygon", "polyline", "ellipse", "capsule", "point"}


class ObjectReader:
    def __init__(self, root: Node, path: Path, documents: Documents, cell_size: Pixel) -> None:
        self._path = path
        self._documents = documents
        self._cell_size = cell_size
        self._shared: dict[Path, Tileset] = {}
        self._templates: dict[str, tuple[Node, Tilesets]] = {}
        self.tilesets = Tilesets(list(root.children("tilesets")), path, documents, self._shared)

    def read(self, own: Node, offset: Pixel) -> Item:
        own = own.called(f"{own.where}, object {brief(own.content.get('id', ''))}")
        template, tilesets = self._template(own) if "template" in own else (Node({}), self.tilesets)
        inherited = template.content
        if own.content.keys() & _FORMS:
            inherited = {key: value for key, value in inherited.items() if key not in _FORMS}
        node = Node(inherited | own.content, own.where)
        place = placing(node, offset)
        gid = node.integer("gid", 0, low=0)
        identity, position = str(own.content.get("id", "")), place(0, 0)
        if not gid:
            frame = outline_of(node, self._documents.budgets).mapped(place)
            is_drawn = "polygon" in node or "polyline" in node
            label = self._label(own, template, None)
            return Item(label, frame, is_drawn=is_drawn, id=identity, position=position)

        tileset, number = (self.tilesets if "gid" in own else tilesets).find(gid)
        natural = tileset.size_of(number, gid, self._cell_size)
        width, height = (
            node.number("width", 0) or natural[0],
            node.number("height", 0) or natural[1],
        )
        left = (tileset.offset[0] / natural[0] - tileset.anchor[0]) * width
        top = (tileset.offset[1] / natural[1] - tileset.anchor[1]) * height
        tile = tileset.tile(number, gid, (left, top, width, height))
        x, y = place(left + width / 2, top + height / 2)
        across, down = tile.picture.place[2:] if tile.picture else (width, height)
        picture = tile.picture and replace(
            tile.picture,
            place=(x - across / 2, y - down / 2, across, down),
            rotation=node.number("rotation", 0),
        )
        return Item(
            self._label(own, template, tileset.own_labels.get(number)),
            Outline.around((left, top, width, height)).mapped(place),
            tuple(outline.mapped(place) for outline in tile.outlines),
            picture if node.flag("visible", True) else None,
            is_tile=True,
            id=identity,
            position=position,
        )

    def _label(self, own: Node, template: Node, of_tile: Label | None) -> Label:
        labels = self._documents.labels
        base = labels.own(template, base=of_tile) if template.content else of_tile
        uses = ("object", "tile") if of_tile else ("object",)
        return labels.with_defaults(labels.own(own, base=base), *uses)

    def _template(self, own: Node) -> tuple[Node, Tilesets]:
        name = own.text("template")
        if name not in self._templates:
            path, document = self._documents.open(own.file("template", self._path), "template")
            if "object" not in document:
                raise document.error("it holds no object")
            refuse_onward_reference(document.child("object"), "template")
            entries = [document.child("tileset")] if "tileset" in document else []
            tilesets = Tilesets(entries, path, self._documents, self._shared)
            self._templates[name] = document.child("object"), tilesets
        return self._templates[name]
