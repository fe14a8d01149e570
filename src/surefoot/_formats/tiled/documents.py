"""Tiled's files, which refer to each other in either syntax."""

import os
from pathlib import Path

from surefoot._base.errors import FileError, InvalidValueError
from surefoot._formats.files import naming, read_text
from surefoot._formats.json_node import Node, parse_json
from surefoot._formats.limits import Budgets
from surefoot._formats.tiled.labels import LabelReader
from surefoot._formats.tiled.project import project_of
from surefoot._formats.tiled.xml_to_json import parse_xml


class Documents:
    """Reads each file that a map refers to, once."""

    def __init__(self, map_path: Path) -> None:
        self.budgets = Budgets()
        self.project = project_of(map_path)
        self.labels = LabelReader(self.project, self.budgets)
        self._map_path = map_path
        self._read: dict[str, tuple[Path, Node]] = {}

    @property
    def paths(self) -> tuple[Path, ...]:
        return (*(path for path, _ in self._read.values()), *self.project.files)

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


def refuse_onward_reference(document: Node, key: str) -> None:
    """Tiled never chains tilesets or templates, so a chain could only be a mistake or a cycle."""
    if key in document:
        raise document.error(
            f"it refers on to {document.text(key)!r}. Chains and cycles of references are refused."
        )
