"""An LDtk project: which levels it has, and where each is kept."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from surefoot._base.errors import FileError, InvalidValueError, brief, unknown_name
from surefoot._formats.files import naming, read_text
from surefoot._formats.json_node import Node, parse_json
from surefoot._formats.ldtk.levels import LdtkLevelReader
from surefoot._formats.scene import (
    Scene,
)

_OLDEST = [0, 9]


def is_ldtk(root: Node) -> bool:
    return bool(root.content.keys() & {"__header__", "jsonVersion", "defs", "layerInstances"})


def names_in(project: Node) -> list[str]:
    """Each level's identifier, after its world's where two worlds use the same one."""
    levels = [(w.text("identifier"), level.text("identifier")) for w, level in levels_in(project)]
    uses = Counter(name for _, name in levels)
    return [name if uses[name] == 1 else f"{world}/{name}" for world, name in levels]


def levels_in(project: Node) -> Iterator[tuple[Node, Node]]:
    """Each level, after its world. A project with one world is that world."""
    for world in (project, *project.children("worlds")):
        for level in world.children("levels"):
            yield world, level.called(f"level {brief(level.text('identifier'))}")


def read_project(root: Node, path: Path, choice: str | int | None) -> Scene:
    """One level of a project, or the level in a separate level file."""
    if "layerInstances" in root.content:
        _chosen(Node({"levels": [root.content]}), [root.text("identifier")], choice)
        folder = Path(os.path.abspath(path)).parent
        home = folder.with_name(f"{folder.name}.ldtk") if folder.name else path
        project = _open(home, "project") if os.path.isfile(home) else Node({})
        return replace(LdtkLevelReader(project, home).scene(root), files=(home,))
    check_version(root)
    names = names_in(root)
    level = _chosen(root, names, choice)
    scene = read_listed(LdtkLevelReader(root, path), level, path)
    note = (
        f"this is the first of {len(names)} levels. Choose another with --level NAME, or join "
        "them all with --rooms (in Python, load_rooms)"
    )
    return replace(scene, asides=(note,) if choice is None and names[1:] else ())


def check_version(root: Node) -> None:
    version = root.text("jsonVersion", "1.0")
    if [int(part) for part in re.findall(r"[0-9]{1,9}", version)[:2]] < _OLDEST:
        raise InvalidValueError(
            f"this project is from LDtk {brief(version)}, and Surefoot reads 0.9 and later. "
            "Open it in a newer LDtk and save it."
        )


def read_listed(reader: LdtkLevelReader, level: Node, path: Path) -> Scene:
    """A level that the project at `path` lists, and may keep in a file of its own."""
    files: tuple[Path, ...] = ()
    if "layerInstances" not in level and "externalRelPath" in level:
        files = (level.file("externalRelPath", path),)
        level = _open(files[0], "level file")
    return replace(reader.scene(level), files=files)


def _open(path: Path, kind: str) -> Node:
    try:
        with naming(path):
            return parse_json(read_text(path)).called(f"{kind} {path}")
    except FileError as error:
        raise InvalidValueError(f"its {kind} cannot be used: {error}") from None


def _chosen(project: Node, names: list[str], choice: str | int | None) -> Node:
    levels = list(levels_in(project))
    if not levels:
        raise InvalidValueError("the project has no levels")
    wanted = "0" if choice is None else str(choice)
    for fold in (str, str.casefold) if isinstance(choice, str) else ():
        for listed, (world, level) in zip(names, levels, strict=True):
            in_full = f"{world.text('identifier')}/{level.text('identifier')}"
            if fold(wanted) in (fold(listed), fold(in_full), level.text("iid", "?")):
                return level
    if wanted in map(str, range(len(levels))):
        return levels[int(wanted)][1]
    message = unknown_name("level", choice, names)
    listing = "" if "Choose from" in message else f" The project has: {', '.join(names[:50])}."
    raise InvalidValueError(message + listing)
