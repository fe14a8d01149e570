"""Feel files: one setting a line, on top of the default feel or of a preset."""

import dataclasses
import os
from collections.abc import Container
from itertools import groupby
from pathlib import Path
from typing import Any, TypeVar

from surefoot._base.errors import FileError
from surefoot._formats.files import FilePath, as_path, naming, read_bytes, write_text
from surefoot._formats.toml.reading import FORMAT, Table, read_toml
from surefoot._formats.toml.settings_file import is_settings, linked_feel_file
from surefoot._formats.toml.writing import assignments, tidy
from surefoot._motion.feel import SETTINGS, Feel

AnyFeel = TypeVar("AnyFeel", bound=Feel)

# The settings that format 1 lacks. A group is not saved while it is all at its defaults.
_SINCE_FORMAT_2 = (
    ("corner_slide",),
    ("stop_at_edges",),
    ("auto_jump_aims",),
    ("wall_jump_once",),
    ("ledge_grab", "ledge_hang_time", "ledge_climb_time"),
    ("swim_speed", "swim_inertia", "swim_buoyancy", "swim_stroke"),
)


def read_feel(path: FilePath, cls: type[AnyFeel]) -> AnyFeel:
    """The feel of a feel file, or of a project's settings file."""
    document = _document_with_feel(as_path(path))
    if not document.text.strip():
        raise FileError(f"{document.path}: the file is empty")
    if not is_settings(document):
        return feel_from(document, cls)
    if isinstance(document.get("feel"), str):
        with document.at("feel"):
            return cls.preset(document["feel"])
    return feel_from(document.table("feel"), cls)


def feel_from(table: Table, cls: type[AnyFeel]) -> AnyFeel:
    """The feel that a table of settings describes."""
    if not table.keys and table.content.keys() & {"map", "heights", "inputs", "shapes"}:
        raise FileError(f"{table.path}: this is a level or a replay, not a feel file")
    names = [each.name for each in dataclasses.fields(cls)]
    table.allow([*names, "preset"] if table.keys else [*names, "preset", "format"], "setting")
    with table.at("preset"):
        base = cls.preset(table.get("preset", "default"))
    with table.at():
        return base.replace(**{name: table[name] for name in names if name in table})


def write_feel(path: FilePath, feel: Feel) -> None:
    """Save every setting, so that the file outlives any change to a default or a preset."""
    path = as_path(path)
    with naming(path):
        if os.path.isfile(path) and read_bytes(path).strip():
            _update(path, feel)
        else:
            write_text(
                path, "\n".join([f"format = {format_of_feel(feel)}", *_explained_lines(feel), ""])
            )


def format_of_feel(feel: Feel) -> int:
    """The oldest format that can hold the feel."""
    return FORMAT if all(_is_unused(group, feel) for group in _SINCE_FORMAT_2) else 2


def settings_of(feel: Feel, keep: Container[str] = ()) -> dict[str, Any]:
    """The settings that are saved: all but the unused ones that an earlier release would refuse."""
    settings = {each.name: getattr(feel, each.name) for each in dataclasses.fields(feel)}
    unused = {name for group in _SINCE_FORMAT_2 if _is_unused(group, feel) for name in group}
    return {
        name: tidy(value) if name in SETTINGS else value
        for name, value in settings.items()
        if name not in unused or name in keep
    }


def _is_unused(group: tuple[str, ...], feel: Feel) -> bool:
    """A subclass may have other defaults, with which it would read what is left out."""
    return all(
        getattr(feel, name) == getattr(Feel, name) == getattr(type(feel), name) for name in group
    )


def _document_with_feel(path: Path) -> Table:
    document = read_toml(path)
    linked = linked_feel_file(document) if is_settings(document) else None
    if linked is None:
        return document
    document = read_toml(linked)
    if is_settings(document):
        raise FileError(f"{path}: feel must name a feel file, and {linked} is a settings file")
    return document


def _explained_lines(feel: Feel) -> list[str]:
    def group_of(name: str) -> str:
        return SETTINGS[name].group if name in SETTINGS else "Your own"

    lines = []
    settings = settings_of(feel)
    for group, names in groupby(settings, group_of):
        lines += ["", f"# {group}"]
        for name in names:
            (line,) = assignments({name: settings[name]})
            if about := SETTINGS.get(name):
                line = f"{line:<31} # {about.help}{f' ({about.unit})' if about.unit else ''}"
            lines.append(line)
    return lines


def _update(path: Path, feel: Feel) -> None:
    import tomlkit  # Only editing a file in place needs it.

    try:
        read_feel(path, type(feel))
    except FileError as error:
        raise FileError(
            f"{error}\nThe file was left as it is. Mend it, or save under another name."
        ) from None
    old = _document_with_feel(path)
    header = "" if "format" in old else f"format = {FORMAT}\n"
    document = tomlkit.parse(f"{header}{old.text.rstrip()}\n")
    table: Any = document
    if is_settings(old):
        if not isinstance(old.get("feel"), dict):
            document.pop("feel", None)
            document["feel"] = tomlkit.table()
        table = document["feel"]
    # Always write a setting that the file already has, or that differs from its preset.
    base = type(feel).preset(table.get("preset", "default"))
    changed = [name for name in SETTINGS if getattr(base, name) != getattr(feel, name)]
    settings = settings_of(feel, keep={*table, *changed})
    if format_of_feel(feel) > old.get("format", FORMAT):
        document["format"] = format_of_feel(feel)
    for name, value in settings.items():
        if name not in table or table[name] != value:
            table[name] = value
    text = tomlkit.dumps(document)
    write_text(old.path, text.replace("\n", "\r\n") if b"\r" in read_bytes(old.path) else text)
