"""A project's settings file: its roles, rules and feel, typed once for the game and the command."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from surefoot._base.frozen_map import FrozenMap
from surefoot._formats.files import FilePath, as_path, folders_above
from surefoot._formats.request import (
    ROLE_NAMES,
    HeightsOption,
    Selectors,
    checked_heights,
    checked_scaling,
    checked_selectors,
)
from surefoot._formats.toml.legend import Meaning, read_legend, with_zone_effects
from surefoot._formats.toml.reading import Table, read_toml
from surefoot._formats.toml.rule_tables import rules_from
from surefoot._formats.toml.shape_tables import surface_from
from surefoot._formats.zones import ZoneEffect
from surefoot._world.rules import Rule
from surefoot._world.shapes import Box

FILE_NAME = "surefoot.toml"
_KEYS = ("format", "roles", "heights", "scaling", "feel", "rules", "zones", "legend")


@dataclass(frozen=True)
class Settings:
    path: Path | None = None
    roles: dict[str, Selectors] = field(default_factory=dict)
    heights: HeightsOption = False
    # The file that holds the feel: this one, or the one that it names.
    feel_file: Path | None = None
    scaling: float = 1.0
    rules: tuple[Rule, ...] = ()
    # By name, in lower case.
    zones: dict[str, ZoneEffect] = field(default_factory=dict)
    # For text drawings and CSV grids.
    legend: dict[str, Meaning] = field(default_factory=dict)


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
        keys & {"roles", "feel", "scaling", "rules", "zones"} or document.path.name == FILE_NAME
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
    zones = _zones(document.table("zones"))
    drawn = read_legend(document.table("legend"), numbers=True)
    legend = {key: with_zone_effects(meaning, zones) for key, meaning in drawn.items()}
    rules = rules_from(document)
    return Settings(path, roles, checked_heights(heights), feel_file, scaling, rules, zones, legend)


def _zones(table: Table) -> dict[str, ZoneEffect]:
    zones = {}
    for name in table.content:
        entry = table.table(name)
        entry.allow(("wind", "feel"), "key of a zone")
        with entry.at():
            zone = Box(0, 0, 1, 1, role="zone", **surface_from(entry))
        zones[name.casefold()] = ZoneEffect(tuple(zone.wind), FrozenMap(zone.feel))
    return zones
