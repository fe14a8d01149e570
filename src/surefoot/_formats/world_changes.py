"""How a running level differs from its start, as plain data and back."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from surefoot._base import values
from surefoot._base.errors import InvalidValueError, unknown_name
from surefoot._base.persistent_map import PersistentMap
from surefoot._collision.level_state import LevelState
from surefoot._formats.addresses import AddressBook, described, place_in
from surefoot._formats.json_node import Node
from surefoot._formats.limits import Budgets
from surefoot._formats.toml.reading import Table
from surefoot._formats.toml.shape_tables import shape_from, shape_table
from surefoot._formats.wording import some
from surefoot._world import tiles
from surefoot._world.level import checked_height
from surefoot._world.shapes import Box, Shape
from surefoot._world.things import NamedThing
from surefoot._world.units import to_tiles, to_units

_Place = tuple[float, ...]


def changes_in(state: LevelState, book: AddressBook) -> dict[str, list[Any]]:
    edits = dict(state.saved_edits().items())
    # A box that is on its way counts as having arrived.
    moved = {key[1]: move[-1] for key, move in edits.items() if key[0] == "glide"}

    def destination(owner: int) -> dict[str, Any]:
        if owner not in moved:
            return {}
        corner = zip(state.shapes[owner].bounds, moved[owner], strict=False)
        return {"moved_to": [to_tiles(to_units(made) + offset) for made, offset in corner]}

    things, absent = [], set(state.things.absent_at_first())
    for key, thing in book.things.items():
        is_present = state.is_present(key)
        if is_present == (key in absent):
            things.append(book.address_of(thing) | {"present": is_present})
        for owner in thing.shapes if is_present else ():
            if change := destination(owner) if owner in state.shapes else {"present": False}:
                things.append(
                    book.address_of(thing) | {"part": list(book.part_of(thing, owner))} | change
                )
    added = sorted(owner for owner in state.shapes if owner >= len(state.level.shapes))
    cells = sorted((key[1:], value) for key, value in edits.items() if key[0] == "tile")
    original = state.broadphase.tiles.original
    return {
        "things": things,
        "shapes": [
            {"shape": shape_table(state.shapes[n], state.level)} | destination(n) for n in added
        ],
        "cells": [
            {"at": list(at), "was": _spelt(state, original(*at)), "now": _spelt(state, value)}
            for at, value in cells
        ],
    }


def _spelt(state: LevelState, cell: Any) -> Any:
    """A column's height, or a tile's roles."""
    return cell if state.has_depth else sorted(tiles.roles_of(cell))


@dataclass
class WorldChanges:
    """Saved changes, checked and matched to a level. `notes` say what did not fit."""

    present: list[tuple[int, bool]] = field(default_factory=list)
    moved: dict[int, _Place] = field(default_factory=dict)
    shapes: list[tuple[Shape, _Place | None]] = field(default_factory=list)
    cells: list[tuple[int, int, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def replace_those_in(self, state: LevelState) -> None:
        state.restore(PersistentMap())
        for key in state.things.absent_at_first():
            state.set_present(key, False, None)
        for key, is_present in self.present:
            state.set_present(key, is_present, None)
        for owner, place in self.moved.items():
            _put_at(state, owner, place)
        for shape, moved_to in self.shapes:
            _put_at(state, state.add_shape(shape), moved_to)
        for cell in self.cells:
            state.set_cell(*cell)


def _put_at(state: LevelState, owner: int, place: _Place | None) -> None:
    if place and isinstance(box := state.shapes.get(owner), Box):
        x, y, z = (
            to_units(to) - to_units(made) for to, made in zip(place, box.bounds, strict=False)
        )
        offset = x, y, z if state.has_depth else 0
        state.move_box(owner, (state.tick, 1, offset, offset, offset))


def read_changes(data: Node, state: LevelState, book: AddressBook) -> WorldChanges:
    """Check the saved changes and match them to the level, without applying them."""
    changes = WorldChanges()
    if lost := list(_read_things(data, book, changes)):
        changes.notes.append(f"these are no longer in the level: {some(dict.fromkeys(lost))}")
    budgets = Budgets()
    for entry in _entries(data, "shapes"):
        table = Table(Path("shapes"), "", entry.child("shape").content)
        changes.shapes.append((budgets.counted(shape_from(table, state.level)), _moved_to(entry)))
    if edited := list(_read_cells(data, state, changes)):
        changes.notes.append(
            f"the level has changed at these cells, which are left as it has them: {some(edited)}"
        )
    return changes


def _read_things(data: Node, book: AddressBook, changes: WorldChanges) -> Iterator[str]:
    """Yields those that are not found."""
    taken: set[int] = set()
    for entry in _entries(data, "things"):
        is_present, moved_to = (
            values.flag("present", entry.content.get("present", True)),
            _moved_to(entry),
        )
        thing = book.find(entry, set() if "part" in entry else taken)
        key = _part(entry, thing, book) if thing and "part" in entry else thing and thing.key
        if not isinstance(key, int):
            yield described(entry)
        elif moved_to:
            changes.moved[key] = moved_to
        else:
            taken.add(key)
            changes.present.append((key, is_present))


def _part(entry: Node, thing: NamedThing, book: AddressBook) -> int | None:
    place = place_in(entry, "part")
    return next((owner for owner in thing.shapes if book.part_of(thing, owner) == place), None)


def _read_cells(data: Node, state: LevelState, changes: WorldChanges) -> Iterator[str]:
    """Yields those that the level no longer has as they were."""
    for entry in _entries(data, "cells"):
        column, row = map(int, entry.pair("at"))
        was, now = (_cell(entry, key, state, column, row) for key in ("was", "now"))
        is_inside = 0 <= column < state.size[0] and 0 <= row < state.size[1]
        if is_inside and state.broadphase.tiles.original(column, row) in (was, now):
            changes.cells.append((column, row, now))
        else:
            yield f"({column}, {row})"


def _cell(entry: Node, key: str, state: LevelState, column: int, row: int) -> Any:
    if key not in entry.content:
        raise entry.error(f"{key} is missing")
    if state.has_depth:
        return checked_height(entry.content[key], column, row)
    for role in entry.items(key):
        if not isinstance(role, str) or role not in tiles.BITS:
            raise InvalidValueError(unknown_name("role", role, tiles.BITS))
    return sum({tiles.BITS[role] for role in entry.items(key)})


def _moved_to(entry: Node) -> _Place | None:
    if "moved_to" not in entry:
        return None
    return values.in_space(values.point("moved_to", entry.items("moved_to")))


def _entries(data: Node, key: str) -> Iterator[Node]:
    return (each.called(f"{key}[{index}]") for index, each in enumerate(data.children(key)))
