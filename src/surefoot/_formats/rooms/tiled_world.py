"""The maps of a Tiled .world file, as rooms."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from surefoot._base.errors import FileError, InvalidValueError, brief
from surefoot._formats import limits
from surefoot._formats.extent import fitted_around, item_corners
from surefoot._formats.files import naming, read_text
from surefoot._formats.json_node import Node, parse_json
from surefoot._formats.rooms.editor_room import MAX_ROOMS, EditorRoom
from surefoot._formats.scene import Item, Pixel, Rectangle, Scene, qualified_id
from surefoot._formats.tiled.maps import read_map
from surefoot._formats.tiled.xml_to_json import parse_xml

_MAP_SUFFIXES = (".tmx", ".tmj", ".json", ".xml")
# A repeated group that holds a repeat or a choice can take for ever to match.
_NESTED_REPEAT = re.compile(r"[+*}|][^(]*\)[+*{]")
_MOST_REPEATS = 6
# In tiles. A larger object is a zone or a backdrop, which may well reach out of its room.
_LARGEST_ACTOR = 4


def is_tiled_world(root: Node) -> bool:
    return root.content.get("type") == "world" or bool(root.content.keys() & {"maps", "patterns"})


def maps_of(world: Node, path: Path) -> list[tuple[Path, Pixel]]:
    """Each map's file and place. One that is listed is not placed again by a pattern."""
    maps = []
    for index, entry in enumerate(world.children("maps"), 1):
        entry = entry.called(f"map {index}")
        maps.append((entry.file("fileName", path), (entry.number("x", 0), entry.number("y", 0))))
    taken = {os.path.abspath(file) for file, _ in maps}
    for index, pattern in enumerate(world.children("patterns"), 1):
        for file, at in _matching(pattern.called(f"pattern {index}"), path.parent):
            if os.path.abspath(file) not in taken:
                taken.add(os.path.abspath(file))
                maps.append((file, at))
        if index > MAX_ROOMS:
            limits.refuse("patterns", MAX_ROOMS)
    return maps


def tiled_rooms(world: Node, path: Path) -> Iterator[EditorRoom]:
    maps, budgets = maps_of(world, path), limits.Budgets()
    if len(maps) > MAX_ROOMS:
        limits.refuse("rooms", MAX_ROOMS)
    if not maps:
        raise InvalidValueError(
            "the world has no maps: it lists none, and no file beside it matches a pattern"
        )
    for name, (file, at) in zip(_names([file for file, _ in maps], path), maps, strict=True):
        scene = _read_map(file)
        budgets.layers.spend(len(scene.layers))
        for layer in scene.layers:
            budgets.cells.spend(sum(len(chunk.cells) for chunk in layer.chunks))
            budgets.objects.spend(len(layer.items))
        # With patterns, list the folder too, so that a new map causes a reload.
        files = (file, *scene.files, *([path.parent] if world.items("patterns") else []))
        yield EditorRoom(name, replace(_with_own_ids(scene, name), files=files), _area(scene), at)


def _matching(pattern: Node, folder: Path) -> Iterator[tuple[Path, Pixel]]:
    """The two numbers that the regular expression finds in a file's name give its place."""
    text = pattern.text("regexp", None)
    if _NESTED_REPEAT.search(text) or len(re.findall(r"[+*{]", text)) > _MOST_REPEATS:
        raise pattern.error(f"{brief(text)} could take too long to match. Use fewer repeats.")
    try:
        expression = re.compile(re.sub(r"\(\?<(?=\w)", "(?P<", text))
    except (re.error, RecursionError, OverflowError) as error:
        raise pattern.error(f"{brief(text)} is not a regular expression: {error}") from None
    if expression.groups != 2:
        raise pattern.error(f"{brief(text)} must have two groups in brackets, for x and y")
    try:
        names = sorted(os.listdir(folder))
    except OSError as error:
        raise pattern.error(f"the folder cannot be read: {error.strerror}") from None
    for name in names:
        if name.lower().endswith(_MAP_SUFFIXES) and (found := expression.search(name)):
            numbers = Node(dict(zip("XY", found.groups(), strict=True)), f"the name {brief(name)}")
            x, y = (
                numbers.integer(axis) * pattern.number(f"multiplier{axis}", 1)
                + pattern.number(f"offset{axis}", 0)
                for axis in "XY"
            )
            yield folder / name, (x, y)


def _names(files: list[Path], world: Path) -> Iterator[str]:
    """Each file's stem, or its path from the world's folder where that is not enough."""
    stems, seen = Counter(file.stem for file in set(files)), Counter[str]()
    for file in files:
        is_inside = file.is_relative_to(world.parent)
        path = file.relative_to(world.parent) if is_inside else file
        name = file.stem if stems[file.stem] == 1 else path.as_posix()
        seen[name] += 1
        yield name if seen[name] == 1 else f"{name} ({seen[name]})"


def _read_map(path: Path) -> Scene:
    try:
        text = read_text(path)
        with naming(path):
            return read_map(parse_xml(text) if text.lstrip()[:1] == "<" else parse_json(text), path)
    except FileError as error:
        raise InvalidValueError(f"one of its maps cannot be used: {error}") from None


def _with_own_ids(scene: Scene, room: str) -> Scene:
    """Every map counts its objects from 1, so ids and references get the room's name."""

    def renamed(item: Item) -> Item:
        references = tuple((name, qualified_id(room, key)) for name, key in item.label.references)
        label = replace(item.label, references=references)
        return replace(item, id=qualified_id(room, item.id), label=label)

    layers = (replace(each, items=tuple(map(renamed, each.items))) for each in scene.layers)
    return replace(scene, layers=tuple(layers))


def _area(scene: Scene) -> Rectangle:
    """An infinite map is as large as its tiles and its small objects."""
    across, down = scene.tile_size
    if scene.is_infinite:
        corners = [scene.origin, scene.to_pixels(scene.size[0], 0)]
        for item in scene.items():
            _, _, width, height = scene.rectangle_in_tiles(item.frame.bounds)
            corners += item_corners(item) if max(width, height) <= _LARGEST_ACTOR else ()
        scene = fitted_around(scene, corners)
    return *scene.origin, scene.size[0] * across, scene.size[1] * down
