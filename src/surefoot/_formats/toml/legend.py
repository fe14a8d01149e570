"""The `map` of a level file, and the `legend` that gives its extra characters a meaning."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._formats.files import naming
from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import stacked
from surefoot._formats.toml.reading import Table
from surefoot._formats.toml.shape_tables import SURFACE_KEYS, properties_from, surface_from
from surefoot._world import tiles
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import Box, Ramp, Shape
from surefoot._world.text_map import EMPTY, LEGEND, find_runs, read_text_map, split_rows
from surefoot._world.tiles import SLOPE_RISES

_CELL_ROLES = (*tiles.BITS, "start", "empty")


@dataclass(frozen=True)
class _Stamp:
    """A shape one tile large, to repeat wherever its character is drawn."""

    shape: Box | Ramp
    merge: bool


_Meaning = tuple[str, ...] | _Stamp | LevelObject


def read_map(table: Table, budgets: Budgets) -> tuple[Level, list[str]]:
    """The level that the table's `map` draws, and the rows of the drawing."""
    meanings: dict[str, _Meaning] = dict.fromkeys(EMPTY, ())
    meanings |= {character: (role,) for role, character in LEGEND.items()}
    legend = table.table("legend")
    meanings |= {character: _meaning(legend, character) for character in legend.content}

    text = in_place(table, "map")
    with naming(table.path):
        rows, first_line = split_rows(text)
        present = set().union(*rows)
        for index, run in find_runs(rows, present - meanings.keys()):
            raise InvalidValueError(
                f"line {first_line + index}, column {run.start() + 1}: unknown character "
                f"{run[0][0]!r}. The map can use {brief(''.join(meanings))}; "
                "give any other a meaning under [legend]."
            )
        used = {character: meanings[character] for character in sorted(present)}
        drawn = read_text_map(text, _roles(used))
        shapes, objects = tuple(_shapes(rows, used, budgets)), tuple(_objects(rows, used, budgets))
        level = Level(
            drawn.size, shapes=shapes, objects=objects, start=drawn.start, _cells=drawn.cells
        )
    return level, rows


def in_place(table: Table, key: str) -> str:
    """The text under `key`, after enough blank lines that its line numbers are the file's."""
    text = table[key]
    if not isinstance(text, str):
        raise table.error(key, f"{key} must be text between ''' and ''', not {brief(text)}")
    opening = re.search(rf"""^[ \t]*{key}[ \t]*=[ \t]*('''|\"\"\"|)(\n?)""", table.text, re.M)
    if not opening:
        return text
    if opening[1] == '"""' and "\\" in table.text[opening.end() :].partition('"""')[0]:
        raise table.error(key, f"a {key} with \\ in it goes between ''' and ''', not double quotes")
    return "\n" * table.text.count("\n", 0, opening.end()) + text


def _meaning(legend: Table, character: str) -> _Meaning:
    if len(character) != 1:
        raise legend.error(character, f"a legend key is one character, not {brief(character)}")
    if isinstance(legend[character], dict):
        entry = legend.table(character)
        return _object(entry) if "object" in entry else _stamp(entry)
    given = legend[character]
    with legend.at(character):
        roles = values.sequence(character, [given] if isinstance(given, str) else given, "roles")
        for role in roles:
            if role not in _CELL_ROLES:
                raise InvalidValueError(unknown_name("role", role, _CELL_ROLES))
    return roles


def _object(entry: Table) -> LevelObject:
    entry.allow(("object", "kind", "layer", "properties"))
    words = {key: entry[key] for key in ("kind", "layer") if key in entry}
    with entry.at():
        properties = properties_from(entry)
        return LevelObject(entry["object"], 0, 0, width=1, height=1, properties=properties, **words)


def _stamp(entry: Table) -> _Stamp:
    entry.allow((*SURFACE_KEYS, "route", "merge", "object"))
    with entry.at():
        surface: dict[str, Any] = surface_from(entry)
        rises = SLOPE_RISES.get(str(surface.get("role")))
        if rises is None:
            return _Stamp(Box(0, 0, 1, 1, **surface), values.flag("merge", entry.get("merge", 1)))
        entry.allow(SURFACE_KEYS)
        del surface["role"]
        return _Stamp(Ramp(0, 0, 1, 1, rises=rises, **surface), merge=False)


def _roles(meanings: dict[str, _Meaning]) -> dict[str, list[str]]:
    roles: dict[str, list[str]] = {}
    for character, meaning in meanings.items():
        for role in meaning if isinstance(meaning, tuple) else ():
            if role != "empty":
                roles.setdefault(role, []).append(character)
    return roles


def _shapes(rows: list[str], meanings: dict[str, _Meaning], budgets: Budgets) -> Iterator[Shape]:
    places = []
    for character, stamp in meanings.items():
        if isinstance(stamp, _Stamp):
            for place in _rectangles(rows, character, stamp.merge):
                budgets.counted(stamp.shape)
                places.append((stamp.shape, place))
    for shape, (column, row, width, height) in places:
        y = len(rows) - row - height
        yield dataclasses.replace(shape, x=column, y=y, width=width, height=height)


def _objects(
    rows: list[str], meanings: dict[str, _Meaning], budgets: Budgets
) -> Iterator[LevelObject]:
    things = {key: each for key, each in meanings.items() if isinstance(each, LevelObject)}
    for character, thing in things.items():
        count = sum(row.count(character) for row in rows)
        budgets.objects.spend(count)
        budgets.properties.spend(count * len(thing.properties))
    for row, run in find_runs(rows, things):
        for column, character in enumerate(run[0], run.start()):
            thing = things[character]
            x, y = column + 0.5, len(rows) - 1 - row
            yield dataclasses.replace(thing, x=x, y=y, properties=dict(thing.properties))


def _rectangles(rows: list[str], character: str, merge: bool) -> Iterator[tuple[int, ...]]:
    runs = find_runs(rows, character)
    if merge:
        return (each[:4] for each in stacked((r.start(), row, len(r[0]), 0) for row, r in runs))
    return ((column, row, 1, 1) for row, run in runs for column in range(*run.span()))
