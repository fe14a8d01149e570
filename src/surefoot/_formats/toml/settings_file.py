"""A project's settings file: its roles and its feel, typed once for the game and the command."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from surefoot._formats.files import FilePath, as_path, folders_above
from surefoot._formats.request import (
    ROLE_NAMES,
    HeightsOption,
    Selectors,
    checked_heights,
    checked_scaling,
    checked_selectors,
)
from surefoot._formats.toml.reading import Table, read_toml

FILE_NAME = "surefoot.toml"
_KEYS = ("format", "roles", "heights", "scaling", "feel")


@dataclass(frozen=True)
class Settings:
    path: Path | None = None
    roles: dict[str, Selectors] = field(default_factory=dict)
    heights: HeightsOption = False
    # The file that holds the feel: this one, or the one that it names.
    feel_file: Path | None = None
    scaling: float = 1.0


def settings_for(level_path: Path, choice: FilePath | bool) -> Settings:
    """The settings in the file `choice`. True looks for the nearest file, and False uses none."""
    if isinstance(choice, bool):
        path = _nearest(level_path) if choice else None
    else:
        path = as_path(choice)
    return Settings() if path is None else _read(path)


def is_settings(document: Table) -> bool:
    """Whether a TOML file holds a project's settings, rather than a feel, level or replay."""
    keys = document.content.keys()
    return bool(
        keys & {"roles", "feel", "scaling"} or document.path.name == FILE_NAME
    ) and keys <= {*_KEYS}


def linked_feel_file(document: Table) -> Path | None:
    """The feel file that the settings name. A bare word is a preset instead."""
    feel = document.get("feel")
    if isinstance(feel, str) and {*feel} & {*"./\\"}:
        return document.path.parent / as_path(feel.replace("\\", "/"))
    return None


def _nearest(level_path: Path) -> Path | None:
    level_path = Path(os.path.abspath(level_path))
    for folder in folders_above(level_path):
        if os.path.isfile(folder / FILE_NAME) and folder / FILE_NAME != level_path:
            return folder / FILE_NAME
    return None


def _read(path: Path) -> Settings:
    document = read_toml(path)
    document.allow(_KEYS)
    heights = document.get("heights", False)
    if not isinstance(heights, bool) and heights != "layers":
        raise document.error("heights", 'heights must be true, false or "layers"')
    table = document.table("roles")
    table.allow(ROLE_NAMES, "role")
    roles = {}
    for role in table.content:
        with table.at(role):
            roles[role] = checked_selectors(role, table[role])
    feel_file = (linked_feel_file(document) or path) if "feel" in document else None
    with document.at("scaling"):
        scaling = checked_scaling(document.get("scaling", 1))
    return Settings(path, roles, checked_heights(heights), feel_file, scaling)
