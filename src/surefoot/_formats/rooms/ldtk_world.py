"""The levels of an LDtk project, as rooms."""

from collections.abc import Iterator
from pathlib import Path

from surefoot._formats.json_node import Node
from surefoot._formats.ldtk.levels import LdtkLevelReader
from surefoot._formats.ldtk.project import check_version, levels_in, names_in, read_listed
from surefoot._formats.rooms.editor_room import EditorRoom

_LINEAR_AXES = {"LinearHorizontal": 0, "LinearVertical": 1}


def ldtk_rooms(root: Node, path: Path) -> Iterator[EditorRoom]:
    check_version(root)
    reader = LdtkLevelReader(root, path)
    for name, (world, level) in zip(names_in(root), levels_in(root), strict=True):
        scene = read_listed(reader, level, path)
        assert scene.pixel_size
        along = _LINEAR_AXES.get(world.text("worldLayout"))
        at = level.number("worldX", 0), level.number("worldY", 0)
        yield EditorRoom(
            name,
            scene,
            (0, 0, *scene.pixel_size),
            at if along is None else (0, 0),
            world.text("identifier"),
            level.integer("worldDepth", 0),
            along,
        )
