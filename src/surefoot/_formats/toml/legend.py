"""The `map` of a level file, and the `legend` that gives its extra characters a meaning."""

import dataclasses
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, brief, unknown_name
from surefoot._formats.files import naming
from surefoot._formats.limits import Budgets
from surefoot._formats.merge_cells import Place, stacked, touching
from surefoot._formats.source import Reason
from surefoot._formats.toml.reading import Table
from surefoot._formats.toml.shape_tables import SURFACE_KEYS, properties_from, surface_from
from surefoot._formats.zones import ZoneEffect, by_name
from surefoot._world import tiles
from surefoot._world.level import Level, LevelObject
from surefoot._world.shapes import Box, Ramp, Shape
from surefoot._world.text_map import EMPTY, LEGEND, find_runs, read_text_map, split_rows
from surefoot._world.tiles import SLOPE_RISES

_CELL_ROLES = (*tiles.BITS, "start", "empty")
_OBJECT_KEYS = ("object", "kind", "layer", "properties")
_STAMP_KEYS = (*SURFACE_KEYS, "route", "merge")


@dataclass(frozen=True)
class _Stamp:
    """A shape one tile large, to repeat wherever its character is drawn."""

    shape: Box | Ramp
    merge: bool
    # With one, each group of cells that touch is also an object, which has those shapes.
    object: LevelObject | None = None


Meaning = tuple[str, ...] | _Stamp | LevelObject
"""A character's whole-tile roles, or the shape or object that it places."""


def read_map(table: Table, budgets: Budgets) -> tuple[Level, list[str]]:
    """The level that the table's `map` draws, and the rows of the drawing."""
    meanings: dict[str, Meaning] = dict.fromkeys(EMPTY, ())
    meanings |= {character: (role,) for role, character in LEGEND.items()}
    meanings |= read_legend(table.table("legend"))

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
        drawn = read_text_map(text, tile_roles(used))
        shapes, objects = placed_by(used, rows, budgets)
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


def read_legend(legend: Table, *, numbers: bool = False) -> dict[str, Meaning]:
    """With `numbers`, a key may also be one of a CSV grid's."""
    for key in legend.content:
        if len(key) != 1 and not (numbers and re.fullmatch("-?[0-9]{1,18}", key)):
            wanted = "one character, or a whole number" if numbers else "one character"
            raise legend.error(key, f"a legend key is {wanted}, not {brief(key)}")
    return {key: _meaning(legend, key) for key in legend.content}


def with_zone_effects(meaning: Meaning, zones: Mapping[str, ZoneEffect]) -> Meaning:
    if not isinstance(meaning, _Stamp):
        return meaning
    return dataclasses.replace(meaning, shape=by_name(zones, meaning.shape))


def tile_roles(meanings: Mapping[str, Meaning]) -> dict[str, list[str]]:
    """The characters of each role that whole tiles have."""
    roles: dict[str, list[str]] = {}
    for character, meaning in meanings.items():
        for role in meaning if isinstance(meaning, tuple) else ():
            if role != "empty":
                roles.setdefault(role, []).append(character)
    return roles


def legend_reasons(
    meanings: Mapping[str, Meaning], noun: str, counts: Mapping[str, int]
) -> Iterator[Reason]:
    """The roles that a project's legend gives to characters or numbers."""
    for key, meaning in meanings.items():
        roles = (meaning.shape.role,) if isinstance(meaning, _Stamp) else meaning
        for role in roles if isinstance(roles, tuple) else ():
            if role != "empty":
                yield Reason(role, f"{noun} {key}", counts[key], "the legend of the settings file")


def placed_by(
    meanings: Mapping[str, Meaning], rows: list[str], budgets: Budgets
) -> tuple[list[Shape], list[LevelObject]]:
    """The shapes and the objects that the characters of `rows` stand for."""
    stamps = {key: each for key, each in meanings.items() if isinstance(each, _Stamp)}
    places: dict[str, list[Place]] = {character: [] for character in stamps}
    for character, stamp in stamps.items():  # All are counted first, to refuse too many cheaply.
        for place in _rectangles(rows, character, stamp.merge):
            budgets.counted(stamp.shape)
            places[character].append(place)
    shapes: list[Shape] = []
    objects = list(_objects(rows, meanings, budgets))
    for character, stamp in stamps.items():
        made = {
            (column, row, across, down): dataclasses.replace(
                stamp.shape, x=column, y=len(rows) - row - down, width=across, height=down
            )
            for column, row, across, down in places[character]
        }
        shapes += made.values()
        if stamp.object:
            for group in touching(made) if stamp.merge else ([place] for place in made):
                budgets.objects.spend()
                budgets.properties.spend(len(stamp.object.properties))
                objects.append(_around(stamp.object, [made[place] for place in group]))
    return shapes, objects


def _around(thing: LevelObject, shapes: list[Box | Ramp]) -> LevelObject:
    left, right = min(each.x for each in shapes), max(each.x + each.width for each in shapes)
    low, high = min(each.y for each in shapes), max(each.y + each.height for each in shapes)
    return dataclasses.replace(
        thing,
        x=(left + right) / 2,
        y=low,
        width=right - left,
        height=high - low,
        shapes=shapes,
        properties=dict(thing.properties),
    )


def _meaning(legend: Table, character: str) -> Meaning:
    if isinstance(legend[character], dict):
        entry = legend.table(character)
        if "object" not in entry:
            return _stamp(entry)
        entry.allow((*_OBJECT_KEYS, *_STAMP_KEYS))
        shape_keys = {key: entry[key] for key in _STAMP_KEYS if key in entry}
        thing = _object(entry)
        if not shape_keys.keys() - {"merge"}:
            return thing
        stamp = _stamp(dataclasses.replace(entry, content={"name": thing.name} | shape_keys))
        return dataclasses.replace(stamp, object=thing)
    given = legend[character]
    with legend.at(character):
        roles = values.sequence(character, [given] if isinstance(given, str) else given, "roles")
        for role in roles:
            if role not in _CELL_ROLES:
                raise InvalidValueError(unknown_name("role", role, _CELL_ROLES))
    return roles


def _object(entry: Table) -> LevelObject:
    words = {key: entry[key] for key in ("kind", "layer") if key in entry}
    with entry.at():
        properties = properties_from(entry)
        return LevelObject(entry["object"], 0, 0, width=1, height=1, properties=properties, **words)


def _stamp(entry: Table) -> _Stamp:
    entry.allow((*_STAMP_KEYS, "object"))
    with entry.at():
        surface: dict[str, Any] = surface_from(entry)
        rises = SLOPE_RISES.get(str(surface.get("role")))
        if rises is None:
            return _Stamp(Box(0, 0, 1, 1, **surface), values.flag("merge", entry.get("merge", 1)))
        entry.allow(SURFACE_KEYS)
        del surface["role"]
        return _Stamp(Ramp(0, 0, 1, 1, rises=rises, **surface), merge=False)


def _objects(
    rows: list[str], meanings: Mapping[str, Meaning], budgets: Budgets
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


def _rectangles(rows: list[str], character: str, merge: bool) -> Iterator[Place]:
    runs = find_runs(rows, character)
    if merge:
        return (each[:4] for each in stacked((r.start(), row, len(r[0]), 0) for row, r in runs))
    return ((column, row, 1, 1) for row, run in runs for column in range(*run.span()))
