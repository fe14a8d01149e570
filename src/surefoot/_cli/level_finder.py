"""Find the levels in the files and folders that `surefoot check` is given."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from surefoot._base.errors import FileError, SurefootError
from surefoot._cli.paths import matching
from surefoot._formats.files import read_text
from surefoot._formats.json_node import parse_json
from surefoot._formats.rooms.tiled_world import maps_of
from surefoot._formats.toml.settings_file import FILE_NAME

_SUFFIXES = (".tmx", ".tmj", ".ldtk", ".json", ".toml", ".csv", ".txt")
_OTHER_FORMATS = (".p8", ".tscn", ".oel", ".pickle", ".pkl", ".npy")
# What tells a level from the tilesets, feels and notes that lie beside it.
_MARKS = {
    ".json": re.compile(r'"(layers|levels)"\s*:'),
    ".toml": re.compile(r"^\s*(map|size|start|heights\s*=\s*['\"])", re.MULTILINE),
}
_PAPERS = re.compile(r"readme|licen[cs]e|credits|notes|requirements|changelog", re.IGNORECASE)
_OWN_JSON_GRID = re.compile(r'\[\s*\[\s*-?\d+\s*,|"-?\d+[;,] ?-?\d+"\s*:|\A\s*\[\s*"[^\w"]{2}')
# Before a layer's name, in XML and in JSON.
_NAME = r'name(?:="|"\s*:\s*")'
# LDtk writes these in a folder that is named after the project, beside it.
_LDTK_OUTPUT = ("backups", "simplified", "tiled", "png")
_LDTK_BACKUP = re.compile(r".*_\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d(_crash)?|.*\.(backup|crash)\.ldtk")


@dataclass
class FoundLevels:
    """`skipped` and `unreadable` give the reason for each path that may hide a level."""

    files: list[Path] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)
    unreadable: dict[Path, str] = field(default_factory=dict)


def find_levels(paths: Iterable[Path], rooms: bool = False) -> FoundLevels:
    """With `rooms`, a folder's Tiled worlds are found in place of their maps."""
    found = FoundLevels()
    for path in (each for given in paths for each in matching(given)):
        if os.path.isdir(path):
            inside = _search(path, rooms)
            found.files += inside.files
            found.skipped |= inside.skipped
            found.unreadable |= inside.unreadable
        else:
            found.files.append(path)
    found.files = list(dict.fromkeys(found.files))
    for path in found.files:  # One that is named outright gets its own error.
        found.skipped.pop(path, None)
    return found


def _search(root: Path, rooms: bool) -> FoundLevels:
    """Linked folders are followed, and each folder is searched once."""
    found, seen = FoundLevels(), set[str]()

    def report(error: OSError) -> None:
        path = Path(error.filename)
        found.unreadable[path] = f"{path}: this folder cannot be read: {error.strerror}"

    for folder, folders, names in os.walk(root, onerror=report, followlinks=True):
        if (real := os.path.realpath(folder)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not _is_ignored(Path(folder, name)))
        for path in (Path(folder, name) for name in sorted(names)):
            if _is_ignored(path):
                continue
            if why := _why_skipped(path):
                found.skipped[path] = why
            elif _is_level(path) or (rooms and _is_world(path)):
                found.files.append(path)
    joined = {file for path in filter(_is_world, found.files) for file in _maps_in(path)}
    found.files = [path for path in found.files if os.path.realpath(path) not in joined]
    if not found.files and not found.unreadable:
        others = "".join(f"\nSkipped {path}: {why}" for path, why in found.skipped.items())
        raise FileError(
            f"{root}: no level in this folder. Levels end in {', '.join(_SUFFIXES)}.{others}"
        )
    found.files.sort()
    return found


def _is_world(path: Path) -> bool:
    return path.suffix.lower() == ".world"


def _maps_in(world: Path) -> list[str]:
    try:
        return [os.path.realpath(file) for file, _ in maps_of(parse_json(read_text(world)), world)]
    except SurefootError:
        return []  # Its job will say what is wrong.


def _is_ignored(path: Path) -> bool:
    """Whether it is hidden, or one of LDtk's own copies of a project."""
    if path.name in _LDTK_OUTPUT and os.path.isfile(f"{os.path.abspath(path.parent)}.ldtk"):
        return True
    is_backup = _LDTK_BACKUP.fullmatch(path.name) and (path.suffix or any(path.glob("*.ldtk")))
    return path.name.startswith(".") or bool(is_backup)


def _why_skipped(path: Path) -> str:
    """Why a file that may well be a level is not checked, or else nothing."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_FORMATS:
        return "a format that Surefoot does not read"
    if suffix == ".ldtkl" and not os.path.isfile(f"{os.path.abspath(path.parent)}.ldtk"):
        return "an LDtk level without its project"
    if suffix not in _SUFFIXES:
        return "" if os.path.exists(path) else "a broken link"
    if suffix == ".json" and not _is_level(path) and _OWN_JSON_GRID.search(_text_of(path)):
        return "JSON that is neither Tiled's nor LDtk's"
    if suffix == ".csv" and (source := _exported_from(path)):
        return f"Tiled's export of a layer of {source.name}"
    if suffix in (".tmx", ".tmj"):
        text = _text_of(path)
        if all(re.search(rf"{_NAME}{each}\w*_", text) for each in ("input", "output")):
            return "Tiled's automapping rules"
    return ""


def _exported_from(path: Path) -> Path | None:
    """Tiled writes the layer Ground of cave.tmx as cave_Ground.csv."""
    for joint in re.finditer("_", path.stem):
        name, layer = path.stem[: joint.start()], path.stem[joint.end() :]
        for source in (path.with_name(name + suffix) for suffix in (".tmx", ".tmj")):
            if os.path.isfile(source) and re.search(
                f'{_NAME}{re.escape(layer)}"', _text_of(source)
            ):
                return source
    return None


def _is_level(path: Path) -> bool:
    suffix = path.suffix.lower()
    if suffix not in _SUFFIXES or path.name == FILE_NAME:
        return False
    if path.name == "rules.txt" and re.search(r"\.tm[xj]\s*$", _text_of(path), re.MULTILINE):
        return False  # Tiled's list of automapping rules.
    may_be_paper = suffix == ".txt" and _PAPERS.search(path.stem)
    if suffix not in _MARKS and not may_be_paper:
        return True
    try:
        text = read_text(path)
    except SurefootError:
        return not may_be_paper  # Its job will say what is wrong.
    if may_be_paper:
        return _is_drawing(text)
    if _MARKS[suffix].search(text):
        return not re.search(r'^inputs\s*=|"uniqueIdentifer"', text, re.MULTILINE)
    return suffix == ".json" and _is_cut_short(text)


def _text_of(path: Path) -> str:
    try:
        return read_text(path)
    except SurefootError:
        return ""


def _is_drawing(text: str) -> bool:
    """Rows of one length, as prose never has."""
    rows = text.strip("\r\n").splitlines()
    return len(rows) > 1 and len(set(map(len, rows))) == 1


def _is_cut_short(text: str) -> bool:
    """A broken level must not pass for some other kind of JSON, and go unchecked."""
    return not text.rstrip().endswith(("}", "]"))
