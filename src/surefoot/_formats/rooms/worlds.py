"""Tell the kinds of world apart."""

from pathlib import Path

from surefoot._formats.json_node import Node
from surefoot._formats.ldtk.project import is_ldtk
from surefoot._formats.rooms.joined_scene import joined_scene
from surefoot._formats.rooms.ldtk_world import ldtk_rooms
from surefoot._formats.rooms.tiled_world import is_tiled_world, tiled_rooms
from surefoot._formats.scene import Scene


def read_world(root: Node, path: Path, choice: str | int | None) -> tuple[str, Scene] | None:
    """The format, and all the rooms as one scene. None for a file of one level."""
    if is_ldtk(root) and "layerInstances" not in root.content:
        return "ldtk", joined_scene(ldtk_rooms(root, path), choice)
    if is_tiled_world(root):
        return "tiled-world", joined_scene(tiled_rooms(root, path), choice)
    return None
