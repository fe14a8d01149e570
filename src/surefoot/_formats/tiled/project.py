"""A Tiled project file, which holds the default properties of each class."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from surefoot._base.errors import FileError
from surefoot._formats.files import folders_above, naming, read_text
from surefoot._formats.json_node import Node, parse_json
from surefoot._formats.tiled.xml_to_json import parse_xml

_SUFFIX = ".tiled-project"


@dataclass(frozen=True)
class TiledProject:
    """`classes` has each class's definitions: several can share a name if their uses differ."""

    classes: dict[str, list[Node]] = field(default_factory=dict)
    files: tuple[Path, ...] = ()
    notes: tuple[str, ...] = ()

    def members(self, name: str, *uses: str) -> list[Node]:
        """The members of a class, if it can be used as one of `uses`, such as "tile"."""
        for each in self.classes.get(name, ()):
            if "useAs" not in each or any(use in each.items("useAs") for use in uses):
                return [*each.children("members"), *each.children("properties")]
        return []


def project_of(map_path: Path) -> TiledProject:
    """The nearest project that has the map. A damaged one only gives a note."""
    try:
        for folder in folders_above(map_path):
            opened = {path: _open(path) for path in _projects_in(folder)}
            if found := [path for path in opened if _has(path, opened[path], map_path)]:
                return _read(found[0], opened[found[0]], found[1:])
    except FileError as error:
        return TiledProject(
            notes=(f"classes have no defaults, because of {str(error).rstrip('.')}",)
        )
    return TiledProject()


def _projects_in(folder: Path) -> list[Path]:
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return [folder / name for name in sorted(names) if name.endswith(_SUFFIX) and name[0] != "."]


def _open(path: Path) -> Node:
    with naming(path):
        return parse_json(read_text(path)).called(f"project {path}")


def _has(path: Path, project: Node, map_path: Path) -> bool:
    with naming(path):
        folders = [Node({"f": each}).file("f", path) for each in project.items("folders")]
    here = Path(os.path.abspath(map_path))
    is_listed = any(here.is_relative_to(os.path.abspath(folder)) for folder in folders)
    return is_listed or not folders or here.parent == path.parent


def _read(path: Path, project: Node, rivals: list[Path]) -> TiledProject:
    files, classes = [path], dict[str, list[Node]]()
    with naming(path):
        types = [each for each in project.children("propertyTypes") if "members" in each]
        if project.text("objectTypesFile"):  # Where classes were kept before Tiled 1.9.
            files.append(project.file("objectTypesFile", path))
            types += _object_types(files[-1])
        for each in types:
            classes.setdefault(each.text("name"), []).append(each)
    notes = [f"class defaults are from {path.name}, and not from {each.name}" for each in rivals]
    return TiledProject(classes, tuple(files), tuple(notes))


def _object_types(path: Path) -> list[Node]:
    text = read_text(path)
    with naming(path):
        is_xml = text.lstrip().startswith("<")
        root = parse_xml(text) if is_xml else parse_json(f'{{"objecttypes": {text}}}')
        return list(root.children("objecttypes"))
