"""Tiled's files, which refer to each other in either syntax, and the labels in them."""

import os
from pathlib import Path
from typing import Any

from surefoot._base.errors import FileError, InvalidValueError
from surefoot._formats.files import naming, read_text
from surefoot._formats.json_node import Node, check_nesting, parse_json
from surefoot._formats.limits import Budgets
from surefoot._formats.scene import Label
from surefoot._formats.tiled.xml_to_json import parse_xml


class Documents:
    """Reads each file that a map refers to, once."""

    def __init__(self, map_path: Path) -> None:
        self.budgets = Budgets()
        self._map_path = map_path
        self._read: dict[str, tuple[Path, Node]] = {}

    @property
    def paths(self) -> tuple[Path, ...]:
        return tuple(path for path, _ in self._read.values())

    def open(self, path: Path, kind: str) -> tuple[Path, Node]:
        """The tileset or template at `path`, and the one spelling of that path that is kept."""
        try:
            key = os.path.realpath(path)
        except ValueError:
            key = str(path)
        if key == os.path.realpath(self._map_path):
            raise InvalidValueError(f"the map names itself as a {kind}: a reference cycle")
        if key not in self._read:
            try:
                text = read_text(path)
                with naming(path):
                    is_xml = text.lstrip().startswith("<")
                    self._read[key] = path, parse_xml(text) if is_xml else parse_json(text)
            except FileError as error:
                raise InvalidValueError(f"its {kind} cannot be used: {error}") from None
        path, document = self._read[key]
        if document.content.get("type", kind) != kind:
            raise InvalidValueError(f"it names {path} as a {kind}, but that file is not one")
        return path, document.called(f"{kind} {path}")

    def label(self, node: Node, *, typed: bool = True, base: Label | None = None) -> Label:
        """The name, class and properties of `node`, over those that it inherits from `base`.

        Tiled 1.9 wrote `class` where the versions around it write `type`. On a layer, `type` is
        something else, so layers are not `typed`.
        """
        base = base or Label()
        kind = node.text("class") or (node.text("type") if typed else "") or base.kind
        properties = {**base.properties, **_properties(node)}
        self.budgets.properties.spend(len(properties))
        return Label(node.text("name") or base.name, kind, properties, base.tags)


def refuse_onward_reference(document: Node, key: str) -> None:
    """Tiled never chains tilesets or templates, so a chain could only be a mistake or a cycle."""
    if key in document:
        raise document.error(
            f"it refers on to {document.text(key)!r}. Chains and cycles of references are refused."
        )


def _properties(node: Node) -> dict[str, Any]:
    if isinstance(node.content.get("properties"), dict):  # As JSON had them before Tiled 1.2.
        properties = node.child("properties").content
    else:
        properties = {p.text("name"): p.content.get("value") for p in node.children("properties")}
    check_nesting(properties)
    return properties
